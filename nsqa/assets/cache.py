"""The cache of downloads and of things derived from them."""

import os
import shutil
from collections.abc import Callable
from pathlib import Path

from filelock import FileLock
from platformdirs import user_cache_path

from nsqa.errors import StorageError
from nsqa.files import staged


def cache_folder() -> Path:
    # platformdirs ignores XDG_CACHE_HOME on Windows; the variable must work everywhere.
    root = os.environ.get("XDG_CACHE_HOME")
    return Path(root) / "nsqa" if root else user_cache_path("nsqa")


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's folder `name`. On first use `make` fills an empty folder, in one process at a time."""
    folder = cache_folder() / name
    if folder.is_dir():
        return folder
    try:
        folder.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(folder.with_name(f".{folder.name}.lock")):
            if not folder.is_dir():
                for killed_run in folder.parent.glob(f".{folder.name}.*.partial"):
                    shutil.rmtree(killed_run)
                with staged(folder) as draft:
                    draft.mkdir()
                    make(draft)
    except OSError as error:
        raise StorageError(
            f"cannot write to the cache {folder.parent}: {error.strerror}. "
            "Set XDG_CACHE_HOME to a folder that you can write to."
        ) from error
    return folder
