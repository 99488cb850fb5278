"""A sentence as the weighted average of its word vectors (smooth inverse frequency; Arora et al., 2017)."""

import re
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path

import numpy as np
from xxhash import xxh3_64_intdigest

from nsqa.encoders.word_vectors import UNKNOWN, Vectors, WordVectors, file_vectors, spacy_vectors

_WORD = re.compile(r"[^\W_]+")
# By Zipf's law, the weight a / (a + frequency) is rank / (rank + constant).
_HALF_WEIGHT_RANK = 200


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
        return f"{self.NAME}/1/{self._source[1]}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        vectors = self._source[0]
        encoded = np.zeros((len(texts), vectors.table.shape[1]), dtype=np.float32)
        for total, text in zip(encoded, texts, strict=True):
            for word in _WORD.findall(text.casefold()):
                row, rank = vectors.find(word)
                if row == UNKNOWN:
                    total += _stand_in(word, vectors)
                else:
                    total += rank / (rank + _HALF_WEIGHT_RANK) * vectors.table[row]
        lengths = np.linalg.norm(encoded, axis=1, keepdims=True)
        return np.divide(encoded, lengths, out=encoded, where=lengths > 0)


def _stand_in(word: str, vectors: WordVectors) -> Vectors:
    """Signs drawn from the spelling: an invented name is close to itself and to little else."""
    size = vectors.table.shape[1]
    bits = np.random.PCG64(xxh3_64_intdigest(word.encode())).random_raw(size) & 1
    step = vectors.typical_length / size**0.5
    return np.where(bits, step, -step).astype(np.float32)
