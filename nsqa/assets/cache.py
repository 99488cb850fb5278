"""The cache of downloads and of things derived from them."""

import errno
import logging
import os
from collections.abc import Callable
from itertools import product
from pathlib import Path

from platformdirs import user_cache_path, user_config_path

from nsqa.assets.inventory import damage, take_inventory
from nsqa.errors import StorageError, causes
from nsqa.runtime.files import discard, locked, staged

log = logging.getLogger(__name__)

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


def cache_folder() -> Path:
    # platformdirs ignores XDG_CACHE_HOME on Windows; the variable must work everywhere.
    root = os.environ.get("XDG_CACHE_HOME")
    return Path(root) / "nsqa" if root else user_cache_path("nsqa")


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's folder `name`. If it is absent or damaged, `make` fills an empty one, in one process."""
    folder = cache_folder() / name
    try:
        if folder.is_dir():
            if not (cause := damage(folder)):
                return folder
            log.warning("The cached %s is damaged (%s), and is made again.", folder, cause)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.with_name(f".{folder.name}.lock"), f"making {folder}"):
            if not folder.is_dir() or damage(folder):
                _fill(folder, make)
    except Exception as error:
        if cause := _lack_of_room(error):
            raise StorageError(
                f"cannot write {folder}: {cause}. Free some space, or set XDG_CACHE_HOME to a folder on "
                "another disk, then run the command again."
            ) from error
        if isinstance(error, OSError):
            raise StorageError(
                f"cannot use the cache {folder.parent}: {error.strerror}. "
                "Set XDG_CACHE_HOME to a folder that you can read and write."
            ) from error
        raise
    return folder


def offline_advice() -> str:
    return (
        "If this machine is offline, run `nsqa download` on a connected one, "
        f"and copy the folder that it prints to {cache_folder()} here."
    )


def matplotlib_environment() -> dict[str, str]:
    """Keeps its list of fonts in this cache, unless the user has a folder of settings for it already."""
    own = Path("~/.matplotlib"), user_config_path("matplotlib", appauthor=False)
    if os.environ.get("MPLCONFIGDIR") or any(folder.expanduser().is_dir() for folder in own):
        return {}
    return {"MPLCONFIGDIR": str(cache_folder() / "matplotlib")}


def _fill(folder: Path, make: Callable[[Path], object]) -> None:
    with staged(folder) as draft:
        draft.mkdir()
        make(draft)
        discard(folder)  # only now: without a network, a damaged download could not be had again
        take_inventory(draft, folder)


def _lack_of_room(error: Exception) -> str | None:
    """Some libraries' errors keep only the system's words for a full disk. Windows has other words."""
    for cause, number in product(causes(error), _NO_ROOM):
        if getattr(cause, "errno", None) == number or os.strerror(number) in str(cause):
            return os.strerror(number)
    return None
