"""Which row of a spaCy pipeline's vectors each word has. Read as a dict, that would slow every start."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping
from functools import partial
from pathlib import Path

import numpy as np
import srsly

from nsqa.assets.cache import cached
from nsqa.runtime.arrays import save_array

_FILE = "rows.npy"


class _Rows(Mapping[int, int]):
    def __init__(self, file: Path) -> None:
        self._keys, self._rows = (row.data for row in np.asarray(np.load(file, mmap_mode="r")))

    def __getitem__(self, key: int) -> int:
        place = bisect_left(self._keys, key)
        if place == len(self) or self._keys[place] != key:
            raise KeyError(key)
        return self._rows[place]

    def __iter__(self) -> Iterator[int]:
        return iter(self._keys)

    def __len__(self) -> int:
        return len(self._keys)


def vector_rows(pipeline: Path) -> Mapping[int, int]:
    """What spaCy calls `key2row`, for a pipeline whose folder is named after its release."""
    return _Rows(cached(f"spacy/{pipeline.name}-rows", partial(_write, pipeline)) / _FILE)


def _write(pipeline: Path, folder: Path) -> None:
    rows = sorted(srsly.read_msgpack(pipeline / "vocab" / "key2row").items())
    save_array(folder / _FILE, np.ascontiguousarray(np.array(rows, np.uint64).reshape(-1, 2).T))
