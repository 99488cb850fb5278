"""The cache's folder for each watched path. It holds the user's words, so it goes when that path does."""

import os
import shutil
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_128_hexdigest

from nsqa.assets.cache import cache_folder
from nsqa.kb.store.folder import forget_derived
from nsqa.kb.store.manifest import MANIFEST

_ORIGIN = "origin"


def home_of(path: Path) -> Path:
    return _homes() / xxh3_128_hexdigest(os.fsencode(path))


def make_home(path: Path) -> None:
    """Only its owner may look into it. If it cannot be made, whoever must write there reports that."""
    with suppress(OSError):
        home_of(path).mkdir(mode=0o700, parents=True, exist_ok=True)
        if not (home_of(path) / _ORIGIN).exists():
            (home_of(path) / _ORIGIN).write_bytes(os.fsencode(path))


def sweep_homes() -> None:
    """Delete those of paths that are gone."""
    for origin in _homes().glob(f"*/{_ORIGIN}"):
        with suppress(OSError):
            if (path := origin.read_bytes()) and not os.path.exists(path):  # noqa: PTH110  # never raises
                for base in origin.parent.glob(f"*/{MANIFEST}"):
                    forget_derived(base.parent)
                shutil.rmtree(origin.parent)


def _homes() -> Path:
    return cache_folder().absolute() / "kb" / "watched"
