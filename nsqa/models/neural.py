"""What any neural module takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from nsqa.records import SubFact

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


def log_probabilities(probabilities: Floats) -> Floats:
    return np.asarray(np.log(probabilities.clip(min=1e-7)), np.float32)


def softmax(logits: Floats) -> Floats:
    """Over the last axis. SciPy's would add its import to every start."""
    odds = np.exp(logits - logits.max(-1, keepdims=True))
    return np.asarray(odds / odds.sum(-1, keepdims=True), np.float32)


def read_whole(neural: NeuralModule, pairs: Sequence[tuple[str, str]]) -> Floats:
    """(pairs, 3): the probabilities of each (premise, hypothesis), which is not split."""
    scores = neural.score([DecomposedPair(premise, hypothesis, ()) for premise, hypothesis in pairs])
    return np.array([score.pair for score in scores], np.float32).reshape(-1, 3)
