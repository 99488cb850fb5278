"""BM25 over content words. bm25s computes the weights; they are stored as plain posting lists.

For term `i` of terms.json, `postings[starts[i]:starts[i + 1]]` are the ids that hold it, and the same slice
of `weights` are their BM25 weights.
"""

import json
from collections.abc import Iterable, Sequence
from functools import reduce
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from nsqa.language.words import content_words
from nsqa.runtime.arrays import save_array

TERMS, STARTS, POSTINGS, WEIGHTS = FILES = ("terms.json", "starts.npy", "postings.npy", "weights.npy")

K1, B = 1.2, 1.0  # chosen on EntailmentBank train
_MERGED_WHOLE = 100_000  # postings; fewer are not worth pruning
_SEEDS = 2000
_ROUNDING = 1e-4


def write_lexical(texts: Iterable[tuple[int, str]], revision: Path, prefix: str = "", b: float = B) -> None:
    from bm25s import BM25  # imports any scipy, which searching does not need

    terms: dict[str, int] = {}
    ids, documents = [], []
    for fact, text in texts:
        ids.append(fact)
        documents.append([terms.setdefault(word, len(terms)) for word in content_words(text)])
    matrix: dict[str, Any] = {
        "indptr": np.zeros(1),
        "indices": np.zeros(0, dtype=np.intp),
        "data": np.zeros(0),
    }
    if terms:
        model = BM25(k1=K1, b=b, method="lucene", csc_backend="auto")
        model.index((documents, terms), create_empty_token=False, show_progress=False)
        matrix = model.scores  # a column for each term
    (revision / (prefix + TERMS)).write_text(json.dumps(list(terms)), encoding="ascii")
    save_array(revision / (prefix + STARTS), matrix["indptr"].astype("<i8"))
    save_array(revision / (prefix + POSTINGS), np.array(ids, dtype="<u4")[matrix["indices"]])
    save_array(revision / (prefix + WEIGHTS), matrix["data"].astype("<f4"))


class Postings(NamedTuple):
    """Fact ids in ascending order, with their BM25 scores."""

    facts: NDArray[np.uint32]
    scores: NDArray[np.float32]

    def best(self, k: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """Of equals, the oldest first."""
        facts, scores = self
        if len(scores) > k:
            contenders = scores >= np.partition(scores, -k)[-k]
            facts, scores = facts[contenders], scores[contenders]
        best = np.argsort(-scores, kind="stable")[:k]
        return facts[best].astype(np.int64), scores[best]

    def joined(self, other: "Postings") -> "Postings":
        """The facts that are in both, with the sum of their scores."""
        few, many = sorted((self, other), key=lambda postings: len(postings.facts))
        theirs = many.of(few.facts)  # a BM25 weight is never 0
        return Postings(few.facts[theirs > 0], (few.scores + theirs)[theirs > 0])

    def of(self, facts: NDArray[np.uint32]) -> NDArray[np.float32]:
        """The score of each of those facts; 0 for one that is not here."""
        places = self.facts.searchsorted(facts).clip(max=len(self.facts) - 1)
        return np.where(self.facts[places] == facts, self.scores[places], np.float32(0))

    def at_least(self, score: float) -> "Postings":
        kept = np.flatnonzero(self.scores >= score)
        return Postings(self.facts[kept], self.scores[kept])


class LexicalIndex:
    def __init__(self, revision: Path, prefix: str = "") -> None:
        terms, *arrays = (revision / (prefix + name) for name in FILES)
        self._terms = {term: column for column, term in enumerate(json.loads(terms.read_bytes()))}
        self._starts, self._postings, self._weights = (
            np.asarray(np.load(file, mmap_mode="r")) for file in arrays
        )

    def search(self, text: str, k: int) -> tuple[NDArray[np.int64], NDArray[np.float32]]:
        """The ids and scores of the best facts that share a word with `text`."""
        lists = self._lists(content_words(text))
        is_long = len(lists) > 1 and sum(len(one.facts) for one in lists) > _MERGED_WHOLE
        return (_contenders(lists, k) if is_long else _merged(lists)).best(k)

    def frequency(self, term: str) -> int:
        """How many facts hold the term."""
        column = self._terms.get(term)
        return 0 if column is None else int(self._starts[column + 1] - self._starts[column])

    def matching(self, terms: Iterable[str]) -> Postings:
        """The facts that hold any of the terms."""
        return _merged(self._lists(terms))

    def holding(self, terms: Iterable[str]) -> NDArray[np.uint32]:
        """The ids of those that hold all the terms."""
        wanted = set(terms)
        lists = sorted(self._lists(wanted), key=lambda one: len(one.facts))
        return (reduce(Postings.joined, lists) if lists and len(lists) == len(wanted) else _merged([])).facts

    def scores(self, text: str, ids: NDArray[np.int64]) -> NDArray[np.float32]:
        """What `search` would give each of those."""
        weights = (one.of(ids.astype(np.uint32)) for one in self._lists(content_words(text)))
        return sum(weights, np.zeros(len(ids), np.float32))

    def _lists(self, terms: Iterable[str]) -> list[Postings]:
        columns = sorted({self._terms[term] for term in terms if term in self._terms})
        spans = (slice(self._starts[column], self._starts[column + 1]) for column in columns)
        return [Postings(self._postings[span], self._weights[span]) for span in spans]


def _merged(lists: Sequence[Postings]) -> Postings:
    """Merging the sorted lists touches only facts that share a word, not a score for every fact."""
    if len(lists) < 2:
        return lists[0] if lists else Postings(np.zeros(0, np.uint32), np.zeros(0, np.float32))
    facts = np.concatenate([one.facts for one in lists])
    order = facts.argsort(kind="stable")
    facts, weights = facts[order], np.concatenate([one.scores for one in lists])[order]
    firsts = np.flatnonzero(np.concatenate([[True], facts[1:] != facts[:-1]]))
    return Postings(facts[firsts], np.add.reduceat(weights, firsts))


def _contenders(lists: Sequence[Postings], k: int) -> Postings:
    """A part of `_merged(lists)` that holds its best `k`, found as in MaxScore (Turtle and Flood, 1995).

    The facts with the rarest words set a score to beat. The commonest words, whose long lists would take
    most of the time, are only looked up if together they cannot reach it.
    """
    rising = sorted(lists, key=lambda one: len(one.facts))
    sizes = np.cumsum([len(one.facts) for one in rising])
    seeds = _merged(rising[: sizes.searchsorted(max(k, _SEEDS)) + 1]).facts[: max(k, _SEEDS) * 4]
    if len(seeds) < k:
        return _merged(lists)
    least = float(np.partition(np.sum([one.of(seeds) for one in lists], axis=0), -k)[-k]) - _ROUNDING
    spared: list[Postings] = []
    while len(rising) > 1 and (ceiling := float(rising[-1].scores.max())) < least:
        spared.append(rising.pop())
        least -= ceiling
    found = _merged(rising).at_least(least)
    for one in reversed(spared):
        least += float(one.scores.max())
        found = Postings(found.facts, found.scores + one.of(found.facts)).at_least(least)
    # Summed again in the order of `_merged`, so that rounding breaks ties in the same way.
    return _merged([Postings(found.facts, one.of(found.facts)).at_least(1e-30) for one in lists])
