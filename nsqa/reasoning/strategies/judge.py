"""A judge reads pairs. A rule makes a better judge of any, by putting questions of its own to it."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np

from nsqa.models.neural import Floats
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.thresholds import WITHDRAWAL_DOUBT

Pairs = Sequence[tuple[str, str]]
"""Each is a premise and a sentence."""
Read = Callable[[Pairs], Floats]
"""Gives each pair's probabilities."""
Judge = Callable[[Pairs], list[Derivation]]
"""Gives each sentence's derivation, whose parts, if it has any, are its rows. There may be no pairs."""

_WITHDRAWN = np.array([WITHDRAWAL_DOUBT / 2, 1 - WITHDRAWAL_DOUBT, WITHDRAWAL_DOUBT / 2], np.float32)


def judge_of(read: Read) -> Judge:
    return lambda pairs: list(map(Derivation, (text for _, text in pairs), read(pairs))) if pairs else []


def as_read(judge: Judge, pairs: Pairs) -> tuple[list[Derivation], Pairs]:
    """The derivations, and the pairs with only so much of each premise as was read."""
    found = judge(pairs)
    return found, [(one.excerpt or premise, text) for one, (premise, text) in zip(found, pairs, strict=True)]


def withdrawn(found: Derivation, by: Method, reasons: Mapping[int, str]) -> Derivation:
    """With the conjuncts of those indices left open."""
    return found.revised(
        {at: found.conjuncts[at].settled(_WITHDRAWN, by, why) for at, why in reasons.items()}
    )


def left_open(probabilities: Floats) -> Floats:
    """With the chance of contradiction added to that of neutral."""
    return np.array([probabilities[0], probabilities[1:].sum(), 0], np.float32)
