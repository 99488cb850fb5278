"""The passages that bear on a question or a statement: retrieved, then reranked."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nsqa.kb.index.passages import PassageFinder
from nsqa.models.reading import PassageModels
from nsqa.reasoning.derivation import rounded
from nsqa.reasoning.reading.excerpts import Excerpt
from nsqa.reasoning.reading.shelves import BaseShelf, Shelf, text_shelf
from nsqa.records import Evidence

_ROUNDS = (2, 4, 10)  # how many passages have been reranked after each; a clear winner ends the search
_CLEAR = 4.0  # the reranker's logit. These were chosen on the scoreboard's working samples.
UNRELATED = -11.0  # about the least that it gives
SHOWN = 3

Search = tuple[Shelf, str]


class Found(NamedTuple):
    shelf: Shelf
    excerpt: Excerpt
    relevance: float
    lead: float = 0.0
    """Over the best of the other passages."""

    def cited(self, excerpt: Excerpt, score: float) -> tuple[Evidence, ...]:
        """Each of that excerpt's quotes. The first is read after the lead-in."""
        texts = [quote.text for quote in excerpt.quotes]
        texts[0] = " ".join([*excerpt.lead_in, texts[0]])
        return tuple(self.shelf.cite(*one, rounded(score)) for one in zip(excerpt.quotes, texts, strict=True))


def _ranked(found: Sequence[Found]) -> list[Found]:
    ranked = sorted(found, key=lambda one: -one.relevance)
    first, second, *_ = *(one.relevance for one in ranked), UNRELATED, UNRELATED
    return [one._replace(lead=one.relevance - (first if at else second)) for at, one in enumerate(ranked)]


class Library:
    """For one batch of questions or claims. It remembers its searches."""

    def __init__(self, models: PassageModels, base: PassageFinder | None) -> None:
        self.models, self._base = models, BaseShelf(base) if base and len(base) else None
        self._found: dict[Search, list[Found]] = {}
        self._texts: dict[tuple[str, bool], Shelf] = {}

    def shelves(self, context: str = "", setting: str = "") -> list[Shelf]:
        """In the order in which they are tried. `setting` is what a question says besides asking."""
        for text, is_given in ((context, True), (setting, False)):
            if text and (text, is_given) not in self._texts:
                self._texts[text, is_given] = text_shelf(text, is_given=is_given)
        shelves = self._texts.get((context, True)), self._base, self._texts.get((setting, False))
        return [one for one in shelves if one is not None]

    def nearest(self, searches: Sequence[Search]) -> list[list[Found]]:
        """For each, the passages that were reranked, best first."""
        queries = defaultdict(list)
        for shelf, query in dict.fromkeys(one for one in searches if one not in self._found):
            queries[shelf].append(query)
        retrieved = {
            (shelf, query): excerpts
            for shelf, own in queries.items()
            for query, excerpts in zip(own, shelf.search(own, _ROUNDS[-1]), strict=True)
        }
        found: dict[Search, list[Found]] = {search: [] for search in retrieved}
        for depth in _ROUNDS:
            jobs = [
                (search, excerpt)
                for search, own in found.items()
                if all(one.relevance < _CLEAR for one in own)
                for excerpt in retrieved[search][len(own) : depth]
            ]
            scores = self.models.relevance([(query, excerpt.text) for (_, query), excerpt in jobs])
            for (search, excerpt), score in zip(jobs, scores, strict=True):
                found[search].append(Found(search[0], excerpt, score))
        self._found |= {search: _ranked(own) for search, own in found.items()}
        return [self._found[search] for search in searches]

    def shown(self, queries: Sequence[tuple[str, str]]) -> list[tuple[Evidence, ...]]:
        """For each (context, query) that nothing settles, the nearest sentence of the nearest passages."""
        searches = [[(shelf, query) for shelf in self.shelves(context)] for context, query in queries]
        self.nearest([one for own in searches for one in own])
        shown = []
        for (_, query), own in zip(queries, searches, strict=True):
            best = sorted(
                (one for search in own for one in self._found[search]), key=lambda one: -one.relevance
            )
            cited = (
                one.cited(one.excerpt.only(one.excerpt.nearest(query)), 1 / (1 + np.exp(-one.relevance)))[0]
                for one in best[:SHOWN]
            )
            shown.append(tuple(cited))
        return shown
