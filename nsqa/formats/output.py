"""Where results are written."""

import bz2
import gzip
import lzma
import os
import shutil
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TextIO

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.runtime.files import staged

_OPENERS: dict[str, Callable[..., Any]] = {".gz": gzip.open, ".bz2": bz2.open, ".xz": lzma.open}


def is_whole_file(path: Path, input_file: StrPath | None = None) -> bool:
    """Whether the output is a file that appears at the end, and not a stream that is read meanwhile."""
    if _is_standard_output(path):
        return False
    if path.is_dir():
        raise InputError("this is a folder. Give the name of a file to write.", path)
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        return False
    if input_file and path.exists() and Path(input_file).exists() and path.samefile(input_file):
        raise InputError("this is the input file. Give another name for the output.", path)
    return True


@contextmanager
def open_output(path: Path | None, *, input_file: StrPath | None = None) -> Iterator[TextIO]:
    """Standard output, or a UTF-8 file that appears only once the block has succeeded."""
    if path is None or _is_standard_output(path):
        yield sys.stdout
    elif not is_whole_file(path, input_file):
        with path.open("w", encoding="utf-8", newline="") as stream:
            yield stream
    else:
        with staged(path) as draft:
            draft.touch()
            if path.exists():
                shutil.copymode(path, draft)  # a private file stays private
            with _OPENERS.get(path.suffix.lower(), open)(draft, "wt", encoding="utf-8", newline="") as stream:
                yield stream


def _is_standard_output(path: Path) -> bool:
    """True of /dev/stdout, whose target must not be replaced: the shell may be appending to it."""
    try:
        return str(path) == "-" or os.path.samestat(path.stat(), os.fstat(1))
    except OSError:
        return False
