"""Which row of a spaCy pipeline's vectors each word has. Read as a dict, that would slow every start."""

from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from pathlib import Path

import numpy as np
import srsly

from nsqa.assets.cache import cached

_FILE = "keys-and-rows"


class _Rows(Mapping[int, int]):
    def __init__(self, file: Path) -> None:
        keys, rows = np.asarray(np.memmap(file, np.uint64, "r")).reshape(2, -1)
        self._keys: Sequence[int] = keys.data
        self._rows: Sequence[int] = rows.data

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
    return _Rows(cached(f"spacy/{pipeline.name}-key2row", partial(_write, pipeline)) / _FILE)


def _write(pipeline: Path, folder: Path) -> None:
    rows = sorted(srsly.read_msgpack(pipeline / "vocab" / "key2row").items())
    (folder / _FILE).write_bytes(np.array(rows, np.uint64).T.tobytes())
