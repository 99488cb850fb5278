"""Word vectors, memory-mapped: spaCy's, or those of a GloVe or word2vec file."""

import json
from collections.abc import Mapping, Sequence
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from xxhash import xxh3_64_hexdigest, xxh3_64_intdigest

from nsqa.assets.cache import cached
from nsqa.assets.spacy_models import glove_pipeline, spacy_pipeline
from nsqa.encoders.vector_files import read_vector_file
from nsqa.errors import InputError
from nsqa.runtime.arrays import mapped_table, save_array

Vectors = NDArray[np.float32]

UNKNOWN = -1


class WordVectors:
    """A table of vectors, and an `_index` into it. Words are looked up in lower case."""

    def __init__(self, table: Vectors, index: NDArray[np.uint64]) -> None:
        self.table = table
        self._hashes, self._rows, self._ranks = np.asarray(index)
        self.find = lru_cache(maxsize=1 << 15)(self._find)

    @classmethod
    def of(cls, vectors: Mapping[str, Sequence[float]]) -> "WordVectors":
        table = np.array(list(vectors.values()), dtype=np.float32)
        return cls(table, _index({word: row for row, word in enumerate(vectors)}))

    def _find(self, word: str) -> tuple[int, int]:
        """A word's row, and its rank by frequency from 1; UNKNOWN for both if it has no vector."""
        key = np.uint64(_hash(word))
        place = int(self._hashes.searchsorted(key))
        if place == len(self._hashes) or self._hashes[place] != key:
            return UNKNOWN, UNKNOWN
        return int(self._rows[place]), int(self._ranks[place])

    def embed(self, words: Sequence[str]) -> Vectors:
        """(words, dimensions). An unknown word gets its `signature`, at a typical word's length."""
        rows, size = [self.find(word)[0] for word in words], self.table.shape[1]
        vectors = self.table[rows]
        for place in (place for place, row in enumerate(rows) if row == UNKNOWN):
            vectors[place] = signature(words[place], size) * (self.typical_length / size**0.5)
        return vectors

    def most_frequent(self, rank: int) -> tuple[Vectors, Vectors]:
        """The vectors and ranks of the words up to that rank."""
        chosen = self._ranks <= rank
        return self.table[self._rows[chosen]], self._ranks[chosen].astype(np.float32)

    @cached_property
    def typical_length(self) -> float:
        """The length to give a stand-in for an unknown word, so that it weighs as much as another."""
        return float(np.median(np.linalg.norm(self.table[:500], axis=1)))


def signature(word: str, size: int) -> Vectors:
    """Signs drawn from the spelling: an invented name is near itself and little else."""
    return np.where(np.random.PCG64(_hash(word)).random_raw(size) & 1, 1, -1).astype(np.float32)


def unit_length(vectors: Vectors) -> Vectors:
    """A row of zeros stays as it is."""
    lengths = np.sqrt(np.square(vectors, dtype=np.float64).sum(1, keepdims=True))
    return np.asarray(vectors / np.where(lengths > 0, lengths, 1), np.float32)


def _hash(word: str) -> int:
    return xxh3_64_intdigest(word.encode(errors="replace"))


def _index(rows: Mapping[str, int]) -> NDArray[np.uint64]:
    """(3, words): sorted hashes, rows and ranks, from words in order of frequency, as all formats list them.

    Unlike a dict of 500,000 words, it opens at no cost.
    """
    folded: dict[str, tuple[int, int, int]] = {}
    for rank, (word, row) in enumerate(rows.items(), 1):
        # "Paris" stands for "paris" if it is the more frequent: the rare spelling has the poorer vector.
        folded.setdefault(word.casefold(), (_hash(word.casefold()), row, rank))
    return np.ascontiguousarray(np.array(sorted(folded.values()), dtype=np.uint64).T)


@cache
def spacy_vectors() -> WordVectors:
    """The default pipeline's vectors, without loading spaCy."""
    return _pipeline_vectors(spacy_pipeline())


@cache
def glove_vectors() -> WordVectors:
    """GloVe Common Crawl, pruned to 20,000 rows: each rarer word has the row of its nearest neighbour."""
    return _pipeline_vectors(glove_pipeline())


def _pipeline_vectors(pipeline: Path) -> WordVectors:
    folder = cached(f"word-vectors/{pipeline.name}", partial(_index_spacy, pipeline / "vocab"))
    return _open(pipeline / "vocab" / "vectors", folder / "index.npy")


def _index_spacy(vocab: Path, folder: Path) -> None:
    import srsly
    from spacy.strings import get_string_id

    rows = srsly.read_msgpack(vocab / "key2row")
    words = {get_string_id(word): word for word in json.loads((vocab / "strings.json").read_bytes())}
    save_array(folder / "index.npy", _index({words[key]: row for key, row in rows.items() if key in words}))


def file_vectors(path: Path) -> tuple[WordVectors, str]:
    """A file's vectors and their digest. The file is converted once, and again when it changes."""
    try:
        status = path.stat()
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}", path) from error
    state = ascii((path.resolve(), status.st_size, status.st_mtime_ns, status.st_ctime_ns))
    folder = cached(f"word-vectors/file-{xxh3_64_hexdigest(state.encode())}", partial(_convert, path))
    return _open(folder / "table.npy", folder / "index.npy"), (folder / "digest").read_text()


def _convert(path: Path, folder: Path) -> None:
    rows, table = read_vector_file(path)
    index = _index(rows)
    save_array(folder / "table.npy", table)
    save_array(folder / "index.npy", index)
    (folder / "digest").write_text(xxh3_64_hexdigest(table.data, seed=xxh3_64_intdigest(index.data)))


def _open(table: Path, index: Path) -> WordVectors:
    return WordVectors(mapped_table(table), np.load(index, mmap_mode="r"))
