"""Where a proof or a report can be saved. It loads no model, so a command can ask before any work."""

import tempfile
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.output import check_not_input

_SUFFIXES = {"proof": (".svg", ".png", ".pdf", ".json"), "report": (".html", ".htm")}


def checked_target(path: StrPath, kind: str = "proof", *inputs: StrPath | None) -> Path:
    target = Path(path).expanduser()
    if target.is_dir():
        raise InputError("this is a folder. Give the name of a file to write.", target)
    if target.suffix.lower() not in _SUFFIXES[kind]:
        raise InputError(f"a {kind}'s file must end in one of: {', '.join(_SUFFIXES[kind])}.", target)
    check_not_input(target, *inputs)
    if not target.parent.is_dir():
        raise InputError(f"there is no folder {target.parent}. Make it, or choose another.", target)
    try:
        tempfile.TemporaryFile(dir=target.resolve().parent).close()
    except OSError as error:
        cause = f"its folder cannot be written to ({error.strerror}). Choose another."
        raise InputError(cause, target) from None
    return target
