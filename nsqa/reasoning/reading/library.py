"""The passages that bear on a question or a statement: retrieved, then reranked."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nsqa.kb.index.passages import PassageFinder
from nsqa.models.reading import PassageModels
from nsqa.parsing import Parser
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.excerpts import Excerpt
from nsqa.reasoning.reading.selection import Placed, Selected, Selection, select
from nsqa.reasoning.reading.shelves import BaseShelf, Shelf, text_shelf
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import Judge, Pairs
from nsqa.reasoning.thresholds import CLEAR_COVERAGE, LEAST_RELEVANCE
from nsqa.records import Evidence, Fact
from nsqa.runtime.batch_cache import BatchCache

_ROUNDS = (2, 5, 10)  # how many passages have been reranked after each; a clear winner ends the search
_CLEAR = 4.0  # the reranker's logit. These were chosen on the scoreboard's working samples.
UNRELATED = -11.0  # about the least that it gives
SHOWN = 3
_KEPT = 4096  # readings, and the reranker's scores

Search = tuple[Shelf, str]


class Found(NamedTuple):
    shelf: Shelf
    excerpt: Excerpt
    relevance: float
    lead: float = 0.0
    """Over the best of the other passages."""


def _ranked(found: Sequence[Found]) -> list[Found]:
    ranked = sorted(found, key=lambda one: -one.relevance)
    first, second, *_ = *(one.relevance for one in ranked), UNRELATED, UNRELATED
    return [one._replace(lead=one.relevance - (first if at else second)) for at, one in enumerate(ranked)]


def worth_reading(found: Sequence[Found]) -> list[Found]:
    """The asserted passages that are on the subject."""
    return [
        one
        for one in found
        if one.excerpt.is_asserted and (one.shelf.is_given or one.relevance >= LEAST_RELEVANCE)
    ]


class Library:
    """For one batch of questions or claims. No result depends on what was asked before."""

    def __init__(
        self, models: PassageModels, base: PassageFinder | None, judge: Judge, parser: Parser
    ) -> None:
        """`judge` is the verifier, with the rules."""
        self._judge, self.parser = judge, parser
        self._judged: BatchCache[tuple[str, str], Derivation] = BatchCache(_KEPT)
        self._retrieved: dict[Search, list[Excerpt]] = {}
        self.models, self._base = models, BaseShelf(base) if base and len(base) else None
        self._scored: BatchCache[tuple[str, str], float] = BatchCache(_KEPT)
        self._texts: dict[tuple[str, bool], Shelf] = {}

    def judge(self, pairs: Pairs) -> list[Derivation]:
        found = self._judged.get(pairs, self._judge)
        return [found[pair] for pair in pairs]

    def shelves(self, context: str = "", setting: str = "") -> list[Shelf]:
        """In the order in which they are tried. `setting` is what a question says besides asking."""
        for text, is_given in ((context, True), (setting, False)):
            if text and (text, is_given) not in self._texts:
                self._texts[text, is_given] = text_shelf(text, is_given=is_given)
        shelves = self._texts.get((context, True)), self._base, self._texts.get((setting, False))
        return [one for one in shelves if one is not None]

    def shelves_for(self, statement: Statement) -> list[Shelf]:
        shelves = self.shelves(statement.context, statement.given) if statement.by_reading else []
        return shelves[:1] if statement.is_premise else shelves

    def selected(self, jobs: Sequence[tuple[Statement, Shelf]]) -> list[Selected | None]:
        """The quotes for each statement. The reranker is asked only where its words leave them in doubt."""
        searches = [(shelf, one.query) for one, shelf in jobs]
        retrieved = [[one for one in own if one.is_asserted] for own in self.retrieve(searches)]
        found, unclear = list[Selected | None](), []
        for n, ((one, shelf), own) in enumerate(zip(jobs, retrieved, strict=True)):
            found.append(chosen := select(one.asked, own, is_ranked=False) if own else None)
            if chosen and not (shelf.is_given and len(own) == 1):
                is_clear = Selection(chosen.core.chosen[:1]).coverage(one.asked) >= CLEAR_COVERAGE
                unclear += [n] * (not is_clear or bool(one.question))
        for n, ranked in zip(unclear, self.nearest([searches[n] for n in unclear]), strict=True):
            best = [one.excerpt for one in ranked if one.excerpt.is_asserted]
            excerpts = best + [one for one in retrieved[n] if one not in best]
            is_off_subject = best and not worth_reading(ranked)
            found[n] = None if is_off_subject else select(jobs[n][0].asked, excerpts, is_ranked=True)
        return found

    def quoting(self, fact: Fact, statement: str) -> list[Placed]:
        """The sentence or the row of a passage that a tuple was taken from."""
        excerpts = self._base.numbered(fact.passage) if self._base and fact.passage is not None else []
        return [Placed(one.on(statement), one.nearest(fact.sentence)) for one in excerpts]

    def retrieve(self, searches: Sequence[Search]) -> list[list[Excerpt]]:
        queries = defaultdict(list)
        for shelf, query in dict.fromkeys(one for one in searches if one not in self._retrieved):
            queries[shelf].append(query)
        for shelf, own in queries.items():
            self._retrieved |= zip(
                ((shelf, query) for query in own), shelf.search(own, _ROUNDS[-1]), strict=True
            )
        return [self._retrieved[search] for search in searches]

    def nearest(self, searches: Sequence[Search], *, is_thorough: bool = False) -> list[list[Found]]:
        """For each, the passages that were reranked, best first."""
        found = {search: list[Found]() for search in searches}
        retrieved = dict(zip(found, self.retrieve(list(found)), strict=True))
        for depth in _ROUNDS:
            jobs = [
                (search, excerpt)
                for search, own in found.items()
                if (is_thorough and depth < _ROUNDS[-1]) or all(one.relevance < _CLEAR for one in own)
                for excerpt in retrieved[search][len(own) : depth]
            ]
            pairs = [(query, excerpt.text) for (_, query), excerpt in jobs]
            scores = self._scored.get(pairs, self.models.relevance)
            for (search, excerpt), pair in zip(jobs, pairs, strict=True):
                found[search].append(Found(search[0], excerpt, scores[pair]))
        return [_ranked(found[search]) for search in searches]

    def shown(self, queries: Sequence[tuple[str, str]]) -> list[tuple[Evidence, ...]]:
        """For each (context, query) that nothing settles, the nearest sentence of the nearest passages."""
        searches = [[(shelf, query) for shelf in self.shelves(context)] for context, query in queries]
        found = iter(self.nearest([one for own in searches for one in own], is_thorough=True))
        shown = []
        for (_, query), own in zip(queries, searches, strict=True):
            best = _ranked([one for _ in own for one in next(found)])
            cited = (
                one.shelf.cited(
                    one.excerpt.only(one.excerpt.nearest(query)), 1 / (1 + np.exp(-one.relevance))
                )[0]
                for one in best[:SHOWN]
            )
            shown.append(tuple(cited))
        return shown
