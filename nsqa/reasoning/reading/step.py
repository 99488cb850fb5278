"""The reading step: a few quotes, in their context, entail or contradict one statement.

The verifier reads, and alignment decides whether its reading stands.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from nsqa.models.aggregator import likeliest
from nsqa.models.neural import CERTAIN, UNSETTLED, Floats
from nsqa.reasoning.alignment import Alignment, align
from nsqa.reasoning.reading.excerpts import Excerpt
from nsqa.reasoning.reading.library import Found, Library
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.strategies.judge import judge_of
from nsqa.reasoning.strategies.search.vocabulary import denies
from nsqa.reasoning.strategies.values import by_value
from nsqa.records import Evidence, Label, Stance
from nsqa.records.citations import cited_place

# Chosen on the scoreboard's working samples and on the model-written notes kept for dev.
_PASSAGES = 2
_LEAST_RELEVANCE, _BEHIND_THE_BEST = -10.0, 2.0  # the reranker's logits
_MAY_DISAGREE = 6.0  # a denial of a claim is further behind its restatement
_SURE = 0.8
_MOST_DOUBT = {Label.ENTAILMENT: 0.3, Label.CONTRADICTION: 0.12}  # a yes or a no, against "it does not say"

_NUMBER = re.compile(r"\d[\d,.]*")


@dataclass(frozen=True, slots=True)
class ReadingGoal:
    statement: str
    context: str = ""
    setting: str = ""
    """What the asker says besides, which is taken as given."""
    question: str = ""
    """The yes/no question that the statement was made from. The verifier reads that in its place."""
    subject: str = ""
    """What it is about. The model is apt to take any other thing for that."""
    search: str = ""
    """What its passages are found by, if not by itself. The choices of a question share one search."""

    @property
    def text(self) -> str:
        return self.question or self.statement

    @property
    def query(self) -> str:
        return self.search or f"{self.setting} {self.text}".strip()


@dataclass(frozen=True, slots=True)
class Reading:
    probabilities: Floats = field(default_factory=UNSETTLED.copy)
    evidence: tuple[Evidence, ...] = ()
    coverage: float = 0.0
    """The share of the statement's words that the quotes hold."""
    note: str | None = None
    refused: frozenset[str] = frozenset()
    """The sentences that were read, and do not settle it."""
    is_conflict: bool = False
    leans_against: bool = False
    """Whether a passage on the same subject seems to deny it, though not surely."""

    @property
    def label(self) -> Label:
        return likeliest(self.probabilities)


def read(goals: Sequence[ReadingGoal], library: Library) -> list[Reading]:
    """Each goal's shelves are tried in turn, until one settles it."""
    readings = [Reading() for _ in goals]
    shelves = [library.shelves(goal.context, goal.setting) for goal in goals]
    for turn in range(max(map(len, shelves), default=0)):
        unsettled = [
            n for n, one in enumerate(readings) if one.label == Label.NEUTRAL and not one.is_conflict
        ]
        jobs = {n: shelves[n][turn] for n in unsettled if turn < len(shelves[n])}
        for n, new in zip(jobs, _from_shelves([(goals[n], jobs[n]) for n in jobs], library), strict=True):
            note = new.note or (readings[n].note if new.label == Label.NEUTRAL else None)
            readings[n] = replace(new, note=note, refused=new.refused | readings[n].refused)
    return readings


def worth_reading(found: Sequence[Found], count: int, behind: float = _BEHIND_THE_BEST) -> list[Found]:
    """The asserted passages that are on the subject, and not far behind the best of them."""
    asserted = [one for one in found if one.excerpt.passage.stance == Stance.ASSERTED]
    return [
        one
        for one in asserted[:count]
        if one.relevance >= asserted[0].relevance - behind
        and (one.shelf.is_given or one.relevance >= _LEAST_RELEVANCE)
    ]


class _Attempt:
    """One goal against one passage."""

    def __init__(self, goal: ReadingGoal, found: Found) -> None:
        self._goal, self._found, whole = goal, found, found.excerpt
        self._narrow, self._wide = (
            whole.narrow(goal.text, least=1 if goal.question else 2),
            whole.wide(goal.text),
        )
        main = whole.only(nearest := whole.nearest(goal.text))
        self._alignment = self._aligned(main, self._narrow)
        # What the model knows of real things may answer a question, but cannot judge coined words or a claim.
        self._is_lenient = bool(goal.question) and not self._alignment.has_coined_words
        self._has_subject = (
            not goal.subject or (self._wide if goal.question else self._narrow).coverage(goal.subject) > 0
        )
        self._is_lenient &= self._has_subject
        if self._is_lenient:
            self._narrow_stands, self._alignment = not self._alignment.fault, self._aligned(main, self._wide)
        self._is_denial = denies(main.quotes[0].text) != denies(goal.statement)
        self._is_verbatim = whole.says(nearest, goal.statement)
        if self._is_verbatim:
            self._narrow = main

    def _aligned(self, main: Excerpt, excerpt: Excerpt) -> Alignment:
        return align(self._goal.text, main.text, self._premise(excerpt))

    def _premise(self, excerpt: Excerpt) -> str:
        return f"{self._goal.setting} {excerpt.text}".strip()

    def pairs(self) -> list[tuple[str, str]]:
        """What the verifier must read: the few quotes that would be cited, alone and among others."""
        if (
            self._is_verbatim
            or not self._alignment.has_subject
            or not (self._has_subject or self._goal.question)
        ):
            return []
        if self._alignment.gaps and self._alignment.has_coined_words:
            return []  # no reading could stand
        return [(self._premise(one), self._goal.text) for one in (self._narrow, self._wide)]

    def reading(self, rows: Sequence[Floats]) -> Reading:
        cited, probabilities = self._narrow, CERTAIN if self._is_verbatim else UNSETTLED
        if rows:
            narrow, wide = rows
            agree = likeliest(narrow) == likeliest(wide)
            if self._is_lenient:
                cited, probabilities = self._narrow if agree and self._narrow_stands else self._wide, wide
            elif agree:
                probabilities = min(rows, key=lambda row: row[0])
        coverage = cited.coverage(_NUMBER.sub("", self._goal.statement))  # so that a rival amount can tie
        if self._is_verbatim or self._stands(probabilities):
            return Reading(probabilities, self._found.cited(cited, probabilities.max()), coverage)
        is_blocked = likeliest(probabilities) == Label.ENTAILMENT or any(
            gap.rival for gap in self._alignment.gaps
        )
        refused = frozenset(quote.words for quote in self._narrow.quotes)
        is_against = likeliest(probabilities) == Label.CONTRADICTION and not self._alignment.has_coined_words
        note = self._alignment.fault if is_blocked else None
        return Reading(coverage=coverage, note=note, refused=refused, leans_against=is_against)

    def _stands(self, probabilities: Floats) -> bool:
        label, alignment = likeliest(probabilities), self._alignment
        if label == Label.NEUTRAL:
            return False
        is_sure = self._is_lenient or probabilities.max() >= _SURE
        is_sure &= not self._goal.question or probabilities[1] <= _MOST_DOUBT[label]
        is_outright = self._is_denial and self._narrow.coverage(self._goal.text) == 1
        if not is_sure and not (label == Label.CONTRADICTION and is_outright):
            return False
        if label == Label.ENTAILMENT:
            return not alignment.fault
        # The model takes any other value for a denial, though a thing can have several.
        if self._goal.question and not alignment.has_coined_words and not alignment.lacks_year:
            return self._has_subject or not self._is_denial
        return not alignment.gaps and (self._is_denial or alignment.has_rival_amount)


def _from_shelves(jobs: Sequence[tuple[ReadingGoal, Shelf]], library: Library) -> list[Reading]:
    nearest = library.nearest([(shelf, goal.query) for goal, shelf in jobs])
    attempts = [
        [
            _Attempt(goal, one)
            for one in worth_reading(found, _PASSAGES, _BEHIND_THE_BEST if goal.question else _MAY_DISAGREE)
        ]
        for (goal, _), found in zip(jobs, nearest, strict=True)
    ]
    pairs = {one: one.pairs() for own in attempts for one in own}
    judged = by_value(judge_of(library.models.verify), [pair for own in pairs.values() for pair in own])
    rows = (one.probabilities for one in judged)
    return [_joined([one.reading([next(rows) for _ in pairs[one]]) for one in own]) for own in attempts]


def _joined(readings: Sequence[Reading]) -> Reading:
    """That which has most of its words. Where another says the opposite as fully, neither does."""
    settled = [one for one in readings if one.label != Label.NEUTRAL]
    if not settled:
        note = next((one.note for one in readings if one.note), None)
        refused = frozenset[str]().union(*(one.refused for one in readings))
        return Reading(
            note=note, refused=refused, leans_against=any(one.leans_against for one in readings[:1])
        )
    best = max(settled, key=lambda one: one.coverage)
    rivals = [one for one in settled if one.label != best.label and one.coverage == best.coverage]
    if not rivals:
        return best
    quotes = (
        f'"{one.evidence[-1].quote}" [{cited_place(one.evidence[-1].to_dict())}]' for one in (best, rivals[0])
    )
    return Reading(coverage=best.coverage, note=f"these disagree: {'; '.join(quotes)}", is_conflict=True)
