"""Contrast pairs, and the drafts that the edits make them from."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import StrEnum

from nsqa.contrast.marks import finish
from nsqa.records import Label, Span

Labels = tuple[Label, ...]
ENTAILED: Labels = (Label.ENTAILMENT,)
UNSUPPORTED: Labels = (Label.NEUTRAL,)
CONTRADICTED: Labels = (Label.CONTRADICTION,)
NOT_ENTAILED: Labels = (Label.NEUTRAL, Label.CONTRADICTION)
LIKELY_CONTRADICTED: Labels = (Label.CONTRADICTION, Label.NEUTRAL)


class EditKind(StrEnum):
    NOT_NEGATION = "not-negation"
    QUANTIFIER_NEGATION = "quantifier-negation"
    SYNONYM = "synonym"
    CLAUSE_EXTRACTION = "clause-extraction"
    PASSIVISATION = "passivisation"
    ARGUMENT_REORDERING = "argument-reordering"
    FIXED_POINT_INVERSION = "fixed-point-inversion"
    NUMBER = "number"
    QUANTIFIER = "quantifier"
    CONJUNCT = "conjunct"
    WORD_SUBSTITUTION = "word-substitution"


@dataclass(frozen=True, slots=True)
class ContrastPair:
    """`labels` are the right answers, best first. `faults` are the hypothesis's unsupported words."""

    kind: EditKind
    premise: str
    hypothesis: str
    labels: Labels
    faults: tuple[Span, ...]


@dataclass(frozen=True, slots=True)
class Draft:
    """A pair whose texts are still marked, and lack their capital and full stop."""

    premise: str
    hypothesis: str
    labels: Labels
    topic: str = ""
    """What was edited. Of one seed's drafts, that with the least used topic is taken."""

    def finished(self, kind: EditKind, ending: str) -> ContrastPair:
        hypothesis, marked = finish(self.hypothesis, ending)
        faults = () if self.labels == ENTAILED else marked or ((0, len(hypothesis)),)
        return ContrastPair(kind, finish(self.premise, ending)[0], hypothesis, self.labels, faults)


def both_ways(first: str, second: str, labels: Labels, topic: str = "") -> Iterator[Draft]:
    yield Draft(first, second, labels, topic)
    yield Draft(second, first, labels, topic)


def one_way(stronger: str, weaker: str, topic: str = "") -> Iterator[Draft]:
    yield Draft(stronger, weaker, ENTAILED, topic)
    yield Draft(weaker, stronger, UNSUPPORTED, topic)
