"""The FAISS index of facts' or passages' vectors: exact for a small base, inverted lists for a large one.

It holds unit vectors under the inner product: `IDMap,Flat`, or else `IVF<cells>,SQfp16` without residuals.
"""

import logging
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any

import faiss
import numpy as np
from numpy.typing import NDArray

from nsqa.encoders import Encoder
from nsqa.encoders.word_vectors import Vectors
from nsqa.errors import InputError
from nsqa.runtime.progress import progress

log = logging.getLogger(__name__)

DENSE_FILE = "dense.faiss"
EXACT_LIMIT = 20_000

Ids = NDArray[np.int64]
Rows = NDArray[np.floating[Any]]

_CELLS_PER_ROOT = 4
_CELL_DRIFT = 1.25  # cells are drawn again once a base has grown or shrunk by about half
_SAMPLES_PER_CELL = 40
# A search reads the nearest cells: at least this many, and enough to hold about this many facts per result.
_PROBES, _SCANNED_PER_RESULT = 48, 100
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

    def __init__(self, revision: Path, prefix: str = "") -> None:
        self._bytes = np.memmap(revision / (prefix + DENSE_FILE), dtype=np.uint8, mode="r")
        self._index: Any = faiss.read_index(
            faiss.ZeroCopyIOReader(faiss.swig_ptr(self._bytes), self._bytes.size)  # type: ignore[attr-defined]
        )
        self.exact = not isinstance(self._index, faiss.IndexIVF)

    def search(self, queries: Vectors, k: int) -> list[tuple[Ids, Vectors]]:
        """For each query, the ids and cosines of the nearest facts; of equals, the oldest first."""
        k, found, parameters = max(1, min(k, self._index.ntotal)), [], None
        if not self.exact:
            cells = self._index.nlist
            probes = max(_PROBES, cells * k * _SCANNED_PER_RESULT // self._index.ntotal)
            parameters = faiss.SearchParametersIVF()
            parameters.nprobe = min(probes, cells)
        for query in queries:
            # One at a time: for a batch FAISS switches to BLAS, whose rounding would reorder near ties.
            (cosines,), (ids,) = self._index.search(query[None], k, params=parameters)
            order = np.lexsort((ids, -cosines))
            order = order[(ids[order] >= 0) & query.any()]  # -1 pads a short list; no word has no neighbour
            found.append((ids[order], cosines[order]))
        return found

    def cosines(self, query: Vectors, ids: Ids) -> list[float]:
        """Of one query with each of those vectors, however far they lie. An id with no vector gets NaN."""
        if not len(ids):
            return []
        parameters: Any = faiss.SearchParameters() if self.exact else faiss.SearchParametersIVF()
        parameters.sel = chosen = faiss.IDSelectorBatch(ids)
        if not self.exact:
            parameters.nprobe = self._index.nlist
        (cosines,), (found,) = self._index.search(query[None], len(ids), params=parameters)
        del chosen  # the parameters do not keep it alive
        by_id = dict(zip(found.tolist(), cosines.tolist(), strict=True))
        return [by_id.get(id, np.nan) for id in ids.tolist()]

    def contents(self) -> Iterator[tuple[Ids, Rows]]:
        """Every stored vector, in blocks."""
        if self.exact:
            yield faiss.vector_to_array(self._index.id_map), self._index.index.reconstruct_n()
            return
        lists = self._index.invlists
        for cell in range(lists.nlist):
            if size := lists.list_size(cell):
                codes = faiss.rev_swig_ptr(lists.get_codes(cell), size * lists.code_size)
                yield faiss.rev_swig_ptr(lists.get_ids(cell), size), codes.view(np.float16).reshape(size, -1)

    def suits(self, count: int) -> bool:
        """Whether a base of `count` facts can keep this kind of index, and its cells."""
        if self.exact or count <= EXACT_LIMIT:
            return self.exact and count <= EXACT_LIMIT
        return bool(1 / _CELL_DRIFT < _cells(count) / self._index.nlist < _CELL_DRIFT)

    def writable_copy(self, keep: Ids) -> Any:
        index = faiss.deserialize_index(self._bytes)
        kept = faiss.IDSelectorBatch(keep)
        index.remove_ids(faiss.IDSelectorNot(kept))
        return index


def _cells(count: int) -> int:
    return int(_CELLS_PER_ROOT * count**0.5)


def vector_room(count: int, size: int) -> Rows:
    """At the precision of the index that will hold them: a large base's vectors take half the memory."""
    return np.empty((count, size), dtype=np.float32 if count <= EXACT_LIMIT else np.float16)


def empty_index(vectors: Rows) -> Any:
    """The index that suits these vectors, trained."""
    count, size = vectors.shape
    if count <= EXACT_LIMIT:
        return faiss.index_factory(size, "IDMap,Flat", faiss.METRIC_INNER_PRODUCT)
    cells = _cells(count)
    log.info("Clustering %s vectors into %s cells", f"{count:,}", f"{cells:,}")
    index: Any = faiss.index_factory(size, f"IVF{cells},SQfp16", faiss.METRIC_INNER_PRODUCT)
    # Vectors stored whole, not as residuals, come back unchanged when a grown base needs new cells.
    index.by_residual = False
    index.cp.min_points_per_centroid = 1
    index.train(vectors[:: max(1, count // (_SAMPLES_PER_CELL * cells))].astype(np.float32))
    return index


def write_dense(index: Any, ids: Ids, vectors: Rows, revision: Path, prefix: str = "") -> None:
    """Add the vectors to `index`, and save it."""
    with progress("Indexing vectors", total=len(ids), unit="vector") as bar:
        for start in range(0, len(ids), _BLOCK):
            block = slice(start, start + _BLOCK)
            index.add_with_ids(vectors[block].astype(np.float32), ids[block])
            bar.update(len(ids[block]))
    # FAISS's own writer only prints a failure to close the file.
    with (revision / (prefix + DENSE_FILE)).open("wb") as stream:
        faiss.write_index(index, faiss.PyCallbackIOWriter(stream.write))  # type: ignore[attr-defined]
