"""What any aggregator takes and gives."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from nsqa.models.neural import Floats, NeuralScores
from nsqa.records import Label

RETRIEVED_FACTS = 100
_LABELS = tuple(Label)


@dataclass(frozen=True, slots=True)
class Signals:
    """What the three modules found for one pair."""

    neural: NeuralScores
    matcher: Floats  # (sub-facts,): the share of each sub-fact's words that the premise has
    similarities: Floats  # (sub-facts, RETRIEVED_FACTS): best first, and 0 where facts run out

    @property
    def lookup(self) -> Floats:
        return self.similarities[:, 0]


@dataclass(frozen=True, slots=True)
class Decision:
    probabilities: Floats  # (3,), in the order of `Label`
    sub_fact_labels: tuple[Label, ...]  # what the premise says of each sub-fact
    by_knowledge: frozenset[int] = frozenset()  # sub-facts that a stored fact carries alone, as in the paper

    @classmethod
    def of(cls, probabilities: Floats, signals: Signals) -> "Decision":
        """With each sub-fact labelled as the neural module read it, whatever the verdict."""
        return cls(probabilities, tuple(map(likeliest, signals.neural.sub_facts)))


class Aggregator(Protocol):
    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        """One decision for each pair, in order."""


def likeliest(probabilities: ArrayLike) -> Label:
    return _LABELS[int(np.asarray(probabilities).argmax())]


def gravest(labels: Iterable[Label]) -> Label:
    """The label of a conjunction: one contradicted part contradicts it, and one open part leaves it open."""
    return max(labels, key=_LABELS.index)
