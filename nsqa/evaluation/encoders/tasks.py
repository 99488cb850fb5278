"""A task of the bench: labelled texts or pairs of texts, in one split or in several folds."""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nsqa.encoders import Encoder
from nsqa.encoders.word_vectors import Vectors, unit_length
from nsqa.errors import InputError
from nsqa.runtime.batching import chunks
from nsqa.runtime.progress import progress

_FOLDS = 5
_MIN_TRAIN = 10
_DEV_SHARE = 0.1
_BLOCK = 2048


class LabelledTexts(NamedTuple):
    texts: tuple[str, ...]
    label: str | float
    """A class, or a grade of relatedness."""


Examples = Sequence[LabelledTexts]


@dataclass(frozen=True)
class BenchTask:
    name: str
    train: Examples
    dev: Examples
    test: Examples = ()
    """With none, `train` is cross-validated."""

    @classmethod
    def of(cls, name: str, train: Examples, dev: Examples = (), test: Examples = ()) -> "BenchTask":
        """Train in a fixed random order. Without `dev`, a tenth of it is set aside and never scored."""
        if len(train) < _MIN_TRAIN:
            raise InputError(f"{name} has {len(train)} examples to train on. It needs at least {_MIN_TRAIN}.")
        shuffled = random.Random(0).sample(train, len(train))
        held = 0 if dev else max(1, round(_DEV_SHARE * len(train)))
        return cls(name, shuffled[held:], dev or shuffled[:held], test)

    def limited(self, size: int | None) -> "BenchTask":
        return BenchTask(self.name, self.train[:size], self.dev, self.test)

    def folds(self) -> Iterator[tuple[Examples, Examples]]:
        """Examples to fit, and examples to score."""
        if self.test:
            yield self.train, self.test
            return
        for fold in range(_FOLDS):
            yield [one for at, one in enumerate(self.train) if at % _FOLDS != fold], self.train[fold::_FOLDS]


class Score(NamedTuple):
    value: float
    """An accuracy, or Pearson's r."""
    scored: int


class FrozenVectors:
    """Encodes each distinct text once, to unit length, as a knowledge base would use it."""

    def __init__(self, encoder: Encoder) -> None:
        self._encoder = encoder
        self._known: dict[str, Vectors] = {}

    def __call__(self, texts: Iterable[str]) -> Vectors:
        wanted = list(texts)
        blocks = list(chunks((text for text in dict.fromkeys(wanted) if text not in self._known), _BLOCK))
        for block in progress("Encoding", blocks, unit="block"):
            vectors = unit_length(np.asarray(self._encoder.encode(block), np.float32))
            self._known.update(zip(block, vectors, strict=True))
        return np.array([self._known[text] for text in wanted])
