"""What any neural module takes and gives."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from nsqa.records import SubFact
from nsqa.runtime.threads import once

Floats = NDArray[np.float32]

CERTAIN = np.array([1, 0, 0], np.float32)
"""The probabilities of what is entailed by rule."""
UNSETTLED = np.array([0, 1, 0], np.float32)


@dataclass(frozen=True, slots=True)
class DecomposedPair:
    """A premise and a hypothesis, with the hypothesis's sub-facts."""

    premise: str
    hypothesis: str
    sub_facts: tuple[SubFact, ...]


@dataclass(frozen=True, slots=True)
class NeuralScores:
    """Probabilities are in the order of `Label`."""

    pair: Floats  # (3,)
    sub_facts: Floats  # (sub-facts, 3)
    vectors: Floats  # (sub-facts, size): what the module pooled for each, for NSnet


class NeuralModule(Protocol):
    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        """One result for each pair, in order. A pair may have no sub-facts."""


class LateModule:
    """It is made, with its downloads, when it is first given a pair. Claims and questions give it none."""

    def __init__(self, make: Callable[[], NeuralModule]) -> None:
        self._module = once(make)

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        return self._module().score(pairs) if pairs else []


def log_probabilities(probabilities: Floats) -> Floats:
    return np.asarray(np.log(probabilities.clip(min=1e-7)), np.float32)


def softmax(logits: Floats) -> Floats:
    """Over the last axis."""
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)


def one_by_one(
    read: Callable[[list[tuple[str, str]]], Floats], pairs: Sequence[DecomposedPair]
) -> list[NeuralScores]:
    """Scores from a model that knows nothing of sub-facts: `read` takes each as a hypothesis of its own."""
    # A lone sub-fact says what the hypothesis says, so the two must not be scored apart.
    parts = [[one.text for one in pair.sub_facts] * (len(pair.sub_facts) > 1) for pair in pairs]
    texts = zip(pairs, parts, strict=True)
    rows = iter(read([(pair.premise, text) for pair, own in texts for text in (pair.hypothesis, *own)]))
    scores = []
    for pair, own in zip(pairs, parts, strict=True):
        block = np.stack(list(islice(rows, 1 + len(own))))
        sub_facts = block[1:] if own else block[: len(pair.sub_facts)]
        scores.append(NeuralScores(block[0], sub_facts, sub_facts[:, :0]))
    return scores


def read_whole(neural: NeuralModule, pairs: Sequence[tuple[str, str]]) -> Floats:
    """(pairs, 3): the probabilities of each (premise, hypothesis), which is not split."""
    scores = neural.score([DecomposedPair(premise, hypothesis, ()) for premise, hypothesis in pairs])
    return np.array([score.pair for score in scores], np.float32).reshape(-1, 3)
