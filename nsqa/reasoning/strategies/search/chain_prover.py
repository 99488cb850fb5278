"""Settle a statement with the shortest chain of steps that the scorer accepts."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, islice

from nsqa.kb.index.finder import FactFinder
from nsqa.language.verbatim import wording
from nsqa.models.aggregator import likeliest
from nsqa.models.neural import CERTAIN, UNSETTLED, Floats
from nsqa.reasoning.strategies.judge import Read, judge_of
from nsqa.reasoning.strategies.search.chains import best_chains
from nsqa.reasoning.strategies.search.inferences import argued, presupposed, restates
from nsqa.reasoning.strategies.search.soundness import Soundness
from nsqa.reasoning.strategies.search.steps import Chain, Step, cite, held_terms, is_denial
from nsqa.reasoning.strategies.search.vocabulary import FILLERS, word_weights
from nsqa.reasoning.strategies.values import by_value
from nsqa.reasoning.thresholds import CHAIN_COVERAGE, CHAIN_SURE, REWORDED_SURE
from nsqa.records import Label

_READ = {1: 3, 2: 3, 3: 2}  # how many chains of each length the scorer reads, at most
_CANDIDATES, _OBJECTIONS = 20, 2


@dataclass(frozen=True, slots=True)
class Goal:
    text: str
    steps: Sequence[Step]
    admits: Callable[[Chain], bool] = bool
    """Which chains may be tried."""
    refutable: bool = True
    """Whether to look for a contradiction even if there is no proof to overturn."""
    sub_fact: str = ""
    """The text as a base would store it, if that differs: "However, ice floats." is "ice floats"."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """`probabilities` are what the scorer made of exactly `chain`, which is empty if nothing settles it."""

    probabilities: Floats
    chain: Chain = ()
    coverage: float = 0.0
    note: str | None = None

    @property
    def label(self) -> Label:
        return likeliest(self.probabilities)


UNKNOWN = Outcome(UNSETTLED)


def prove_by_chain(goals: Sequence[Goal], finder: FactFinder, read: Read) -> list[Outcome]:
    """Lone steps are read first, then pairs, then triples; each round is one batch over all goals."""
    searches = [_Search(goal, finder) for goal in goals]
    for length in _READ:
        _read(searches, [search.candidates(length) for search in searches], read)
    while any(parts := [search.unread_parts() for search in searches]):
        _read(searches, parts, read)
    _read(searches, [search.objections() for search in searches], read)
    return [search.outcome() for search in searches]


def _read(searches: Sequence["_Search"], chains: Sequence[Sequence[Chain]], read: Read) -> None:
    jobs = [(search, chain) for search, own in zip(searches, chains, strict=True) for chain in own]
    judged = by_value(judge_of(read), [(argued(chain, search.text), search.text) for search, chain in jobs])
    for (search, chain), one in zip(jobs, judged, strict=True):
        search.record(chain, one.probabilities)


class _Search:
    def __init__(self, goal: Goal, finder: FactFinder) -> None:
        self.text = goal.text
        self._weights: Mapping[str, float] = word_weights(goal.text, finder)
        self._soundness = Soundness(goal.text)
        self._sought = {Label.ENTAILMENT, Label.CONTRADICTION} if goal.refutable else {Label.ENTAILMENT}
        found = best_chains(goal.steps, self._weights, finder.rarity, _CANDIDATES)
        self._chains = [chain for _, chain in found if goal.admits(chain)]
        self._outcomes: dict[Chain, Outcome] = {}
        # A stored fact in the very same words needs no reading.
        same_words = wording(goal.sub_fact or goal.text)
        same = ((step,) for step in goal.steps if len(step.facts) == 1 and wording(step.text) == same_words)
        if repeated := next(filter(goal.admits, same), None):
            self._outcomes[repeated] = Outcome(CERTAIN, repeated, 1.0)

    def candidates(self, length: int) -> list[Chain]:
        """None once it is proved. A contradiction may yet yield to a chain that fits the words better."""
        best = self._best()
        if best.label == Label.ENTAILMENT:
            return []
        least = max(CHAIN_COVERAGE[length], best.coverage + 1e-6)
        fitting = (one for one in self._chains if len(one) == length and self._coverage(one) >= least)
        sound = (one for one in fitting if self._soundness.labels(one) & self._sought)
        return list(islice(sound, _READ[length]))

    def unread_parts(self) -> list[Chain]:
        """The best chain with each of its steps left out, where the rest might still do."""
        best = self._best()
        unread = (part for part in _parts(best.chain) if part not in self._outcomes)
        return [part for part in unread if best.label in self._soundness.labels(part)]

    def objections(self) -> list[Chain]:
        """Once it is proved: chains that may deny it, and fit it as well as the proof does."""
        best = self._best()
        if best.label != Label.ENTAILMENT:
            return []
        self._sought.add(Label.CONTRADICTION)
        found = (
            one
            for one in self._chains
            if len(one) <= len(best.chain)
            and _opposes(one, best.chain)
            and self._coverage(one) >= best.coverage - 1e-6
            and Label.CONTRADICTION in self._soundness.labels(one)
        )
        return list(islice(found, _OBJECTIONS))

    def record(self, chain: Chain, probabilities: Floats) -> None:
        if len(chain) == 1 and restates(chain[0], self.text):
            probabilities = CERTAIN
        outcome = Outcome(probabilities, chain, self._coverage(chain))
        least = REWORDED_SURE if self._soundness.is_reworded(chain) else CHAIN_SURE
        allowed = self._soundness.labels(chain) & self._sought if probabilities.max() >= least else ()
        self._outcomes[chain] = outcome if outcome.label in (Label.NEUTRAL, *allowed) else UNKNOWN

    def outcome(self) -> Outcome:
        best = self._best()
        if not best.chain:
            nearest = min(self._outcomes.values(), key=lambda one: one.probabilities[1], default=UNKNOWN)
            return Outcome(nearest.probabilities, (), nearest.coverage)
        for other in self._settled():
            if (
                other.label != best.label
                and _merit(other) == _merit(best)
                and _opposes(other.chain, best.chain)
            ):
                note = f"these disagree: {_quoted(best.chain)}; {_quoted(other.chain)}"
                return replace(UNKNOWN, coverage=best.coverage, note=note)
        granted = next(presupposed(best.chain, self.text), None)
        return replace(best, note=f'takes "{granted}" for granted') if granted else best

    def _best(self) -> Outcome:
        return max(self._settled(), key=lambda one: (_merit(one), one.probabilities[0]), default=UNKNOWN)

    def _settled(self) -> list[Outcome]:
        """Those of chains with no needless step."""
        return [
            outcome
            for chain, outcome in self._outcomes.items()
            if outcome.label != Label.NEUTRAL
            and all(self._outcomes.get(part, UNKNOWN).label != outcome.label for part in _parts(chain))
        ]

    def _coverage(self, chain: Chain) -> float:
        held = held_terms(chain) | FILLERS
        return sum(weight for term, weight in self._weights.items() if term in held) / sum(
            self._weights.values()
        )


def _parts(chain: Chain) -> Iterable[Chain]:
    return combinations(chain, len(chain) - 1) if len(chain) > 1 else ()


def _merit(outcome: Outcome) -> tuple[float, int, int]:
    """Covering more wins; then being shorter, so that "penguins do not fly" beats what is inherited."""
    return round(outcome.coverage, 4), -len(outcome.chain), -sum(len(step.facts) for step in outcome.chain)


def _opposes(one: Chain, other: Chain) -> bool:
    """Whether just one of them denies, and it has no more words to narrow it, as "not at night" has."""
    affirming, denying = sorted((one, other), key=is_denial)
    is_narrower = len(held_terms(denying) - FILLERS) > len(held_terms(affirming) - FILLERS)
    return is_denial(one) != is_denial(other) and not is_narrower


def _quoted(chain: Chain) -> str:
    return ", ".join(
        f'"{one.text}"' + (f" [{one.source.file}:{one.source.line}]" if one.source else "")
        for one in cite(chain, 0)
    )
