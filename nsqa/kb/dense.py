"""The FAISS index of the facts' vectors: exact for a small base, inverted lists for a large one."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from nsqa.encoders import Encoder
from nsqa.encoders.word_vectors import Vectors
from nsqa.errors import InputError
from nsqa.progress import progress

DENSE_FILE = "dense.faiss"
EXACT_LIMIT = 20_000

Ids = NDArray[np.int64]
Halves = NDArray[np.float16]

_PROBES = 96
_BLOCK = 8192


def encode(encoder: Encoder, texts: Sequence[str]) -> Vectors:
    """Unit vectors, whatever a user's encoder returns."""
    vectors = np.array(encoder.encode(texts), dtype=np.float32, order="C")
    if vectors.ndim != 2 or len(vectors) != len(texts) or not np.isfinite(vectors).all():
        raise InputError(f"the encoder {encoder.name!r} must return one row of finite numbers for each text.")
    faiss.normalize_L2(vectors)
    return vectors


class DenseIndex:
    """Memory-mapped, so that it opens at once and processes share it."""

    def __init__(self, revision: Path) -> None:
        self._bytes = np.memmap(revision / DENSE_FILE, dtype=np.uint8, mode="r")
        self._index: Any = faiss.read_index(
            faiss.ZeroCopyIOReader(faiss.swig_ptr(self._bytes), self._bytes.size)
        )
        self.exact = not isinstance(self._index, faiss.IndexIVF)

    def search(self, queries: Vectors, k: int) -> list[tuple[Ids, Vectors]]:
        """For each query, the ids and cosines of the nearest facts; of equals, the oldest first."""
        found = []
        for query in queries:
            # One at a time: for a batch FAISS switches to BLAS, whose rounding would reorder near ties.
            (cosines,), (ids,) = self._index.search(query[None], max(1, min(k, self._index.ntotal)))
            order = np.lexsort((ids, -cosines))
            order = order[(ids[order] >= 0) & query.any()]  # -1 pads a short list; no word has no neighbour
            found.append((ids[order], cosines[order]))
        return found

    def contents(self) -> Iterator[tuple[Ids, Halves]]:
        """Every stored vector, in blocks."""
        if self.exact:
            vectors = self._index.index.reconstruct_n(0, self._index.ntotal)
            yield faiss.vector_to_array(self._index.id_map), vectors.astype(np.float16)
            return
        lists = self._index.invlists
        for cell in range(lists.nlist):
            if size := lists.list_size(cell):
                codes = faiss.rev_swig_ptr(lists.get_codes(cell), size * lists.code_size)
                yield faiss.rev_swig_ptr(lists.get_ids(cell), size), codes.view(np.float16).reshape(size, -1)


def write_dense(ids: Ids, vectors: Halves, revision: Path) -> None:
    count, size = vectors.shape
    if count <= EXACT_LIMIT:
        index: Any = faiss.index_factory(size, "IDMap,Flat", faiss.METRIC_INNER_PRODUCT)
    else:
        cells = int(4 * count**0.5)
        index = faiss.index_factory(size, f"IVF{cells},SQfp16", faiss.METRIC_INNER_PRODUCT)
        index.by_residual, index.nprobe = False, _PROBES
        sample = np.random.default_rng(0).permutation(count)[: 40 * cells]
        index.cp.min_points_per_centroid = 1
        index.train(vectors[sample].astype(np.float32))
    for start in progress("Indexing vectors", range(0, count, _BLOCK), unit="block"):
        block = slice(start, start + _BLOCK)
        index.add_with_ids(vectors[block].astype(np.float32), ids[block])
    # FAISS's own writer only prints a failure to close the file.
    with (revision / DENSE_FILE).open("wb") as stream:
        faiss.write_index(index, faiss.PyCallbackIOWriter(stream.write))
