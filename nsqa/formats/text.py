"""The one place where files become text. Compressed files work, and `-` is standard input."""

import io
import lzma
import math
import sys
import unicodedata
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO

from charset_normalizer import from_bytes
from xopen import xopen

from nsqa.errors import InputError

StrPath = str | PathLike[str]

_COMPRESSED = (".gz", ".bz2", ".xz")
_ENCODINGS = ["utf_8", "utf_16", "cp1252"]


def display_name(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def format_suffix(path: StrPath) -> str:
    """The ending that names the format, in lower case: `.tsv` for `Facts.TSV.gz`."""
    name = Path(str(path).lower())
    return (name.with_suffix("") if name.suffix in _COMPRESSED else name).suffix


@contextmanager
def open_bytes(path: StrPath) -> Iterator[IO[bytes]]:
    """The unpacked content of a file; any failure to read it becomes an InputError."""
    try:
        if str(path) == "-":
            yield sys.stdin.buffer
        else:
            with xopen(Path(path), "rb", threads=0) as stream:
                yield stream
    except FileNotFoundError:
        raise InputError("no such file. Check the path.", path) from None
    except IsADirectoryError:
        raise InputError("this is a folder. Give a file.", path) from None
    except (OSError, EOFError, zlib.error, lzma.LZMAError) as error:
        raise InputError(f"cannot be read: {error}", display_name(path)) from error


def read_text(path: StrPath) -> str:
    """A whole file as people save it (UTF-8, UTF-16 or Windows-1252), with `\\n` for every line end.

    A letter and its accent become one character.
    """
    with open_bytes(path) as stream:
        data = stream.read()
    # The library's own ranking reads a short UTF-8 "100 °C" as Windows-1252, and its default
    # threshold refuses text that is rich in symbols.
    matches = from_bytes(data, cp_isolation=_ENCODINGS, threshold=math.inf)
    match = min(matches, key=lambda match: _ENCODINGS.index(match.encoding), default=None)
    if match is None or "\0" in (text := str(match)):
        raise InputError(
            "is not text in UTF-8, UTF-16 or Windows-1252. Save it as UTF-8.", display_name(path)
        )
    return unicodedata.normalize("NFC", io.StringIO(text, newline=None).read())


def read_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Each line of `read_text`, without its end, numbered from 1."""
    for number, line in enumerate(io.StringIO(read_text(path)), 1):
        yield number, line.removesuffix("\n")


def stream_lines(path: StrPath) -> Iterator[tuple[int, str]]:
    """Like `read_lines` in constant memory, for published dumps: these are UTF-8, and may not fit."""
    with open_bytes(path) as stream:
        for number, line in enumerate(stream, 1):
            try:
                yield number, line.decode("utf-8-sig").rstrip("\r\n")
            except UnicodeDecodeError:
                raise InputError("is not UTF-8. Save it as UTF-8.", display_name(path), number) from None
