"""The unpacked bytes of a file, a pipe or standard input (`-`), to be read as often as needed."""

import io
import lzma
import os
import stat
import sys
import zlib
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, ExitStack, contextmanager, nullcontext
from dataclasses import dataclass
from functools import partial
from os import PathLike
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import IO, Any, Literal

from xopen import xopen

from nsqa.errors import InputError, StorageError
from nsqa.formats.limits import MAX_PIPED_BYTES, check_held, check_unpacked

StrPath = str | PathLike[str]

BLOCK_BYTES = 1 << 16

COMPRESSIONS: dict[str, Literal["gz", "bz2", "xz", "zst"]] = {
    ".gz": "gz",
    ".bz2": "bz2",
    ".xz": "xz",
    ".zst": "zst",
}


def display_name(path: StrPath) -> str:
    return "standard input" if str(path) == "-" else str(path)


def portable_name(given: object) -> str:
    """For a record that leaves this machine: an absolute path is cut to its last part."""
    return Path(str(given)).name if Path(str(given)).is_absolute() else str(given)


def format_suffix(path: StrPath) -> str:
    """The ending that names the format, in lower case: `.tsv` for `Facts.TSV.gz`."""
    name = Path(str(path).lower())
    return (name.with_suffix("") if name.suffix in COMPRESSIONS else name).suffix


class _Cursor(io.RawIOBase):
    """A position of its own in a file that others read too. Closing it leaves the file open."""

    def __init__(self, file: IO[bytes]) -> None:
        self._file, self._position = file, 0

    def readable(self) -> bool:
        return True

    def seekable(self) -> bool:
        return True

    def seek(self, offset: int, whence: int = os.SEEK_SET) -> int:
        self._file.seek(self._position)
        self._position = self._file.seek(offset, whence)
        return self._position

    def readinto(self, buffer: Any) -> int:
        self._file.seek(self._position)
        block = self._file.read(len(buffer))
        buffer[: len(block)] = block
        self._position += len(block)
        return len(block)


@dataclass(frozen=True)
class Content:
    name: str
    suffix: str
    _file: IO[bytes]

    @property
    def size(self) -> int:
        return self._file.seek(0, os.SEEK_END)

    def open(self) -> io.BufferedReader:
        return io.BufferedReader(_Cursor(self._file), BLOCK_BYTES)

    def blocks(self) -> Iterator[bytes]:
        return _blocks(self.open())


@contextmanager
def open_content(path: StrPath, *, held: bool = False) -> Iterator[Content]:
    """What is piped or compressed goes to a temporary file. `held` is for content that is read whole."""
    name = display_name(path)

    def check(size: int) -> None:
        if held:
            check_held(size, name)

    def check_piped(size: int) -> None:
        check(size)
        if size > MAX_PIPED_BYTES:
            cause = f"gives over {MAX_PIPED_BYTES // 10**9} GB, the limit for a pipe. Save it as a file."
            raise InputError(cause, name)

    def check_packed(size: int) -> None:
        check(size)
        check_unpacked(size, packed.tell(), name)

    with ExitStack() as files:
        with _read_faults(path):
            file = files.enter_context(_opened(path))
            if str(path) == "-" or not stat.S_ISREG(os.fstat(file.fileno()).st_mode):
                file = _copy(file, files, check_piped, name)
            packed = io.BufferedReader(_Cursor(file))
            with _unpacking(packed, name) as stream:
                if stream is not packed:
                    file = _copy(stream, files, check_packed, name)
        content = Content(name, format_suffix(path), file)
        check(content.size)
        yield content


def _copy(stream: IO[bytes], files: ExitStack, check: Callable[[int], None], name: str) -> IO[bytes]:
    with _write_faults(name):
        copy = files.enter_context(TemporaryFile(buffering=0))  # noqa: SIM115  # closed with `files`
    for block in _blocks(stream):
        check(copy.tell() + len(block))
        with _write_faults(name):
            while block:  # a disk that is nearly full takes a part
                block = block[copy.write(block) :]
    return copy


def _blocks(stream: IO[bytes]) -> Iterator[bytes]:
    return iter(partial(stream.read, BLOCK_BYTES), b"")


@contextmanager
def open_bytes(path: StrPath, *, unpack: bool = True) -> Iterator[IO[bytes]]:
    """The unpacked content of a file, to be read once; any failure to read it becomes an InputError."""
    with _read_faults(path), _opened(path) as file:
        yield _unpacking(file, display_name(path)) if unpack else file


def unpacked_lines(path: StrPath, longest: int) -> Iterator[bytes]:
    """In one pass, with no copy. A line of over `longest` bytes comes in pieces."""
    name, unpacked, checked = display_name(path), 0, 0
    with _read_faults(path), _opened(path) as file:
        stream = _unpacking(file, name)
        for line in iter(partial(stream.readline, longest), b""):
            if (unpacked := unpacked + len(line)) > checked + BLOCK_BYTES and file.seekable():
                check_unpacked(checked := unpacked, file.tell(), name)
            yield line


def _opened(path: StrPath) -> AbstractContextManager[IO[bytes]]:
    return nullcontext(sys.stdin.buffer) if str(path) == "-" else Path(path).open("rb")


def _unpacking(file: IO[bytes], name: str) -> IO[bytes]:
    """The first bytes show whether it is compressed, and how."""
    try:
        return xopen(file, "rb", threads=0)
    except ImportError as error:
        raise InputError(f"cannot be unpacked here: {error}. Unpack it first.", name) from error


@contextmanager
def _read_faults(path: StrPath) -> Iterator[None]:
    try:
        yield
    except FileNotFoundError:
        raise InputError("no such file. Check the path.", path) from None
    except IsADirectoryError:
        raise InputError("this is a folder. Give a file.", path) from None
    except Exception as error:
        # xopen picks among libraries, some optional, whose errors have no common base.
        unpacking = type(error).__name__ in ("IsalError", "ZstdError")
        if unpacking or isinstance(error, OSError | EOFError | zlib.error | lzma.LZMAError):
            raise InputError(f"cannot be read: {error}", display_name(path)) from error
        raise


@contextmanager
def _write_faults(name: str) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise StorageError(
            f"cannot keep a copy of {name} in {gettempdir()}: {error.strerror}. "
            "Make room there, or set TMPDIR to another folder."
        ) from error
