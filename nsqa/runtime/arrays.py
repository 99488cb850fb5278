"""NumPy arrays in files: saved so that a full disk is noticed, and memory-mapped."""

import mmap
import sys
import threading
from pathlib import Path
from types import SimpleNamespace
from typing import Any, Literal
from weakref import WeakSet

import numpy as np
from numpy.typing import NDArray

_MAPPINGS: WeakSet[mmap.mmap] = WeakSet()
_LOCK = threading.Lock()


def save_array(file: Path, array: NDArray[Any]) -> None:
    """Given a real file, `np.save` writes through a C stream, and drops an error in its last block."""
    with file.open("wb") as stream:
        np.save(SimpleNamespace(write=stream.write), array, allow_pickle=False)


def mapped_table(file: Path, mode: Literal["r", "c"] = "r") -> NDArray[Any]:
    """A large array, of which few rows are read at a time and none is ever written."""
    table = np.load(file, mmap_mode=mode)
    with _LOCK:
        _MAPPINGS.add(table.base)
    return np.asarray(table)  # a plain view: indexing a memmap object is several times slower


def release_tables() -> None:
    """Leave the rows that were read to the system's file cache.

    Otherwise all would in time count as this process's memory, for which Dask pauses and kills a worker.
    """
    if sys.platform != "win32":
        with _LOCK:
            for mapping in _MAPPINGS:
                mapping.madvise(mmap.MADV_DONTNEED)
