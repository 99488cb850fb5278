"""How every transformer is run: in batches of like length, and for a CPU from an export made on first use."""

import math
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import chain, islice
from pathlib import Path
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from nsqa.assets.cache import cached
from nsqa.models.entailment.pair_inputs import TokenizedPair, collate
from nsqa.models.neural import Floats
from nsqa.runtime.arrays import mapped_table
from nsqa.runtime.batching import length_batches
from nsqa.runtime.devices import CPU
from nsqa.runtime.onnx.session import Precision, Session, damaged_export
from nsqa.runtime.scheduler import aside, is_taking_turns
from nsqa.runtime.threads import cores, once

EMBEDDINGS_FILE = "embeddings.npy"
"""The token table, which is most of a DeBERTa. Kept apart and memory-mapped, only its used rows are read."""

_CPU_ROW_TOKENS = 10  # some 300 tokens a batch stay in the processor's cache, and run fastest
_GPU_ROW_TOKENS = 128
_FEW, _MOST_THREADS = 8, 4  # so few inputs, as one question has, leave cores idle unless these share a batch

T = TypeVar("T")

Run = Callable[[dict[str, NDArray[Any]]], list[Floats]]
"""From a batch's arrays to the network's outputs."""


class Transformer:
    def __init__(self, start: Callable[[int], Run], batch_size: int, device: str) -> None:
        """`start` is given the threads for each batch, when the first is read: an expert may never be."""
        self._start, self._batch_size = once(partial(start, 1)), batch_size
        threads = min(cores(), _MOST_THREADS) if device == CPU else 1
        self._start_for_few = once(partial(start, threads)) if threads > 1 else self._start
        self._lanes, self._row_tokens = (cores(), _CPU_ROW_TOKENS) if device == CPU else (1, _GPU_ROW_TOKENS)

    def run(self, inputs: Sequence[TokenizedPair]) -> list[tuple[Floats, ...]]:
        """For each input, its row of each of the network's outputs."""
        if not inputs:
            return []
        size = min(self._batch_size, math.ceil(len(inputs) / self._lanes))
        lengths = [len(tokens.ids) for tokens in inputs]
        batches = list(length_batches(lengths, size, self._row_tokens * self._batch_size // size))
        arrays = (collate([inputs[index] for index in batch]) for batch in batches)
        is_few = len(inputs) <= _FEW and not is_taking_turns()
        outputs = aside((self._start_for_few if is_few else self._start)(), arrays, self._lanes)
        read = chain.from_iterable(zip(*output, strict=True) for output in outputs)
        rows = dict(zip(chain.from_iterable(batches), read, strict=True))
        return [rows[index] for index in range(len(inputs))]


def least_neutral(
    run: Callable[[list[T]], Iterable[tuple[Floats, ...]]], windows: Sequence[Sequence[T]]
) -> list[tuple[Floats, ...]]:
    """For each pair, the outputs for the window on its premise that counts. The first is its verdict."""
    rows = iter(run(list(chain.from_iterable(windows))))
    return [min(islice(rows, len(own)), key=lambda row: row[0][1]) for own in windows]


def exported(name: str, precision: Precision, export: Callable[[Path], None]) -> Callable[[int], Run]:
    """Have `export` fill a folder of the cache now, unless it is there. The result opens it."""
    folder = cached(f"onnx/{name}", export)

    def start(threads: int) -> Run:
        try:
            table = mapped_table(folder / EMBEDDINGS_FILE)
        except (OSError, ValueError, EOFError) as error:
            raise damaged_export(folder, error) from error
        session = Session(folder, precision, threads)
        return lambda arrays: session.run(arrays | {"tokens": table[arrays["tokens"]].astype(np.float32)})

    return start
