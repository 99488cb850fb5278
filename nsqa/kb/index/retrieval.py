"""Candidates from both indexes, fused, and then ranked by a matcher."""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from nsqa.encoders import Encoder
from nsqa.errors import InputError
from nsqa.kb.index.dense import Ids, encode
from nsqa.kb.matchers import Matcher
from nsqa.kb.store.revision import Revision
from nsqa.records import ClauseType, Fact, Hit, SubFact

CANDIDATES = 100
"""The fewest facts that a matcher chooses from."""

_RANK_OFFSET, _DENSE_WEIGHT = 10, 0.75  # chosen on EntailmentBank train


def fuse(lexical: Ids, dense: Ids, k: int) -> list[int]:
    """Reciprocal rank fusion."""
    scores: dict[int, float] = defaultdict(float)
    for ids, weight in ((lexical, 1.0), (dense, _DENSE_WEIGHT)):
        for rank, fact in enumerate(ids.tolist(), _RANK_OFFSET):
            scores[fact] += weight / rank
    return sorted(scores, key=scores.__getitem__, reverse=True)[:k]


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
