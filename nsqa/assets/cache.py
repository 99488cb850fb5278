"""The cache of downloads and of things derived from them.

A folder's inventory says what it held when it was made, in a form cheap enough to check at each start.
"""

import errno
import json
import logging
import os
from collections.abc import Callable
from itertools import product
from pathlib import Path

from platformdirs import user_cache_path, user_config_path
from xxhash import xxh3_64_hexdigest

from nsqa.errors import StorageError, causes
from nsqa.runtime.files import discard, locked, staged

log = logging.getLogger(__name__)

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)
_END_BYTES = 4096  # an interrupted copy may have its full size, but not its end


def cache_folder() -> Path:
    # platformdirs ignores XDG_CACHE_HOME on Windows; the variable must work everywhere.
    root = os.environ.get("XDG_CACHE_HOME")
    return Path(root) / "nsqa" if root else user_cache_path("nsqa")


def cached(name: str, make: Callable[[Path], object]) -> Path:
    """The cache's folder `name`. If it is absent or damaged, `make` fills an empty one, in one process."""
    folder = cache_folder() / name
    try:
        if folder.is_dir():
            if not (cause := _damage(folder)):
                return folder
            log.warning("The cached %s is damaged (%s), and is made again.", folder, cause)
        folder.parent.mkdir(parents=True, exist_ok=True)
        with locked(folder.with_name(f".{folder.name}.lock"), f"making {folder}"):
            if not folder.is_dir() or _damage(folder):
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
        _take_inventory(draft, folder)


def _take_inventory(draft: Path, folder: Path) -> None:
    """Note the files of the `draft` that is about to become `folder`. Hidden ones are tools' own."""
    names = (file.relative_to(draft) for file in sorted(draft.rglob("*")) if file.is_file())
    shown = [name for name in names if not any(part.startswith(".") for part in name.parts)]
    with staged(_inventory(folder)) as file:
        file.write_text(json.dumps({name.as_posix(): _marks(draft / name) for name in shown}), "ascii")


def _damage(folder: Path) -> str | None:
    """What is wrong with the folder, if anything. One of an earlier release has no inventory, and passes."""
    try:
        noted = dict(json.loads(_inventory(folder).read_bytes()))
    except FileNotFoundError:
        return None if any(folder.iterdir()) else "it is empty"
    except (ValueError, TypeError):
        return "the list of its files cannot be read"
    for name, marks in noted.items():
        try:
            if _marks(folder / name) != marks:
                return f"{name} is cut short or altered"
        except (FileNotFoundError, NotADirectoryError, IsADirectoryError):
            return f"{name} is missing"
    return None


def _inventory(folder: Path) -> Path:
    return folder.with_name(f".{folder.name}.files")


def _marks(file: Path) -> str:
    with file.open("rb", buffering=0) as stream:
        size = stream.seek(0, os.SEEK_END)
        stream.seek(max(0, size - _END_BYTES))
        return f"{size} {xxh3_64_hexdigest(stream.read(_END_BYTES))}"


def _lack_of_room(error: Exception) -> str | None:
    """Some libraries' errors keep only the system's words for a full disk. Windows has other words."""
    for cause, number in product(causes(error), _NO_ROOM):
        if getattr(cause, "errno", None) == number or os.strerror(number) in str(cause):
            return os.strerror(number)
    return None
