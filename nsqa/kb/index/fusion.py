"""One ranking from BM25's and the vectors'."""

from collections import defaultdict

from nsqa.kb.index.dense import Ids

CANDIDATES = 100
"""The fewest that each index gives, and the fewest facts that a matcher chooses from."""

_RANK_OFFSET, _DENSE_WEIGHT = 10, 0.75  # chosen on EntailmentBank train


def fuse(lexical: Ids, dense: Ids, k: int) -> list[int]:
    """Reciprocal rank fusion."""
    scores: dict[int, float] = defaultdict(float)
    for ids, weight in ((lexical, 1.0), (dense, _DENSE_WEIGHT)):
        for rank, id in enumerate(ids.tolist(), _RANK_OFFSET):
            scores[id] += weight / rank
    return sorted(scores, key=scores.__getitem__, reverse=True)[:k]
