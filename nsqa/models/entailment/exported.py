"""One tuned transformer. For a CPU, it is exported to ONNX on first use."""

import hashlib
import math
from collections.abc import Callable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nsqa.assets.cache import cached
from nsqa.errors import StorageError
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.models.neural import Floats
from nsqa.runtime.arrays import mapped_table
from nsqa.runtime.batching import length_batches
from nsqa.runtime.devices import CPU
from nsqa.runtime.onnx.session import EXPORT_VERSION, Precision, Session, damaged_export
from nsqa.runtime.scheduler import aside
from nsqa.runtime.threads import cores, once

EMBEDDINGS_FILE = "embeddings.npy"
"""The token table, which is most of a DeBERTa. Kept apart and memory-mapped, only its used rows are read."""

_CPU_ROW_TOKENS = 10  # some 300 tokens a batch stay in the processor's cache, and run fastest
_GPU_ROW_TOKENS = 128

_Run = Callable[[dict[str, NDArray[Any]]], list[Floats]]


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
        backbone, self._batch_size = adapter.backbone.fetch(), batch_size
        if device == CPU:
            settings = adapter.model_dump_json(exclude={"expert", "consulted_below"})
            key = hashlib.sha256(content + (settings + adapter.backbone.digest()).encode()).hexdigest()[:20]
            folder = cached(
                f"onnx/cross-encoder-{EXPORT_VERSION}-{precision}-{key}",
                partial(_export, adapter, weights, precision),
            )
            start = partial(_in_onnx, folder, precision)
        else:
            start = partial(_in_torch, adapter, weights, device)
        self._lanes, self._row_tokens = (cores(), _CPU_ROW_TOKENS) if device == CPU else (1, _GPU_ROW_TOKENS)
        # Opened when first needed: an expert often never is.
        self._parts = once(lambda: (PairTokenizer(backbone), start()))

    def read(self, pairs: Sequence[SpannedPair]) -> list[tuple[Floats, ...]]:
        """For each pair, its row of each of the network's outputs.

        Of the windows on an overlong premise, the one that is least neutral counts.
        """
        if not pairs:
            return []
        tokenizer, run = self._parts()
        windows = tokenizer.windows(pairs)
        inputs = list(chain.from_iterable(windows))
        size = min(self._batch_size, math.ceil(len(inputs) / self._lanes))
        lengths = [len(tokens.ids) for tokens in inputs]
        batches = list(length_batches(lengths, size, self._row_tokens * self._batch_size // size))
        outputs = aside(run, (collate([inputs[index] for index in batch]) for batch in batches), self._lanes)
        read = chain.from_iterable(zip(*output, strict=True) for output in outputs)
        rows = dict(zip(chain.from_iterable(batches), read, strict=True))
        ordered = (rows[index] for index in range(len(inputs)))
        return [min(islice(ordered, len(own)), key=lambda row: row[0][1]) for own in windows]


def _in_onnx(folder: Path, precision: Precision) -> _Run:
    try:
        embeddings = mapped_table(folder / EMBEDDINGS_FILE)
    except (OSError, ValueError, EOFError) as error:
        raise damaged_export(folder, error) from error
    session = Session(folder, precision)
    return lambda arrays: session.run(arrays | {"tokens": embeddings[arrays["tokens"]].astype(np.float32)})


def _in_torch(adapter: Adapter, weights: Path, device: str) -> _Run:
    from nsqa.models.entailment.in_torch import TorchSession

    return TorchSession(adapter, weights, device).run


def _export(adapter: Adapter, weights: Path, precision: Precision, folder: Path) -> None:
    from nsqa.models.entailment.tracing import export_network  # imports torch

    export_network(adapter, weights, precision, folder / EMBEDDINGS_FILE)
