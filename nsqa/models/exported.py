"""One tuned transformer, exported to ONNX on first use."""

import hashlib
import math
from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from nsqa.assets.cache import cached
from nsqa.errors import StorageError
from nsqa.models.cross_encoder_config import Adapter
from nsqa.models.neural import Floats
from nsqa.models.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.runtime.batching import length_batches
from nsqa.runtime.session import EXPORT_VERSION, Precision, Session, damaged_export
from nsqa.runtime.threads import LANES, in_threads

EMBEDDINGS_FILE = "embeddings.npy"
"""The token table, which is most of a DeBERTa. Kept apart and memory-mapped, only its used rows are read."""

_ROW_TOKENS = 20  # some 600 tokens a batch stay in the processor's cache, and run fastest


class ExportedModel:
    def __init__(
        self, adapter: Adapter, weights: Path, *, batch_size: int, device: str, precision: Precision
    ) -> None:
        try:
            content = weights.read_bytes()
        except OSError as error:
            raise StorageError(
                f"{weights} cannot be read: {error.strerror}. Copy or train the model again."
            ) from error
        self._backbone = adapter.backbone.fetch()
        origin = adapter.model_dump_json(exclude={"expert", "consulted_below"}) + adapter.backbone.digest()
        key = hashlib.sha256(content + origin.encode()).hexdigest()[:20]
        self._folder = cached(
            f"onnx/cross-encoder-{EXPORT_VERSION}-{precision}-{key}",
            partial(_export, adapter, weights, precision),
        )
        self._batch_size, self._device, self._precision = batch_size, device, precision

    @cached_property
    def _parts(self) -> tuple[PairTokenizer, NDArray[np.float16], Session]:
        """Opened when first needed: an expert often never is."""
        try:
            embeddings = np.load(self._folder / EMBEDDINGS_FILE, mmap_mode="r")
        except (OSError, ValueError, EOFError) as error:
            raise damaged_export(self._folder, error) from error
        session = Session(self._folder, device=self._device, precision=self._precision)
        return PairTokenizer(self._backbone), embeddings, session

    def read(self, pairs: Sequence[SpannedPair]) -> list[tuple[Floats, ...]]:
        """For each pair, its row of each of the network's outputs."""
        if not pairs:
            return []
        tokenizer, embeddings, session = self._parts
        inputs = tokenizer(pairs)

        def run(batch: list[int]) -> list[tuple[int, tuple[Floats, ...]]]:
            arrays = collate([inputs[index] for index in batch])
            arrays["tokens"] = embeddings[arrays["tokens"]].astype(np.float32)
            return list(zip(batch, zip(*session.run(arrays), strict=True), strict=True))

        size = min(self._batch_size, math.ceil(len(pairs) / LANES))
        batches = length_batches(
            [len(tokens.ids) for tokens in inputs], size, _ROW_TOKENS * self._batch_size // size
        )
        rows = dict(chain.from_iterable(in_threads(run, batches, LANES)))
        return [rows[index] for index in range(len(pairs))]


def _export(adapter: Adapter, weights: Path, precision: Precision, folder: Path) -> None:
    from nsqa.models.tracing import export_network  # imports torch

    export_network(adapter, weights, precision, folder / EMBEDDINGS_FILE)
