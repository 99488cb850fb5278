"""Aggregators with no weights: ENSEMBLE (Kang et al. 2018), and the neural module alone."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from nsqa.models.aggregator import Decision, Signals, likeliest
from nsqa.models.neural import Floats
from nsqa.records import Label


def probabilistic_or(neural: Floats, matcher: Floats, lookup: Floats) -> Floats:
    return (1 - (1 - neural) * (1 - matcher) * (1 - lookup)).astype(np.float32)


def probabilistic_and(neural: Floats, matcher: Floats, lookup: Floats) -> Floats:
    return (neural * matcher * lookup).astype(np.float32)


def joint_decision(probabilities: Floats, signals: Signals) -> Decision:
    """The paper's systems decide all sub-facts at once, and label none. These are the likeliest labels that
    add up to their verdict."""
    verdict, rows = likeliest(probabilities), signals.neural.sub_facts
    if verdict == Label.ENTAILMENT:
        return Decision(probabilities, (verdict,) * len(rows))
    if verdict == Label.NEUTRAL:  # a row that looks contradicted is at any rate not supported
        rows = np.stack([rows[:, 0], rows[:, 1] + rows[:, 2]], axis=1)
    labels = [likeliest(row) for row in rows]
    if verdict not in labels:
        labels[int(np.argmax(rows[:, list(Label).index(verdict)] / rows.max(1).clip(min=1e-7)))] = verdict
    return Decision(probabilities, tuple(labels))


class Ensemble:
    """Joins each sub-fact's three scores by a fixed rule, then averages."""

    def __init__(self, join: Callable[[Floats, Floats, Floats], Floats]) -> None:
        self._join = join

    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        return [self._decide(pair) for pair in signals]

    def _decide(self, signals: Signals) -> Decision:
        neural = signals.neural
        entailed = self._join(neural.sub_facts[:, 0], signals.matcher, signals.lookup).mean()
        # The rule has two classes. The rest goes whole to the one that the neural module prefers,
        # so that the likeliest label is the paper's test against 0.5.
        probabilities = np.array([entailed, 0, 0], np.float32)
        probabilities[1 + neural.pair[1:].argmax()] = 1 - entailed
        decision = joint_decision(probabilities, signals)
        if likeliest(probabilities) != Label.ENTAILMENT:
            return decision
        return replace(decision, by_knowledge=_by_knowledge(signals))


def _by_knowledge(signals: Signals) -> frozenset[int]:
    """The sub-facts that the premise does not carry, and that owe more to a stored fact than to it."""
    premise = np.maximum(signals.neural.sub_facts[:, 0], signals.matcher)
    return frozenset(np.flatnonzero((premise < 0.5) & (signals.lookup > premise)).tolist())


class NeuralAlone:
    """The neural module's own verdict."""

    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        return [Decision.of(pair.neural.pair, pair) for pair in signals]
