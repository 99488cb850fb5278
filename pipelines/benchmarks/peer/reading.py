"""BM25, then a span reader or an entailment model. Raise `PeerSettings.version` if an answer can change."""

import json
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

import bm25s
import numpy as np
import Stemmer
from tokenizers import Encoding

from pipelines.benchmarks.peer.runtimes import Arrays, Model

_FOR_QUESTION, _FOR_CLAIM = 3, 4  # paragraphs
_PARAGRAPH_WORDS, _OVERLAP_WORDS = 200, 30
_PREMISE_WORDS = 300  # about 400 tokens, which leaves a claim room in the 512 that the model learnt on
_PAIR_TOKENS = 1024  # its positions are relative, so a long response need not be cut
_ANSWER_TOKENS = 30
_STEMMER = Stemmer.Stemmer("english")


def paragraphs(texts: Iterable[tuple[str, str]]) -> list[str]:
    """Of each (heading, text), each after that heading. One that is too long is cut into windows."""
    found = []
    for heading, text in texts:
        for words in filter(None, map(str.split, re.split(r"\n\s*\n", text))):
            starts = range(0, max(len(words) - _OVERLAP_WORDS, 1), _PARAGRAPH_WORDS - _OVERLAP_WORDS)
            found += [heading + " ".join(words[at : at + _PARAGRAPH_WORDS]) for at in starts]
    return found


@dataclass(frozen=True)
class Index:
    texts: Sequence[str]
    bm25: bm25s.BM25

    @classmethod
    def of(cls, texts: Sequence[str]) -> "Index":
        bm25 = bm25s.BM25()
        bm25.index(bm25s.tokenize(texts, stemmer=_STEMMER, show_progress=False), show_progress=False)
        return cls(texts, bm25)

    @classmethod
    def open(cls, folder: Path) -> "Index":
        return cls(json.loads((folder / "texts.json").read_bytes()), bm25s.BM25.load(folder, mmap=True))

    def save(self, folder: Path) -> None:
        self.bm25.save(folder)
        (folder / "texts.json").write_text(json.dumps(self.texts))

    def search(self, query: str, count: int) -> list[str]:
        """The best texts, in the order that they have in the source."""
        words = bm25s.tokenize(query, stemmer=_STEMMER, show_progress=False)
        best, _ = self.bm25.retrieve(words, k=min(count, len(self.texts)), show_progress=False)
        return [self.texts[at] for at in sorted(best[0])]


class Judge:
    def __init__(self, runtime: str, folder: Path) -> None:
        self._model = Model(runtime, folder, _PAIR_TOKENS)

    def __call__(self, claims: Sequence[str], index: Index) -> list[dict[str, float]]:
        """The best paragraphs are read together. Of several premises, the least neutral decides."""
        pairs = [[(one, claim) for one in _premises(index.search(claim, _FOR_CLAIM))] for claim in claims]
        readings = (
            dict(zip(self._model.labels, (np.exp(logits) / np.exp(logits).sum()).tolist(), strict=True))
            for _, [logits] in self._model.read([one for own in pairs for one in own])
        )
        return [min(islice(readings, len(own)), key=lambda one: one["neutral"]) for own in pairs]


def _premises(texts: Iterable[str]) -> list[str]:
    premises: list[str] = []
    for text in texts:
        if premises and len(f"{premises[-1]} {text}".split()) <= _PREMISE_WORDS:
            premises[-1] += f" {text}"
        else:
            premises.append(text)
    return premises


class Reader:
    def __init__(self, runtime: str, folder: Path) -> None:
        self._model = Model(runtime, folder, cut="only_second")

    def __call__(self, questions: Sequence[str], index: Index) -> list[str | None]:
        """The span that beats its own paragraph's "no answer" by the most, if any does."""
        pairs = [[(one, text) for text in index.search(one, _FOR_QUESTION)] for one in questions]
        flat = [one for own in pairs for one in own]
        spans = (
            _best_span(text, *read) for (_, text), read in zip(flat, self._model.read(flat), strict=True)
        )
        best = (max(islice(spans, len(own)), key=lambda one: one[0]) for own in pairs)
        return [span if margin > 0 else None for margin, span in best]


def _best_span(text: str, tokens: Encoding, logits: Arrays) -> tuple[float, str]:
    starts, ends = (one[: len(tokens)] for one in logits)
    scores = starts[:, None] + ends[None, :]
    inside = np.array([part == 1 for part in tokens.sequence_ids])
    allowed = np.tril(np.triu(inside[:, None] & inside[None, :]), _ANSWER_TOKENS - 1)
    margins = np.where(allowed, scores - scores[0, 0], -np.inf)
    start, end = divmod(int(margins.argmax()), len(inside))
    return float(margins.max()), text[tokens.offsets[start][0] : tokens.offsets[end][1]].strip()
