"""Writing so that a file or folder is either whole or absent, and the checksum that shows it whole."""

import hashlib
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from xxhash import xxh3_64

from nsqa.errors import StorageError


@contextmanager
def staged(target: Path) -> Iterator[Path]:
    """Yield an unused path beside `target`; what the block puts there becomes `target` if it succeeds.

    A file replaces an old file. A folder needs `target` to be absent or empty.
    """
    target = target.resolve()  # write through a symbolic link, not over it
    draft = target.with_name(f".{target.name}.{secrets.token_hex(4)}.partial")
    try:
        target.parent.mkdir(parents=True, exist_ok=True)
        yield draft
        draft.replace(target)
    except OSError as error:
        raise StorageError(
            f"cannot write {target}: {error.strerror or error}. Check the path, permissions and free space."
        ) from error
    finally:
        if draft.is_dir():
            shutil.rmtree(draft, ignore_errors=True)
        elif draft.exists():
            draft.unlink()


def checksum(path: Path) -> str:
    with path.open("rb") as stream:
        return hashlib.file_digest(stream, xxh3_64).hexdigest()
