"""What any aggregator takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike

from nsqa.models.neural import Floats, NeuralScores
from nsqa.records import Label

RETRIEVED_FACTS = 100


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
    def agreeing(cls, probabilities: Floats, signals: Signals) -> "Decision":
        """With the labels of the sub-facts that come closest to the neural module's and fit the verdict."""
        return cls(probabilities, agreeing_labels(likeliest(probabilities), signals.neural.sub_facts))


class Aggregator(Protocol):
    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        """One decision for each pair, in order."""


def likeliest(probabilities: ArrayLike) -> Label:
    return list(Label)[int(np.argmax(probabilities))]


def agreeing_labels(verdict: Label, sub_facts: Floats) -> tuple[Label, ...]:
    """The likeliest label of each sub-fact, among the labellings that add up to the verdict."""
    if verdict == Label.ENTAILMENT:
        return (verdict,) * len(sub_facts)
    allowed = sub_facts
    if verdict == Label.NEUTRAL:  # a row that looks contradicted is at any rate not supported
        allowed = np.stack([sub_facts[:, 0], sub_facts[:, 1] + sub_facts[:, 2]], axis=1)
    labels = [likeliest(row) for row in allowed]
    if verdict not in labels:
        labels[int(np.argmax(allowed[:, list(Label).index(verdict)] / allowed.max(1).clip(min=1e-7)))] = (
            verdict
        )
    return tuple(labels)
