"""ENSEMBLE (Kang et al. 2018): join each sub-fact's three scores by a fixed rule, then average."""

from collections.abc import Callable, Sequence

import numpy as np

from nsqa.models.aggregator import Decision, Signals, likeliest
from nsqa.models.neural import Floats


def probabilistic_or(neural: Floats, matcher: Floats, lookup: Floats) -> Floats:
    return (1 - (1 - neural) * (1 - matcher) * (1 - lookup)).astype(np.float32)


def probabilistic_and(neural: Floats, matcher: Floats, lookup: Floats) -> Floats:
    return (neural * matcher * lookup).astype(np.float32)


class Ensemble:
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
        return Decision(probabilities, tuple(map(likeliest, neural.sub_facts)))
