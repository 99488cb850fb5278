"""Finding passages in one state of a base: by BM25 and by cosine, over their words in context."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from nsqa.encoders import Encoder
from nsqa.encoders.minilm import MiniLM
from nsqa.kb.index import lexical
from nsqa.kb.index.dense import DENSE_FILE, DenseIndex, encode
from nsqa.kb.index.fusion import CANDIDATES, fuse
from nsqa.kb.index.lexical import LexicalIndex
from nsqa.language.words import content_words
from nsqa.records import Passage
from nsqa.records.grids import Grid

if TYPE_CHECKING:
    from nsqa.kb.store.facts import FactStore

PREFIX = "passage-"
FILES = tuple(PREFIX + name for name in (DENSE_FILE, *lexical.FILES))
"""A base with no passage has none of them."""

ENCODER: Encoder = MiniLM()
B = 0.75  # BM25's usual weight for a text's length
_LEXICAL_WEIGHT = 0.03  # of a BM25 score beside a cosine; chosen on the scoreboard's working samples


class FoundPassage(NamedTuple):
    passage: Passage
    lexical: float
    """Its BM25 score; 0 if it shares no word with the query."""
    cosine: float


class PassageFinder:
    """Several threads may use it at once."""

    def __init__(self, store: "FactStore", revision: Path | None) -> None:
        """`revision` is the folder of the index, if there is one."""
        self._store, self._size = store, len(store.passage_ids()) if revision else 0
        self.dense = DenseIndex(revision, PREFIX) if revision else None
        self._lexical = LexicalIndex(revision, PREFIX) if revision else None

    def __len__(self) -> int:
        return self._size

    def search(self, texts: Sequence[str], k: int) -> list[list[FoundPassage]]:
        """For each text, up to `k` passages, best first."""
        if not (self.dense and self._lexical and texts):
            return [[] for _ in texts]
        queries, depth, found = encode(ENCODER, texts), max(k, CANDIDATES), []
        for text, query, (near, _) in zip(texts, queries, self.dense.search(queries, depth), strict=True):
            ids = np.array(fuse(self._lexical.search(text, depth)[0], near, 2 * k), dtype=np.int64)
            scores, cosines = self._lexical.scores(text, ids), self.dense.cosines(query, ids)
            for at in np.flatnonzero(
                np.isnan(cosines)
            ):  # a row of a large table: its share of the words serves
                (row,), words = self._store.passages([int(ids[at])]), set(content_words(text))
                cosines[at] = len(words.intersection(content_words(row.in_context))) / len(words)
            best = np.argsort(-(cosines + _LEXICAL_WEIGHT * scores), kind="stable")[:k].tolist()
            passages = self._store.passages(ids[best].tolist())
            found.append(
                [
                    FoundPassage(one, float(scores[at]), cosines[at])
                    for one, at in zip(passages, best, strict=True)
                ]
            )
        return found

    def holding(self, terms: Iterable[str], limit: int) -> list[Passage]:
        """The first passages, in order of id, that have all these stems. No stem gives no passage."""
        return self._store.passages(self._lexical.holding(terms)[:limit].tolist()) if self._lexical else []

    @cached_property
    def grids(self) -> tuple[Grid, ...]:
        """The tables that the base holds whole."""
        return tuple(self._store.grids()) if self._size else ()

    def numbered(self, number: int) -> Passage | None:
        """The passage of that id. Ids leave a gap between documents, and where words were taken out."""
        return next(iter(self._store.passages([number])), None)
