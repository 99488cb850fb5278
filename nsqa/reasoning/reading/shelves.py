"""Where passages are looked for: in a base, or in a text that comes with the question."""

import re
from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from heapq import nlargest
from typing import Any

from nsqa.documents import text_document
from nsqa.documents.json_record import record_passages
from nsqa.kb.index.passages import PassageFinder
from nsqa.language.words import content_words
from nsqa.reasoning.derivation import rounded
from nsqa.reasoning.reading.excerpts import Excerpt, Quote, coverage
from nsqa.reasoning.sentences import ENDED_LINE, POINTS_BACK
from nsqa.records import Evidence, Fact, Passage, PassageSentence, Source, Span
from nsqa.records.grids import Grid, grids_of
from nsqa.records.passages import PASSAGE_BREAK

_LONGEST_SENTENCE = 45  # words; in web text, a longer one is mostly several run together


class Shelf(ABC):
    is_given: bool
    """Whether the user chose it for this very question."""

    @abstractmethod
    def search(self, queries: Sequence[str], k: int) -> list[list[Excerpt]]:
        """For each query, up to `k` whole passages, best first."""

    @abstractmethod
    def holding(self, terms: frozenset[str], limit: int) -> list[Excerpt]:
        """The first passages that have all these stems."""

    @abstractmethod
    def numbered(self, number: int) -> list[Excerpt]:
        """The passage of that id, if there is one."""

    @property
    def grids(self) -> tuple[Grid, ...]:
        """The tables that it holds whole."""
        return ()

    @abstractmethod
    def size(self) -> int:
        """How many passages it has."""

    def cited(self, excerpt: Excerpt, score: float) -> tuple[Evidence, ...]:
        """Each of its quotes. The first is read after the lead-in."""
        texts = [quote.text for quote in excerpt.quotes]
        texts[0] = " ".join([*excerpt.lead_in, texts[0]])
        return tuple(self._cite(*one, rounded(score)) for one in zip(excerpt.quotes, texts, strict=True))

    def _cite(self, quote: Quote, text: str, score: float) -> Evidence:
        source = quote.passage.source
        return Evidence(
            text, score, Source(source.file, quote.sentence.line, source.section), quote=quote.words
        )


class BaseShelf(Shelf):
    is_given = False

    def __init__(self, finder: PassageFinder) -> None:
        self._finder = finder

    def search(self, queries: Sequence[str], k: int) -> list[list[Excerpt]]:
        return [self._excerpts(one.passage for one in own) for own in self._finder.search(queries, k)]

    def holding(self, terms: frozenset[str], limit: int) -> list[Excerpt]:
        return self._excerpts(self._finder.holding(terms, limit))

    def numbered(self, number: int) -> list[Excerpt]:
        return self._excerpts(filter(None, [self._finder.numbered(number)]))

    def size(self) -> int:
        return len(self._finder)

    @property
    def grids(self) -> tuple[Grid, ...]:
        return self._finder.grids

    def _excerpts(self, passages: Iterable[Passage]) -> list[Excerpt]:
        return [Excerpt.of(one, self._finder.numbered) for one in passages]


class SentenceShelf(Shelf):
    """The sentences that some stored tuples were taken from, where the base keeps no passage of them."""

    is_given = False

    def __init__(self, facts: Iterable[Fact]) -> None:
        own = (one for one in facts if one.passage is None and not POINTS_BACK.match(one.sentence))
        sources = {one.sentence: one.source for one in own}
        self._excerpts = [  # no two ids are neighbours
            Excerpt.of(Passage(text, source, (PassageSentence((0, len(text)), source.line),), id=3 * n))
            for n, (text, source) in enumerate(sources.items())
            if text and len(text.split()) <= _LONGEST_SENTENCE
        ]

    def search(self, queries: Sequence[str], k: int) -> list[list[Excerpt]]:
        return [nlargest(k, self._excerpts, key=lambda one: coverage(query, one.text)) for query in queries]

    def holding(self, terms: frozenset[str], limit: int) -> list[Excerpt]:
        return [one for one in self._excerpts if terms <= one.terms[0]][:limit]

    def numbered(self, number: int) -> list[Excerpt]:
        return [one for one in self._excerpts if one.passage.id == number]

    def size(self) -> int:
        return len(self._excerpts)


class TextShelf(Shelf):
    """A premise, a context, or the sentences that set a question up. It is searched by BM25 alone."""

    def __init__(self, text: str, *, is_given: bool) -> None:
        self._text, self.is_given = text, is_given
        self._passages: list[Passage] = []
        self._places: dict[int, int | list[Span]] = {}  # where a record's passage starts, or else the lines
        offset = 0
        for number, part in enumerate(text.split(PASSAGE_BREAK)):  # each is a file of its own
            first, lines = self._passages[-1].id + 2 if self._passages else 0, _lines(part, offset)
            records = record_passages(part)
            for one in records or text_document(part).passages:
                self._passages.append(
                    replace(one, id=first + one.id, source=replace(one.source, file=f"{number:07}"))
                )
                self._places[first + one.id] = offset + records[one] if records else lines
            offset += len(part) + len(PASSAGE_BREAK)
        self._numbered = {one.id: one for one in self._passages}
        self._terms = [content_words(Excerpt.of(one).text) for one in self._passages]

    def search(self, queries: Sequence[str], k: int) -> list[list[Excerpt]]:
        if len(self._passages) < 2 or not any(self._terms):
            return [self._excerpts(self._passages[:k])] * len(queries)
        scores = (self._scores(content_words(query)) for query in queries)
        return [
            self._excerpts(self._passages[at] for at in (-row).argsort(stable=True)[:k]) for row in scores
        ]

    def holding(self, terms: frozenset[str], limit: int) -> list[Excerpt]:
        found = [one for one, own in zip(self._passages, self._terms, strict=True) if terms.issubset(own)]
        return self._excerpts(found[:limit])

    def numbered(self, number: int) -> list[Excerpt]:
        return self._excerpts(filter(None, [self._numbered.get(number)]))

    def size(self) -> int:
        return len(self._passages)

    @cached_property
    def grids(self) -> tuple[Grid, ...]:
        return tuple(grids_of(self._passages))

    def _cite(self, quote: Quote, text: str, score: float) -> Evidence:
        """The quote is the text's own characters, line breaks and all. A row is its whole line."""
        if isinstance(place := self._places[quote.passage.id], int):
            span = place + quote.sentence.span[0], place + quote.sentence.span[1]
        else:
            start, end = place[quote.sentence.line - 1]
            found = re.compile(r"\s+".join(map(re.escape, quote.words.split()))).search(self._text, start)
            span = found.span() if found and found.start() < end else (start, end)
        words = self._text[slice(*span)]
        return Evidence(text, score, None, quote=words, span=span if self.is_given else None)

    def _scores(self, terms: Sequence[str]) -> Any:
        return self._index.get_scores_from_ids(self._index.get_tokens_ids(list(terms)))

    def _excerpts(self, passages: Iterable[Passage]) -> list[Excerpt]:
        return [Excerpt.of(one, self._numbered.get) for one in passages]

    @cached_property
    def _index(self) -> Any:
        from bm25s import BM25  # imports any scipy

        index = BM25()
        index.index(list(map(list, self._terms)), show_progress=False)
        return index


def _lines(text: str, offset: int) -> list[Span]:
    return [(offset + line.start(1), offset + line.end(1)) for line in ENDED_LINE.finditer(text)]


@lru_cache(maxsize=8)  # a context often serves a run of questions
def text_shelf(text: str, *, is_given: bool) -> TextShelf:
    return TextShelf(text, is_given=is_given)
