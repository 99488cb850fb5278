"""Batches of token sequences."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

T = TypeVar("T")


def chunks(items: Iterable[T], size: int) -> Iterator[list[T]]:
    """Consecutive lists of at most `size` items, read lazily."""
    iterator = iter(items)
    while chunk := list(islice(iterator, size)):
        yield chunk


def length_batches(lengths: Sequence[int], batch_size: int, row_tokens: int = 64) -> Iterator[list[int]]:
    """Indices in batches of similar length, so that little is spent on padding.

    A batch holds fewer rows if they are longer than `row_tokens`, which bounds its memory.
    """
    batch: list[int] = []
    for index in sorted(range(len(lengths)), key=lengths.__getitem__):
        if len(batch) == batch_size or (
            batch and (len(batch) + 1) * lengths[index] > batch_size * row_tokens
        ):
            yield batch
            batch = []
        batch.append(index)
    if batch:
        yield batch


def shuffled_batches(
    examples: Sequence[int], length: Callable[[int], int], size: int, rng: random.Random
) -> list[list[int]]:
    """An epoch's `length_batches`, in random order. Examples of one length are mixed too."""
    shuffled = rng.sample(examples, len(examples))
    found = [[shuffled[at] for at in batch] for batch in length_batches(list(map(length, shuffled)), size)]
    return rng.sample(found, len(found))


def mixed_batches(examples: Sequence[int], size: int, rng: random.Random, run: int = 1) -> list[list[int]]:
    """Of any lengths. Each `run` of consecutive examples stays together."""
    runs = list(chunks(examples, run))
    return list(chunks((index for own in rng.sample(runs, len(runs)) for index in own), size))


def window_starts(length: int, size: int) -> list[int]:
    """Of stretches of `size` items that overlap by half and together cover `length`."""
    last = max(length - size, 0)
    return [*range(0, last, size // 2), last]


def pad(rows: Sequence[Sequence[int]], value: int = 0) -> tuple[NDArray[np.int64], NDArray[np.int64]]:
    """The rows padded on the right, and their attention mask; both (rows, longest)."""
    padded = np.full((len(rows), max(map(len, rows))), value, dtype=np.int64)
    mask = np.zeros_like(padded)
    for index, row in enumerate(rows):
        padded[index, : len(row)] = row
        mask[index, : len(row)] = 1
    return padded, mask
