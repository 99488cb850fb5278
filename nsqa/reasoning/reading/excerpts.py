"""What a model is given of a passage: some of its sentences, under its headings and lead-in."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

from nsqa.documents.structure.phrases import is_question
from nsqa.language.words import content_words
from nsqa.reasoning.sentences import POINTS_BACK, QUALIFIES, RETORT
from nsqa.records import Passage, PassageSentence, Span, overlap

_LEANS = re.compile(r"\b(?:s?he|him|his|her|they|them|their|it|its|there|this|these)\b|^The [a-z]")
_CORRECTS = re.compile(r"(?:Actually|In fact|Correction|Update|Edit|Sorry|Scratch that)[,:.]")
_MOST_QUOTES = 3  # besides antecedents
_WIDE_WORDS = 100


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
    def is_question(self) -> bool:
        """Then it asserts nothing, though it may lead to what does."""
        return not self.passage.columns and is_question(self.words)


def _wording(text: str) -> list[str]:
    return (text[:1].lower() + text[1:]).replace("’", "'").rstrip(". ").split()


def quotes_of(passage: Passage) -> tuple[Quote, ...]:
    if passage.columns:
        return (Quote(passage, PassageSentence((0, len(passage.text)), passage.source.line, passage.body)),)
    return tuple(Quote(passage, sentence) for sentence in passage.sentences)


@dataclass(frozen=True)
class Excerpt:
    passage: Passage
    quotes: tuple[Quote, ...]
    """In the order of the source. The first may come from the passage before."""

    @classmethod
    def of(cls, passage: Passage, before: Callable[[Passage], Passage | None] = lambda _: None) -> "Excerpt":
        """All of it, after the end of the passage `before` it if it goes on from there."""
        quotes = quotes_of(passage)
        if not passage.columns and POINTS_BACK.match(passage.text) and (last := before(passage)):
            is_alike = (last.source.section, last.stance) == (passage.source.section, passage.stance)
            if is_alike and last.lead_in == passage.lead_in and not last.columns:
                quotes = (*quotes_of(last)[-1:], *quotes)
        return cls(passage, quotes)

    @property
    def lead_in(self) -> tuple[str, ...]:
        """Without the part that a completed item already says."""
        return self.passage.lead_in[: -1 if any(one.completed for one in self.passage.sentences) else None]

    @cached_property
    def setting(self) -> str:
        """Its headings and lead-in."""
        return "".join(f"{one} " for one in (*(f"{one}:" for one in self.passage.headings), *self.lead_in))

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
        unsaid = wanted - set(content_words(self.setting))
        return max(
            range(len(self.quotes)),
            key=lambda at: (
                not self.quotes[at].is_question,
                len(unsaid & self._terms[at]),
                len(wanted & self._terms[at]),
            ),
        )

    def coverage(self, statement: str) -> float:
        """The share of the statement's words that it has."""
        wanted = set(content_words(statement))
        return len(wanted.intersection(content_words(self.text))) / max(len(wanted), 1)

    def says(self, at: int, statement: str) -> bool:
        """Whether that quote is the statement, word for word, with nothing near that may take it back."""
        near = [*self.passage.headings, *(one.text for one in self.quotes[max(at - 1, 0) : at])]
        is_doubted = self.lead_in or any(map(QUALIFIES.search, near)) or self._is_retort(at + 1)
        return _wording(self.quotes[at].text) == _wording(statement) and not is_doubted

    def _is_retort(self, at: int) -> bool:
        """As "Not true." is, or "Actually, it was June."."""
        text = self.quotes[at].text if at < len(self.quotes) else ""
        is_reply = len(text) < RETORT and (POINTS_BACK.match(text) or len(text.split()) <= 3)
        return bool(_CORRECTS.match(text) or (is_reply and QUALIFIES.search(text)))

    def only(self, *chosen: int) -> "Excerpt":
        return replace(self, quotes=tuple(self.quotes[at] for at in sorted(chosen)))

    def narrow(self, statement: str, anchors: Iterable[int] = (), least: int = 2) -> "Excerpt":
        """The quotes `anchors`, or the nearest; and those that add a name, or `least` missing words."""
        chosen = set(anchors) or {self.nearest(statement)}
        names = set(content_words(" ".join(one for one in statement.split()[1:] if not one.islower())))
        missing = set(content_words(statement)) - set(content_words(self.setting))
        first = min(chosen)
        while len(chosen) < _MOST_QUOTES:
            missing = missing.difference(*(self._terms[at] for at in chosen))
            gains = [len(missing & terms) + len(missing & terms & names) for terms in self._terms]
            gains = [
                gain * (at == first - 1 or not self.quotes[at].is_question) for at, gain in enumerate(gains)
            ]
            best = max(range(len(gains)), key=lambda at: (gains[at], at < first, -abs(at - first)))
            if gains[best] < least:
                break
            chosen.add(best)
        if first and missing and _LEANS.search(self.quotes[first].text):
            chosen.add(first - 1)
        return self._with(chosen)

    def wide(self, statement: str) -> "Excerpt":
        """The narrow excerpt, filled up with the other quotes that bear most on the statement."""
        wanted, narrow = set(content_words(statement)), self.narrow(statement).quotes
        chosen = {at for at, quote in enumerate(self.quotes) if quote in narrow}
        for at in sorted(range(len(self.quotes)), key=lambda at: -len(wanted & self._terms[at])):
            if sum(len(self.quotes[one].text.split()) for one in {*chosen, at}) <= _WIDE_WORDS:
                chosen.add(at)
        return self._with(chosen)

    def _with(self, chosen: set[int]) -> "Excerpt":
        """A quote that opens by pointing back brings the one before it, and any brings its retort."""
        antecedents = {at - 1 for at in chosen if at and POINTS_BACK.match(self.quotes[at].text)}
        return self.only(*chosen | antecedents | {at + 1 for at in chosen if self._is_retort(at + 1)})

    @cached_property
    def _terms(self) -> list[frozenset[str]]:
        return [frozenset(content_words(quote.text)) for quote in self.quotes]
