"""What a long run has written so far, kept beside its output so that the run can go on after a kill.

OUT.partial holds a line that names the run, and then a JSON line for each finished chunk: [rows, text].
"""

import errno
import json
import logging
import os
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

from filelock import FileLock, Timeout

from nsqa.errors import InputError, StorageError

log = logging.getLogger(__name__)

_OPENING = b"# An unfinished run of nsqa predict, for --resume: "
_NO_LOCKS = (errno.ENOLCK, errno.ENOSYS, errno.EOPNOTSUPP)  # as on some shared file systems


class Journal:
    """A stopped run's file stays untouched until this run has a chunk to put there."""

    def __init__(self, path: Path, run: str, *, resume: bool) -> None:
        self._path, self._heading = path, _OPENING + run.encode() + b"\n"
        self.rows, self._size = 0, 0
        if not path.exists():
            return
        with path.open("rb") as stream:
            heading = stream.readline(1000)
            if not heading.startswith(_OPENING[: len(heading)]):
                raise InputError("nsqa keeps its progress under this name. Move this file.", path)
            if not heading.endswith(b"\n"):
                return
            if not resume:
                log.warning("Starting again. To go on from where the last run stopped, add --resume.")
            elif heading != self._heading:
                raise InputError(
                    "this run had another input, model, base or options. "
                    "Use the same ones, or leave out --resume to start again.",
                    path,
                )
            else:
                self._size = len(heading)
                for rows, _, size in _chunks(stream):
                    self.rows, self._size = self.rows + rows, self._size + size

    def add(self, rows: int, text: str) -> None:
        line = (b"" if self._size else self._heading) + json.dumps([rows, text]).encode() + b"\n"
        try:
            with open(self._path, "ab", opener=_private) as stream:
                stream.truncate(self._size)  # a line that a kill tore
                stream.write(line)
        except OSError as error:
            raise StorageError(
                f"cannot write {self._path}: {error.strerror}. Put that right, and go on with --resume."
            ) from error
        self.rows, self._size = self.rows + rows, self._size + len(line)

    def texts(self) -> Iterator[str]:
        found = 0
        with suppress(FileNotFoundError), self._path.open("rb") as stream:
            if stream.readline(len(self._heading)) == self._heading:
                for rows, text, _ in _chunks(stream):
                    found += rows
                    yield text
        if found != self.rows:
            self._path.unlink(missing_ok=True)
            raise StorageError(f"{self._path} was removed or altered during the run. Run the command again.")


def _private(path: str, flags: int) -> int:
    return os.open(path, flags, 0o600)


def _chunks(stream: IO[bytes]) -> Iterator[tuple[int, str, int]]:
    """The rows, text and size of each, up to the first that is not whole."""
    for line in stream:
        try:
            rows, text = json.loads(line)
        except (ValueError, TypeError):
            return
        if not line.endswith(b"\n"):
            return
        yield rows, text, len(line)


@contextmanager
def open_journal(output: Path, run: str, *, resume: bool) -> Iterator[Journal]:
    """`run` names all that the rows depend on. The file is removed once the block has succeeded."""
    path = output.with_name(f"{output.name}.partial")
    lock = FileLock(path.with_name(f".{path.name}.lock"), blocking=False)
    try:
        lock.acquire()
    except Timeout:
        raise InputError("another run is writing this file. Wait for it, or name another.", output) from None
    except OSError as error:
        if error.errno not in _NO_LOCKS:
            raise StorageError(
                f"cannot write {output}: {error.strerror}. Check the path, permissions and free space."
            ) from error
    try:
        yield Journal(path, run, resume=resume)
        path.unlink(missing_ok=True)
    finally:
        try:
            Path(lock.lock_file).unlink(missing_ok=True)  # while held, so that it is no other run's lock
        except PermissionError:  # Windows deletes no open file: neither this one, nor another run's
            lock.release()
            with suppress(OSError):
                Path(lock.lock_file).unlink()
        lock.release()
