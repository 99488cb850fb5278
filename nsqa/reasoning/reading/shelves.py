"""Where passages are looked for: in a base, or in a text that comes with the question."""

import re
from collections.abc import Iterable, Sequence
from functools import cached_property, lru_cache
from typing import Any, Protocol

from nsqa.documents import text_document
from nsqa.kb.index.passages import PassageFinder
from nsqa.language.words import content_words
from nsqa.reasoning.reading.excerpts import Excerpt, Quote
from nsqa.records import Evidence, Passage, Source


class Shelf(Protocol):
    is_given: bool
    """Whether the user chose it for this very question."""

    def search(self, queries: Sequence[str], k: int) -> list[list[Excerpt]]:
        """For each query, up to `k` whole passages, best first."""

    def holding(self, terms: frozenset[str], limit: int) -> list[Excerpt]:
        """The first passages that have all these stems."""

    def cite(self, quote: Quote, text: str, score: float) -> Evidence: ...


class BaseShelf:
    is_given = False

    def __init__(self, finder: PassageFinder) -> None:
        self._finder = finder

    def search(self, queries: Sequence[str], k: int) -> list[list[Excerpt]]:
        return [self._excerpts(one.passage for one in own) for own in self._finder.search(queries, k)]

    def holding(self, terms: frozenset[str], limit: int) -> list[Excerpt]:
        return self._excerpts(self._finder.holding(terms, limit))

    def cite(self, quote: Quote, text: str, score: float) -> Evidence:
        source = quote.passage.source
        return Evidence(
            text, score, Source(source.file, quote.sentence.line, source.section), quote=quote.words
        )

    def _excerpts(self, passages: Iterable[Passage]) -> list[Excerpt]:
        return [Excerpt.of(one, self._finder.before) for one in passages]


class TextShelf:
    """A context, or the sentences that set a question up. It is searched by BM25 alone."""

    def __init__(self, text: str, *, is_given: bool) -> None:
        self._text, self.is_given = text, is_given
        self._passages = text_document(text).passages
        self._terms = [content_words(one.in_context) for one in self._passages]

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

    def cite(self, quote: Quote, text: str, score: float) -> Evidence:
        """The quote is the text's own characters, line breaks and all. A row is its whole line."""
        start, end = self._lines[quote.sentence.line - 1]
        found = re.compile(r"\s+".join(map(re.escape, quote.words.split()))).search(self._text, start)
        span = found.span() if found and found.start() < end else (start, end)
        words = self._text[slice(*span)]
        return Evidence(text, score, None, quote=words, span=span if self.is_given else None)

    def _scores(self, terms: Sequence[str]) -> Any:
        return self._index.get_scores_from_ids(self._index.get_tokens_ids(list(terms)))

    def _excerpts(self, passages: Iterable[Passage]) -> list[Excerpt]:
        return [
            Excerpt.of(one, lambda own: self._passages[own.id - 1] if own.id else None) for one in passages
        ]

    @cached_property
    def _lines(self) -> list[tuple[int, int]]:
        return [line.span(1) for line in re.finditer(r"([^\r\n]*)(?:\r\n?|\n|\Z)", self._text)]

    @cached_property
    def _index(self) -> Any:
        from bm25s import BM25  # imports scipy

        index = BM25()
        index.index(list(map(list, self._terms)), show_progress=False)
        return index


@lru_cache(maxsize=8)  # a context often serves a run of questions
def text_shelf(text: str, *, is_given: bool) -> TextShelf:
    return TextShelf(text, is_given=is_given)
