"""Where a proof can be saved. It imports no library, so a command can ask before it does any work."""

import os
from pathlib import Path

from nsqa.errors import InputError

SUFFIXES = (".svg", ".png", ".pdf", ".json")


def checked_target(path: str | os.PathLike[str]) -> Path:
    target = Path(path).expanduser()
    if target.is_dir():
        raise InputError("this is a folder. Give the name of a file to write.", target)
    if target.suffix.lower() not in SUFFIXES:
        raise InputError(f"a proof's file must end in one of: {', '.join(SUFFIXES)}.", target)
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {target.parent}. Make it, or choose another.", target)
    if not os.access(target.resolve().parent, os.W_OK | os.X_OK):
        raise InputError("its folder cannot be written to. Choose another.", target)
    return target
