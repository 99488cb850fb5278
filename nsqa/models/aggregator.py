"""What any aggregator takes and gives."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Protocol

import numpy as np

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


class Aggregator(Protocol):
    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        """One decision for each pair, in order."""


def likeliest(probabilities: Floats) -> Label:
    return list(Label)[int(np.argmax(probabilities))]
