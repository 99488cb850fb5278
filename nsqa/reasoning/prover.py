"""Settle a statement with the shortest chain of steps that the scorer accepts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations, islice

import numpy as np

from nsqa.kb.finder import FactFinder
from nsqa.models.aggregator import likeliest
from nsqa.models.neural import Floats
from nsqa.reasoning.search.chains import best_chains
from nsqa.reasoning.search.inferences import argued, restates
from nsqa.reasoning.search.soundness import Soundness
from nsqa.reasoning.search.steps import Chain, Step, held_terms
from nsqa.reasoning.search.vocabulary import word_weights
from nsqa.reasoning.values import by_value
from nsqa.records import Label

Read = Callable[[Sequence[tuple[str, str]]], Floats]
"""The probabilities of each (facts, statement)."""

_READ = {1: 3, 2: 3, 3: 2}  # how many chains of each length the scorer reads, at most
_LEAST_COVERAGE = {1: 0.45, 2: 0.55, 3: 0.6}
_CONFIDENCE = 0.7
_CANDIDATES = 20


@dataclass(frozen=True, slots=True)
class Goal:
    text: str
    steps: Sequence[Step]
    admits: Callable[[Chain], bool] = bool
    """Which chains may be tried."""
    refutable: bool = True
    """Whether to read chains that could only contradict it."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """`probabilities` are what the scorer made of exactly `chain`, which is empty if nothing settles it."""

    probabilities: Floats
    chain: Chain = ()
    coverage: float = 0.0

    @property
    def label(self) -> Label:
        return likeliest(self.probabilities)


UNKNOWN = Outcome(np.array([0, 1, 0], np.float32))


def prove(goals: Sequence[Goal], finder: FactFinder, read: Read) -> list[Outcome]:
    """Lone steps are read first, then pairs, then triples; each round is one batch over all goals."""
    searches = [_Search(goal, finder) for goal in goals]
    for length in _READ:
        _read(searches, [search.candidates(length) for search in searches], read)
    while any(parts := [search.unread_parts() for search in searches]):
        _read(searches, parts, read)
    return [search.outcome() for search in searches]


def _read(searches: Sequence["_Search"], chains: Sequence[Sequence[Chain]], read: Read) -> None:
    jobs = [(search, chain) for search, own in zip(searches, chains, strict=True) for chain in own]
    rows = (
        by_value(read, [(argued(chain, search.text), search.text) for search, chain in jobs]) if jobs else ()
    )
    for (search, chain), row in zip(jobs, rows, strict=True):
        search.record(chain, row)


class _Search:
    def __init__(self, goal: Goal, finder: FactFinder) -> None:
        self.text = goal.text
        self._weights: Mapping[str, float] = word_weights(goal.text, finder)
        self._soundness = Soundness(goal.text)
        self._sought = {Label.ENTAILMENT, Label.CONTRADICTION} if goal.refutable else {Label.ENTAILMENT}
        found = best_chains(goal.steps, self._weights, finder.rarity, _CANDIDATES)
        self._chains = [chain for _, chain in found if goal.admits(chain)]
        self._outcomes: dict[Chain, Outcome] = {}

    def candidates(self, length: int) -> list[Chain]:
        """None once it is proved. A contradiction may yet yield to a chain that fits the words better."""
        best = self._best()
        if best.label == Label.ENTAILMENT:
            return []
        least = max(_LEAST_COVERAGE[length], best.coverage + 1e-6)
        fitting = (one for one in self._chains if len(one) == length and self._coverage(one) >= least)
        sound = (one for one in fitting if self._soundness.labels(one) & self._sought)
        return list(islice(sound, _READ[length]))

    def unread_parts(self) -> list[Chain]:
        """The best chain with each of its steps left out, where the rest might still do."""
        best = self._best()
        unread = (part for part in _parts(best.chain) if part not in self._outcomes)
        return [part for part in unread if best.label in self._soundness.labels(part)]

    def record(self, chain: Chain, probabilities: Floats) -> None:
        if len(chain) == 1 and restates(chain[0], self.text):
            probabilities = np.array([1, 0, 0], np.float32)
        outcome = Outcome(probabilities, chain, self._coverage(chain))
        is_sure = (
            probabilities.max() >= _CONFIDENCE
            and outcome.label in self._soundness.labels(chain) & self._sought
        )
        if outcome.label != Label.NEUTRAL and not is_sure:
            outcome = UNKNOWN
        self._outcomes[chain] = outcome

    def outcome(self) -> Outcome:
        if (best := self._best()).chain:
            return best
        nearest = min(self._outcomes.values(), key=lambda one: one.probabilities[1], default=UNKNOWN)
        return Outcome(nearest.probabilities, (), nearest.coverage)

    def _best(self) -> Outcome:
        """Of chains with no needless step, the one that covers most; then the shortest, so that an exception
        ("penguins do not fly") beats what is inherited."""
        settled = [
            outcome
            for chain, outcome in self._outcomes.items()
            if outcome.label != Label.NEUTRAL
            and all(self._outcomes.get(part, UNKNOWN).label != outcome.label for part in _parts(chain))
        ]
        return max(
            settled,
            key=lambda one: (round(one.coverage, 4), -len(one.chain), one.probabilities[0]),
            default=UNKNOWN,
        )

    def _coverage(self, chain: Chain) -> float:
        held = held_terms(chain)
        return sum(weight for term, weight in self._weights.items() if term in held) / sum(
            self._weights.values()
        )


def _parts(chain: Chain) -> Iterable[Chain]:
    return combinations(chain, len(chain) - 1) if len(chain) > 1 else ()
