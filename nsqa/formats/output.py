"""Where results are written."""

import os
import shutil
import stat
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from xopen import xopen

from nsqa.errors import InputError
from nsqa.formats.content import COMPRESSIONS, StrPath
from nsqa.runtime.files import staged


def check_not_input(output: Path | None, *inputs: StrPath | None) -> None:
    """Under any name: a link, /dev/stdin, or the file that the shell has put behind `-`."""
    for file in filter(None, inputs):
        with suppress(OSError):  # one of the two is no file
            written = output.stat() if output and str(output) != "-" else os.fstat(1)
            read = os.fstat(sys.stdin.fileno()) if str(file) == "-" else Path(file).stat()
            if stat.S_ISREG(written.st_mode) and os.path.samestat(written, read):
                cause = "this is the input file. Give another name for the output."
                raise InputError(cause, output or "standard output")


def is_whole_file(path: Path) -> bool:
    """Whether the output is a file that appears at the end, and not a stream that is read meanwhile."""
    if _is_standard_output(path):
        return False
    if path.is_dir():
        raise InputError("this is a folder. Give the name of a file to write.", path)
    return path.is_file() or not path.exists()  # a pipe or a device cannot be replaced


@contextmanager
def open_output(path: Path | None, *, input_file: StrPath | None = None) -> Iterator[TextIO]:
    """Standard output, or a UTF-8 file that appears only once the block has succeeded."""
    check_not_input(path, input_file)
    if path is None or _is_standard_output(path):
        yield sys.stdout
    elif not is_whole_file(path):
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        with staged(path) as draft:
            draft.touch()
            if path.exists():
                shutil.copymode(path, draft)  # a private file stays private
            packing = COMPRESSIONS.get(path.suffix.lower())
            with xopen(draft, "wt", threads=0, newline="", format=packing) as stream:
                yield stream


def _is_standard_output(path: Path) -> bool:
    """True of /dev/stdout, whose target must not be replaced: the shell may be appending to it."""
    try:
        return str(path) == "-" or os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
