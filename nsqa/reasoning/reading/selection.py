"""The quotes, of one passage or several, that are read together against a statement."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, takewhile
from operator import eq
from typing import NamedTuple

from nsqa.language.words import content_words
from nsqa.reasoning.alignment.tokens import name_tokens, runs_of
from nsqa.reasoning.reading.excerpts import Excerpt, Quote, coverage
from nsqa.reasoning.thresholds import CLEAR_COVERAGE, QUOTES, UPDATE_COVERAGE
from nsqa.records import Passage

_AMOUNT = re.compile(
    r"(?!(?:1\d|20)\d\d$)-?[\d.]+|not|no|never"
)  # or a denial; a year is part of the subject


class Placed(NamedTuple):
    """A quote, as the excerpt that holds it and its index there."""

    excerpt: Excerpt
    at: int

    @property
    def quote(self) -> Quote:
        return self.excerpt.quotes[self.at]

    @property
    def file(self) -> str:
        return self.quote.passage.source.file

    @property
    def place(self) -> tuple[str, int, int]:
        return self.file, self.quote.passage.id, self.quote.sentence.span[0]


@dataclass(frozen=True)
class Selection:
    chosen: tuple[Placed, ...]
    """The most telling first."""

    @cached_property
    def excerpts(self) -> list[Excerpt]:
        """In the order of the source."""
        ordered = sorted(self.chosen, key=lambda one: one.place)
        runs = (list(run) for _, run in groupby(ordered, lambda one: one.excerpt.passage))
        return [run[0].excerpt.only(*(one.at for one in run)) for run in runs]

    @cached_property
    def text(self) -> str:
        """A heading or a lead-in is given once for all that stands under it."""
        parts, before = [], list[str]()
        for excerpt in self.excerpts:
            shared = sum(takewhile(bool, map(eq, before, excerpt.openers)))
            if shared == len(excerpt.openers) < len(before):  # back under an outer heading
                shared = max(shared - 1, 0)
            parts += ["Elsewhere:"] * bool(before and not excerpt.openers)
            body, before = excerpt.text.removeprefix(excerpt.setting), excerpt.openers
            parts += [*before[shared:], f"{body}." if body[-1].isalnum() else body]
        return " ".join(parts)

    def coverage(self, statement: str) -> float:
        return coverage(statement, self.text)

    @property
    def in_context(self) -> str:
        """Its text, with the sentence before each quote, which tells what that points to."""
        before = (Placed(excerpt, at - 1) for excerpt, at in self.chosen if at)
        return Selection(tuple(with_context([*self.chosen, *before]))).text

    @property
    def places(self) -> frozenset[tuple[str, int, int]]:
        return frozenset(one.place for one in self.chosen)

    def smaller(self) -> list["Selection"]:
        """Without each of its quotes, the least telling first."""
        rest = (tuple(one for one in self.chosen if one is not left_out) for left_out in self.chosen[::-1])
        return [Selection(own) for own in rest if own]


class Selected(NamedTuple):
    core: Selection
    """The few quotes that hold the statement's words."""
    wide: Selection
    """Those, among the others that bear on it."""
    rival: Selection | None = None
    """A quote of another passage that is as near to the statement as the first, and may disagree with it."""


def select(statement: str, excerpts: Sequence[Excerpt], *, is_ranked: bool) -> Selected:
    """The excerpts come best first. Unless they are ranked by meaning, the best has most of its words."""
    found = _Candidates(statement, [one.on(statement) for one in excerpts], is_ranked)
    core = found.core()
    return Selected(Selection(tuple(core)), Selection(tuple(found.around(core))), found.rival())


class _Candidates:
    def __init__(self, statement: str, excerpts: Sequence[Excerpt], is_ranked: bool) -> None:
        self._ranks = {one.passage.id: at for at, one in enumerate(excerpts)}
        self._is_ranked, self._wanted = is_ranked, frozenset(content_words(statement))
        self._names, self._subject = _names(statement), _first_name(statement)
        self._room = min(QUOTES.words + QUOTES.words_per_word * len(statement.split()), QUOTES.most_words)
        unique = {one.place: one for own in excerpts[::-1] for one in _placed(own)}
        placed = sorted(unique.values(), key=lambda one: (self._rank(one), one.place))
        self._counts = Counter(term for one in placed for term in self._held(one))
        self._lead = max((one for one in placed if not (is_ranked and self._rank(one))), key=self._fit)
        self._all = placed

    def _rank(self, one: Placed) -> int:
        return self._ranks[one.excerpt.passage.id]

    def _held(self, one: Placed) -> frozenset[str]:
        return self._wanted & (one.excerpt.terms[one.at] | one.excerpt.setting_terms)

    def _weight(self, terms: Iterable[str]) -> float:
        """A word counts for less where many of the quotes have it."""
        return sum(self._counts[term] ** -QUOTES.rarity for term in terms)

    def _fit(self, one: Placed) -> float:
        own = len(self._wanted & one.excerpt.terms[one.at])  # which breaks a tie between headings
        return -1e-3 if one.quote.is_question else self._weight(self._held(one)) + 0.01 * own

    def _is_on_subject(self, one: Placed) -> bool:
        """A quote from another file must share a name with the statement or with the first quote."""
        if one.file == self._lead.file or not self._subject:
            return True
        shared = self._names & self._held(one) | _names(one.quote.text) & _names(self._lead.quote.text)
        return any(map(str.isalpha, shared))

    def _may_update(self, one: Placed) -> bool:
        """Whether a quote from another file is on the same matter. Any other only confuses a model."""
        held = self._held(one)
        return (
            bool(self._subject & held) if self._subject else len(held) >= UPDATE_COVERAGE * len(self._wanted)
        )

    def core(self) -> list[Placed]:
        def gain(one: Placed) -> float:
            """A name or a number must be among the quotes, however common it is."""
            return self._weight(more := missing & self._held(one)) + QUOTES.least_gain * len(
                more & self._names
            )

        core, missing = [self._lead], self._wanted - self._held(self._lead)
        while missing and len(core) < QUOTES.most:
            near = [one for one in self._all if gain(one) >= QUOTES.least_gain and self._is_on_subject(one)]
            best = max(
                near,
                key=lambda one: (gain(one), one.excerpt is core[0].excerpt, self._fit(one)),
                default=None,
            )
            if best is None or _size([*core, best]) > QUOTES.most_words:
                break
            core.append(best)
            missing -= self._held(best)
        return core

    def around(self, core: Sequence[Placed]) -> list[Placed]:
        """With the quotes that bear most on the statement. The other rows of a table only confuse a model."""
        lead, tables = self._lead.excerpt.passage, {one.excerpt.passage.columns[:1] for one in core} - {()}

        def bearing(one: Placed) -> float:
            ours = one.excerpt.passage
            is_beside = any(one.excerpt is its.excerpt and abs(one.at - its.at) == 1 for its in core)
            is_near = abs(ours.id - lead.id) <= 1 and ours.headings == lead.headings and not ours.columns
            ties = (
                is_beside + is_near + (ours is lead) + (self._is_ranked and self._rank(one) < QUOTES.passages)
            )
            return self._fit(one) / max(self._fit(self._lead), 1) + QUOTES.tie * ties

        wide, files = with_context(core), {one.file for one in core}
        near = (one for one in self._all if one.file in files or self._may_update(one))
        for one in sorted(near, key=bearing, reverse=True):
            if bearing(one) >= QUOTES.least_bearing and one.excerpt.passage.columns[:1] not in tables:
                more = with_context([*wide, one])
                wide = more if _size(more) <= self._room else wide
        return wide

    def rival(self) -> Selection | None:
        said, lead = {term for term in self._wanted if not _AMOUNT.fullmatch(term)}, self._lead
        least = max(len(said & self._held(lead)), CLEAR_COVERAGE * len(said))
        rivals = (
            Selection((one,))
            for one in self._all
            if len(said & self._held(one)) >= least
            and one.excerpt is not lead.excerpt
            and one.quote.text != lead.quote.text
            and not _is_other_row(one.quote.passage, lead.quote.passage)
            and not (one.quote.is_correction or lead.quote.is_correction)
        )
        return next(rivals, None)


def _is_other_row(one: Passage, other: Passage) -> bool:
    """Of the same table, and with another first cell, so that it tells of something else."""
    is_alike = (one.source.file, one.headings, one.columns) == (
        other.source.file,
        other.headings,
        other.columns,
    )
    return bool(one.columns) and is_alike and one.quote(one.sentences[0]) != other.quote(other.sentences[0])


def _names(text: str) -> set[str]:
    return set(content_words(" ".join(one.text for one in name_tokens(text) if one.is_marked)))


def _first_name(text: str) -> set[str]:
    tokens = name_tokens(text)
    runs = runs_of(tokens, [one.is_marked and one.key[0].isalpha() for one in tokens])
    return set(content_words(" ".join(tokens[at].text for run in runs[:1] for at in run)))


def _placed(excerpt: Excerpt) -> list[Placed]:
    return [Placed(excerpt, at) for at in range(len(excerpt.quotes))]


def _size(chosen: Iterable[Placed]) -> int:
    return sum(len(one.quote.text.split()) for one in chosen)


def with_context(chosen: Sequence[Placed]) -> list[Placed]:
    bound = [Placed(one.excerpt, at) for one in chosen for at in one.excerpt.bound_to(one.at)]
    unique: dict[tuple[str, int, int], Placed] = {}
    for one in (*chosen, *bound):
        unique.setdefault(one.place, one)
    return list(unique.values())
