"""What a model is given of a passage: some of its sentences, under its headings and lead-in."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import takewhile
from typing import NamedTuple

from nsqa.documents.structure.phrases import is_question
from nsqa.language.words import content_words
from nsqa.reasoning.reading.updates import overtakes
from nsqa.reasoning.sentences import CHANGES, POINTS_BACK, QUALIFIES, RETORT, is_of_past
from nsqa.records import Passage, PassageSentence, Span, Stance, overlap

_LEANS = re.compile(r"\b(?:s?he|him|his|her|they|them|their|it|its|there|this|these)\b|^The [a-z]")
_CORRECTS = re.compile(
    r"(?:\[[^\]]{1,25}\] )?(?:[\w .]{1,25}: )?\W*"
    r"(?:Actually|In fact|Correction|Erratum|Update|Edit|Sorry|Scratch that|Never mind|P\.?S|"
    r"(?:Just|Only) (?:kidding|joking))"
    r"(?:[,:.]| [\w ()/-]{1,20}:)|"
    r".{0,25}\b(?:that|this)(?:'s| is| was| turned out to be) (?:wrong|false|not true)",
    re.IGNORECASE,
)
_RETORT_REACH = 3  # passages, and sentences
_MOST_QUOTES = 3  # besides antecedents


class Quote(NamedTuple):
    """A sentence of a passage, or a whole row."""

    passage: Passage
    sentence: PassageSentence

    @property
    def words(self) -> str:
        """The source's own."""
        return self.passage.quote(self.sentence)

    @property
    def text(self) -> str:
        """What is read: an item as its lead-in completes it, and a row with its headers."""
        return self.sentence.completed or self.words

    @property
    def is_correction(self) -> bool:
        return bool(_CORRECTS.match(self.text))

    @property
    def is_question(self) -> bool:
        """Then it asserts nothing, though it may lead to what does."""
        return not self.passage.columns and is_question(self.words)


def _is_retort(text: str) -> bool:
    """As "Not true." is, or "Actually, it was June."."""
    is_reply = len(text) < RETORT and (POINTS_BACK.match(text) or len(text.split()) <= 3)
    return bool(_CORRECTS.match(text) or (is_reply and QUALIFIES.search(text)))


def _going_on(following: Sequence[Quote]) -> list[Quote]:
    """The next few, as far as each leans on the one before it."""
    return list(takewhile(lambda one: POINTS_BACK.match(one.text), following[:_RETORT_REACH]))


def coverage(statement: str, text: str) -> float:
    """The share of the statement's words that the text has."""
    wanted = set(content_words(statement))
    return len(wanted.intersection(content_words(text))) / max(len(wanted), 1)


def quotes_of(passage: Passage) -> tuple[Quote, ...]:
    if passage.columns:
        return (Quote(passage, PassageSentence((0, len(passage.text)), passage.source.line, passage.body)),)
    return tuple(Quote(passage, sentence) for sentence in passage.sentences)


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    quotes: tuple[Quote, ...]
    """In the order of the source. The first and the last may come from the passages beside it."""

    @classmethod
    def of(cls, passage: Passage, numbered: Callable[[int], Passage | None] = lambda _: None) -> "Excerpt":
        """All of it, after the sentence that it goes on from, and before one that takes it back.

        `numbered` gives the passage that has an id.
        """
        quotes = quotes_of(passage)
        if not passage.columns and POINTS_BACK.match(quotes[0].words) and (last := numbered(passage.id - 1)):
            is_alike = (last.source.section, last.stance) == (passage.source.section, passage.stance)
            if is_alike and last.lead_in == passage.lead_in and not last.columns:
                quotes = (*quotes_of(last)[-1:], *quotes)
        following = takewhile(bool, map(numbered, range(passage.id + 1, passage.id + 1 + _RETORT_REACH)))
        for at, later in enumerate(following):
            if later and later.source.section == passage.source.section and not later.columns:
                own = quotes_of(later)
                is_update = later.stance is Stance.ASSERTED and any(
                    overtakes(own[0].text, one.text, one.text, is_next=not at and one is quotes[-1])
                    for one in quotes[-_RETORT_REACH:]
                )
                if is_update or own[0].is_correction or (not at and _is_retort(own[0].text)):
                    quotes += (own[0], *_going_on(own[1:]))
        return cls(passage, quotes)

    @property
    def is_asserted(self) -> bool:
        return self.passage.stance == Stance.ASSERTED

    @cached_property
    def lead_in(self) -> tuple[str, ...]:
        """Without the part that a completed item already says."""
        passage, last = self.passage, "".join(self.passage.lead_in[-1:])
        is_said = not (passage.columns or is_question(last)) and any(
            coverage(last, one.completed) > coverage(last, passage.quote(one)) or not content_words(last)
            for one in passage.sentences
            if one.completed
        )
        return passage.lead_in[: -1 if is_said else None]

    @cached_property
    def openers(self) -> list[str]:
        """Its headings and lead-in."""
        return [*(f"{one}:" for one in self.passage.headings), *self.lead_in]

    @cached_property
    def setting(self) -> str:
        return "".join(f"{one} " for one in self.openers)

    @cached_property
    def setting_terms(self) -> frozenset[str]:
        return frozenset(content_words(self.setting))

    @cached_property
    def text(self) -> str:
        return self.setting + " ".join(self._sentences)

    @cached_property
    def _sentences(self) -> list[str]:
        """Lines with no full stop would run together."""
        *earlier, last = (quote.text for quote in self.quotes)
        return [*(f"{one}." if one[-1].isalnum() else one for one in earlier), last]

    def at(self, span: Span) -> list[int]:
        """The quotes that this part of `text` touches."""
        found, start = [], len(self.setting)
        for index, sentence in enumerate(self._sentences):
            if overlap([span], [(start, start + len(sentence))]):
                found.append(index)
            start += len(sentence) + 1
        return found

    def nearest(self, statement: str) -> int:
        """The assertion that has most of the statement's words."""
        wanted = frozenset(content_words(statement))
        unsaid = wanted - self.setting_terms
        return max(
            range(len(self.quotes)),
            key=lambda at: (
                not self.quotes[at].is_question,
                len(unsaid & self.terms[at]),
                len(wanted & self.terms[at]),
            ),
        )

    def is_plain(self, at: int) -> bool:
        """Whether nothing near that quote may take it back."""
        near = [*self.passage.headings, *(one.text for one in self.quotes[max(at - 1, 0) : at])]
        return not (self.lead_in or any(map(QUALIFIES.search, near)) or self._retorts(at))

    def _retorts(self, at: int) -> list[int]:
        """The next quote if it takes that one back, and any later correction; each with how it goes on."""
        starts = (
            n
            for n, one in enumerate(self.quotes[at:], at)
            if one.is_correction or (n == at + 1 and _is_retort(one.text))
        )
        runs = (range(n, n + 1 + len(_going_on(self.quotes[n + 1 :]))) for n in starts)
        return sorted({n for run in runs for n in run} - {at})

    def bound_to(self, at: int) -> list[int]:
        """A quote that opens by pointing back brings the one before it, and any brings its retorts."""
        return [at - 1] * bool(at and POINTS_BACK.match(self.quotes[at].text)) + self._retorts(at)

    def on(self, statement: str) -> "Excerpt":
        """Without its file's name, unless that tells what it is about."""
        is_telling = not set(content_words(self.passage.title)).isdisjoint(content_words(statement))
        return (
            self
            if is_telling or not self.passage.title
            else replace(self, passage=replace(self.passage, title=""))
        )

    def only(self, *chosen: int) -> "Excerpt":
        return replace(self, quotes=tuple(self.quotes[at] for at in sorted(chosen)))

    def doubts(self, read: "Excerpt", asked: str) -> list[int]:
        """The quotes that may take back those that are `read`, or that alone tell of what is `asked`."""
        wanted, last = set(content_words(asked)), self.quotes.index(read.quotes[-1])
        is_unrelated = wanted.isdisjoint(content_words(read.text))
        near = (at for at, terms in enumerate(self.terms) if wanted & terms)
        found = [at for at in near if is_unrelated or (at > last and QUALIFIES.search(self.quotes[at].text))]
        return found[:2] + self.sequel(last, asked)

    def sequel(self, at: int, asked: str) -> list[int]:
        """If the present is `asked` about, the next few quotes that may bring that one up to date.

        Where it tells of the past, the very next may, whatever its words.
        """
        is_past = is_of_past(self.quotes[at].text)
        following = [] if is_of_past(asked) else list(enumerate(self.quotes))[at + 1 : at + _RETORT_REACH]
        return [
            n
            for n, one in following
            if (is_past and n == at + 1) or one.is_correction or CHANGES.search(one.text)
        ]

    def overtaker(self, at: int, statement: str) -> str | None:
        """A later quote after which that one no longer shows the statement."""
        earlier = self.quotes[at].text
        return next(
            (
                one.text
                for n, one in enumerate(self.quotes[at + 1 :])
                if not one.is_question and overtakes(one.text, earlier, statement, is_next=not n)
            ),
            None,
        )

    def narrow(self, statement: str, anchors: Iterable[int] = ()) -> "Excerpt":
        """The quotes `anchors`, or the nearest; and those that add a name, or two missing words."""
        chosen = set(anchors) or {self.nearest(statement)}
        names = set(content_words(" ".join(one for one in statement.split()[1:] if not one.islower())))
        missing = set(content_words(statement)) - self.setting_terms
        first = min(chosen)
        while len(chosen) < _MOST_QUOTES:
            missing = missing.difference(*(self.terms[at] for at in chosen))
            gains = [len(missing & terms) + len(missing & terms & names) for terms in self.terms]
            gains = [
                gain * (at == first - 1 or not self.quotes[at].is_question) for at, gain in enumerate(gains)
            ]
            best = max(range(len(gains)), key=lambda at: (gains[at], at < first, -abs(at - first)))
            if gains[best] < 2:
                break
            chosen.add(best)
        if first and missing and _LEANS.search(self.quotes[first].text):
            chosen.add(first - 1)
        return self.only(*chosen.union(*map(self.bound_to, chosen)))

    @cached_property
    def terms(self) -> list[frozenset[str]]:
        return [frozenset(content_words(quote.text)) for quote in self.quotes]
