"""Writing so that a file or folder is either whole or absent, and the checksum that shows it whole."""

import errno
import hashlib
import logging
import os
import re
import secrets
import shutil
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from xxhash import xxh3_64

from nsqa.errors import StorageError

log = logging.getLogger(__name__)


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield an unused path beside `target`; what the block puts there becomes `target` if it succeeds.

    A file replaces an old file. A folder needs `target` to be absent or empty.
    The drafts of killed writers of `target` are deleted first.
    """
    target = target.resolve()  # write through a symbolic link, not over it
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        _sweep(target)
        with _draft(target) as draft:
            yield draft
            flush(*draft.rglob("*"), draft)
            if draft.is_dir() and target.is_dir():
                target.rmdir()  # Windows replaces no folder, not even an empty one
            draft.replace(target)
    except OSError as error:
        raise StorageError(
            f"cannot write {target}: {error.strerror or error}. Check the path, permissions and free space."
        ) from error


def discard(target: Path) -> None:
    """Delete a file or folder, if it is there, so that no kill leaves a part of it under its name."""
    target = target.resolve()
    with _draft(target) as draft, suppress(FileNotFoundError):
        target.rename(draft)


def flush(*paths: Path) -> None:
    """After a power cut, a new name must not stand for content that never reached the disk."""
    for path in paths:
        if os.name == "nt" and path.is_dir():  # Windows cannot open a folder
            continue
        descriptor = os.open(path, os.O_RDWR if os.name == "nt" else os.O_RDONLY)
        try:
            os.fsync(descriptor)
        except OSError as error:
            if error.errno != errno.EINVAL:  # some shared file systems have no such call
                raise
        finally:
            os.close(descriptor)


@contextmanager
def locked(file: Path, work: str) -> Iterator[None]:
    """Keep out every other process and thread that locks `file`. `work` is what they are told to wait for."""
    lock = FileLock(file)
    try:
        lock.acquire(blocking=False)
    except Timeout:
        log.info("Waiting for another process to finish %s", work)
        lock.acquire()
    try:
        yield
    finally:
        lock.release()


def checksum(path: Path, algorithm: str | None = None) -> str:
    """By the quick xxh3, or by one of hashlib's algorithms."""
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, algorithm or xxh3_64).hexdigest()


@contextmanager
def _draft(target: Path) -> Iterator[Path]:
    """Its lock shows that its writer is alive: the system lifts the locks of a killed process."""
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    with ExitStack() as stack:
        stack.callback(_delete, draft)
        with suppress(OSError):  # where nothing can be locked, nothing is swept
            stack.enter_context(FileLock(draft.with_suffix(".lock")))
        yield draft


def _sweep(target: Path) -> None:
    ours = re.compile(re.escape(f".{target.name}.") + r"[0-9a-f]{8}\.(partial|lock)")
    for found in filter(lambda path: ours.fullmatch(path.name), target.parent.glob(".*")):
        with suppress(OSError):  # Timeout is one
            with FileLock(found.with_suffix(".lock"), blocking=False):
                pass  # Windows deletes no file that is held open
            _delete(found.with_suffix(".partial"))


def _delete(draft: Path) -> None:
    shutil.rmtree(draft, ignore_errors=True)
    for file in (draft, draft.with_suffix(".lock")):
        with suppress(OSError):
            file.unlink()
