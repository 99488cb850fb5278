"""Concatenated power means of word vectors (Rücklé et al., 2018), and their simplest case, the average."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import reduce

import numpy as np

from nsqa.encoders.vocabulary import split_words
from nsqa.encoders.word_vectors import Vectors, WordVectors, glove_vectors, spacy_vectors, unit_length


def power_mean(vectors: Vectors, power: float) -> Vectors:
    """((x1^p + ... + xn^p) / n)^(1/p) in each dimension, for odd p; at infinity the extreme."""
    if math.isinf(power):
        return np.asarray(vectors.max(0) if power > 0 else vectors.min(0))
    mean = reduce(np.multiply, [vectors] * int(power)).mean(0)  # far quicker than `**`
    return np.asarray(np.sign(mean) * np.abs(mean) ** (1 / power))


@dataclass(frozen=True)
class PowerMeans:
    name: str
    tables: tuple[Callable[[], WordVectors], ...]
    powers: tuple[float, ...]

    @property
    def fingerprint(self) -> str:
        return f"{self.name}/1"

    def encode(self, texts: Sequence[str]) -> Vectors:
        """Each table's part has the same length, whatever the scale of its vectors."""
        sentences, parts = list(map(split_words, texts)), []
        for table in (load() for load in self.tables):
            part = np.zeros((len(texts), len(self.powers) * table.table.shape[1]), np.float32)
            for row, words in zip(part, sentences, strict=True):
                if words:
                    vectors = table.embed(words)
                    row[:] = np.concatenate([power_mean(vectors, power) for power in self.powers])
            parts.append(unit_length(part))
        return unit_length(np.hstack(parts))


GLOVE_AVERAGE = PowerMeans("glove-average", (glove_vectors,), (1,))
POWER_MEANS = PowerMeans("power-means", (glove_vectors, spacy_vectors), (1, -math.inf, math.inf, 3))
