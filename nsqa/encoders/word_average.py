"""A sentence as the average of its word vectors, whitened, with frequent words weighing less."""

import re
from collections.abc import Callable, Sequence
from functools import cached_property, lru_cache
from pathlib import Path

import numpy as np

from nsqa.encoders.word_vectors import UNKNOWN, Vectors, WordVectors, file_vectors, signature, spacy_vectors

_WORD = re.compile(r"[^\W_]+")
# By Zipf's law, the smooth inverse frequency a / (a + frequency) is rank / (rank + constant).
_HALF_WEIGHT_RANK = 200
_WHITENING_WORDS = 20_000


class WordAverage:
    """Over spaCy's vectors, or those of a GloVe or word2vec `file`."""

    NAME = "word-average"

    def __init__(self, file: Path | None = None) -> None:
        self._file = file.resolve() if file else None
        self.name = str(self._file or self.NAME)

    @cached_property
    def _source(self) -> tuple[WordVectors, str]:
        return file_vectors(self._file) if self._file else (spacy_vectors(), "en_core_web_lg-3.8.0")

    @property
    def fingerprint(self) -> str:
        return f"{self.NAME}/2/{self._source[1]}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = self._source[0]
        weighted = _weighting(vectors)
        encoded = np.zeros((len(texts), vectors.table.shape[1]), dtype=np.float32)
        for total, text in zip(encoded, texts, strict=True):
            for word in _WORD.findall(text.casefold()):
                total += weighted(word)
        lengths = np.linalg.norm(encoded, axis=1, keepdims=True)
        np.divide(encoded, lengths, out=encoded, where=lengths > 0)
        return encoded


@lru_cache(maxsize=2)
def _weighting(vectors: WordVectors) -> Callable[[str], Vectors]:
    mean, whitening = _whitening(vectors)

    @lru_cache(maxsize=1 << 13)
    def weighted(word: str) -> Vectors:
        row, rank = vectors.find(word)
        if row == UNKNOWN:
            return signature(word, len(mean))
        whitened: Vectors = (vectors.table[row] - mean) @ whitening
        return whitened * np.float32(rank / (rank + _HALF_WEIGHT_RANK))

    return weighted


def _whitening(vectors: WordVectors) -> tuple[Vectors, Vectors]:
    """The shift and the matrix that give the words of running text mean 0 and variance 1 in all directions.

    Without them a few directions that all words share decide every cosine.
    """
    sample, ranks = vectors.most_frequent(_WHITENING_WORDS)
    shares = 1 / (ranks + _HALF_WEIGHT_RANK)  # a word's frequency times its weight
    shares /= shares.sum()
    mean = shares @ sample
    spread = (sample - mean) * np.sqrt(shares)[:, None]
    variances, axes = np.linalg.eigh((spread.T @ spread).astype(np.float64))
    variances = np.maximum(variances, variances.mean() / 100 + 1e-12)  # a small table has flat directions
    # Rotating back makes the matrix unique: the signs of the axes differ from machine to machine.
    return mean.astype(np.float32), (axes / np.sqrt(variances) @ axes.T).astype(np.float32)
