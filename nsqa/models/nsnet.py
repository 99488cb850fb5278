"""NSnet (Kang et al. 2018): a hybrid layer reads each sub-fact, and a compositional layer joins them.

The layers use only operators that numpy and torch share, so training and inference run the same code.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nsqa.errors import InputError
from nsqa.models.aggregator import Decision, Signals
from nsqa.models.neural import Floats, log_probabilities, softmax
from nsqa.records import MAX_SUB_FACTS, Label

Array = Any
"""A numpy array or a torch tensor."""

HIDDEN_SIZE = 50
SIMILARITIES = 5  # further down the list, similarities tell only how large the base is

_LOG_SCALE = 0.25  # brings log-probabilities near the range of the other features


@dataclass(frozen=True)
class Features:
    sub_facts: Array  # (pairs, MAX_SUB_FACTS, size), least supported first
    present: Array  # (pairs, MAX_SUB_FACTS, 1)
    pair: Array  # (pairs, 3): the neural module's log-probabilities


@dataclass(frozen=True)
class HybridLayer:
    """Joins one sub-fact's neural, matcher and lookup features."""

    weight: Array
    bias: Array

    def __call__(self, sub_facts: Array) -> Array:
        return (sub_facts @ self.weight + self.bias).clip(min=0)


@dataclass(frozen=True)
class CompositionalLayer:
    """Joins the sub-facts."""

    weight: Array
    bias: Array
    output_weight: Array
    output_bias: Array

    def __call__(self, hybrid: Array) -> Array:
        hidden = (hybrid.reshape(len(hybrid), -1) @ self.weight + self.bias).clip(min=0)
        return hidden @ self.output_weight + self.output_bias


def weight_shapes(feature_size: int) -> dict[str, tuple[int, ...]]:
    return {
        "hybrid.weight": (feature_size, HIDDEN_SIZE),
        "hybrid.bias": (HIDDEN_SIZE,),
        "compositional.weight": (MAX_SUB_FACTS * HIDDEN_SIZE, HIDDEN_SIZE),
        "compositional.bias": (HIDDEN_SIZE,),
        "output.weight": (HIDDEN_SIZE, len(Label)),
        "output.bias": (len(Label),),
        "temperature": (1,),
    }


class NSnet:
    def __init__(self, weights: Mapping[str, Array]) -> None:
        self._hybrid = HybridLayer(weights["hybrid.weight"], weights["hybrid.bias"])
        self._compositional = CompositionalLayer(
            weights["compositional.weight"],
            weights["compositional.bias"],
            weights["output.weight"],
            weights["output.bias"],
        )
        self._temperature = weights["temperature"]

    def logits(self, features: Features) -> Array:
        """A correction to the neural module's verdict, which stands where NSnet has learnt nothing."""
        return features.pair + self._compositional(self._hybrid(features.sub_facts) * features.present)

    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        if not signals:
            return []
        features = featurise(signals)
        if features.sub_facts.shape[-1] != len(self._hybrid.weight):
            raise InputError(
                "this NSnet was trained over another neural module. Choose an ensemble aggregator."
            )
        calibrated = softmax(self.logits(features) / self._temperature)
        return [Decision.of(row, pair) for row, pair in zip(calibrated, signals, strict=True)]


def featurise(signals: Sequence[Signals]) -> Features:
    rows = [_sub_fact_features(pair) for pair in signals]
    sub_facts = np.zeros((len(rows), MAX_SUB_FACTS, rows[0].shape[1]), np.float32)
    present = np.zeros((len(rows), MAX_SUB_FACTS, 1), np.float32)
    for index, row in enumerate(rows):
        sub_facts[index, : len(row)] = row
        present[index, : len(row)] = 1
    return Features(sub_facts, present, log_probabilities(np.stack([pair.neural.pair for pair in signals])))


def _sub_fact_features(signals: Signals) -> Floats:
    neural, matcher = signals.neural, signals.matcher[:, np.newaxis]
    columns = [
        _LOG_SCALE * log_probabilities(neural.sub_facts),
        _LOG_SCALE * log_probabilities(np.broadcast_to(neural.pair, neural.sub_facts.shape)),
        _LOG_SCALE * neural.vectors,
        matcher,
        # Knowledge only bridges from the premise: it counts as far as the premise touches the sub-fact.
        matcher * signals.similarities[:, :SIMILARITIES],
    ]
    rows = np.hstack(columns)
    # Ties go by the other features, so that the order of the sub-facts never counts.
    return rows[np.lexsort((*rows.T, neural.sub_facts[:, 0]))]
