"""Finding facts in one state of a base: ranked by a matcher, or as a search for chains needs them."""

import math
from collections.abc import Sequence
from functools import lru_cache
from itertools import islice
from typing import NamedTuple

import numpy as np

from nsqa.encoders import Encoder
from nsqa.errors import InputError
from nsqa.kb.index.dense import encode
from nsqa.kb.index.fusion import fuse
from nsqa.kb.matchers import Matcher
from nsqa.kb.store.revision import Revision
from nsqa.language.words import content_words
from nsqa.records import ClauseType, Fact, Hit, SubFact

_ANCESTORS = 100


class ConceptPath(NamedTuple):
    start: str
    end: str
    relation: str
    terms: frozenset[str]
    """The words of its end."""


class FactFinder:
    def __init__(self, revision: Revision, encoder: Encoder) -> None:
        self.revision, self._encoder = revision, encoder
        self._size = len(revision.store)
        self.matching, self.frequency = revision.lexical.matching, revision.lexical.frequency
        remembered = lru_cache(maxsize=1 << 13)
        self.rarity, self.concepts = remembered(self._rarity), remembered(self._concepts)
        self.above, self.spelled_out = remembered(self._above), remembered(self._spelled_out)

    def nearest(self, texts: Sequence[str], k: int) -> list[list[int]]:
        return [ids.tolist() for ids, _ in self.revision.dense.search(encode(self._encoder, texts), k)]

    def facts(self, ids: Sequence[int]) -> list[Fact]:
        found = self.revision.store.facts(ids)
        return [found[fact] for fact in ids]

    def _rarity(self, term: str) -> float:
        """Inverse document frequency, scaled so that it means the same in a base of any size: 0 to 1."""
        size = self._size + 100  # in a base of three facts, no word is common
        return math.log(size / max(self.frequency(term), 1)) / math.log(size)

    def _concepts(self, text: str) -> list[str]:
        """Those that the text names and that have something above them, rarest first."""
        named = dict.fromkeys(mention.concept for mention in self.revision.taxonomy.mentions(text))
        return sorted(filter(self.above, named), key=lambda name: -sum(map(self.rarity, content_words(name))))

    def _above(self, concept: str) -> list[ConceptPath]:
        return [
            ConceptPath(concept, end, relation, frozenset(content_words(end)))
            for relation in ("is-a", "part-of")
            for end in islice(self.revision.taxonomy.distances(concept, relation), _ANCESTORS)
        ]

    def _spelled_out(self, path: ConceptPath) -> tuple[tuple[Fact, ...], str]:
        """The path's facts, and one sentence for them all."""
        taxonomy = self.revision.taxonomy
        facts = taxonomy.ancestors(path.start, path.relation)[path.end]
        return facts, taxonomy.statement(path.start, path.end, path.relation) if facts[1:] else facts[0].text


def retrieve(revision: Revision, encoder: Encoder, texts: Sequence[str], k: int) -> list[list[Fact]]:
    """For each text, the best `k` facts by BM25 and by cosine together."""
    nearest = revision.dense.search(encode(encoder, texts), k)
    fused = [
        fuse(revision.lexical.search(text, k)[0], ids, k)
        for text, (ids, _) in zip(texts, nearest, strict=True)
    ]
    facts = revision.store.facts(set().union(*fused))
    return [[facts[fact] for fact in ids] for ids in fused]


def rank(sub_facts: Sequence[SubFact], facts: Sequence[Fact], matcher: Matcher, k: int) -> list[Hit]:
    """The `k` facts that best match any of `sub_facts`. Equal scores keep the order of retrieval."""
    if not facts:
        return []
    scores = np.array([matcher.score(sub_fact, facts) for sub_fact in sub_facts], dtype=np.float64)
    if scores.shape[1:] != (len(facts),) or not ((scores >= 0) & (scores <= 1)).all():
        raise InputError(f"the matcher {type(matcher).__name__} must give each fact a score from 0 to 1.")
    best = scores.max(axis=0).round(5)
    order = np.argsort(-best, kind="stable")[:k]
    return [Hit(facts[row], score) for row, score in zip(order.tolist(), best[order].tolist(), strict=True)]


def query_parts(query: str, matcher: Matcher) -> list[SubFact]:
    """A free text as `matcher` needs it. The parser is loaded only if the slots will be read."""
    if not getattr(matcher, "tuple_structure", True):
        return [SubFact(query, query, "", "", False, 1.0, ((0, len(query)),), ClauseType.WHOLE)]
    from nsqa.language.clauses import Decomposer

    return list(next(Decomposer().decompose([query])))
