"""Where a proof or a report can be saved. It imports no library, so a command can ask before any work."""

import os
import tempfile
from pathlib import Path

from nsqa.errors import InputError

_SUFFIXES = {"proof": (".svg", ".png", ".pdf", ".json"), "report": (".html", ".htm")}


def checked_target(path: str | os.PathLike[str], kind: str = "proof") -> Path:
    target = Path(path).expanduser()
    if target.is_dir():
        raise InputError("this is a folder. Give the name of a file to write.", target)
    if target.suffix.lower() not in _SUFFIXES[kind]:
        raise InputError(f"a {kind}'s file must end in one of: {', '.join(_SUFFIXES[kind])}.", target)
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {target.parent}. Make it, or choose another.", target)
    try:
        tempfile.TemporaryFile(dir=target.resolve().parent).close()
    except OSError as error:
        cause = f"its folder cannot be written to ({error.strerror}). Choose another."
        raise InputError(cause, target) from None
    return target
