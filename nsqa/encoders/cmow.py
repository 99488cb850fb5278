"""CMOW: a sentence is the product of its words' matrices (Mai, Galke and Scherp, 2019)."""

import math
from collections.abc import Sequence
from functools import cached_property
from typing import Literal

import torch
from pydantic import NonNegativeInt, PositiveFloat, PositiveInt
from torch import Tensor, nn
from torch.nn.functional import embedding

from nsqa.encoders.network import VocabularyNetwork, padded, used_rows
from nsqa.encoders.vocabulary import PADDING, Vocabulary
from nsqa.formats.settings import Settings

Initialisation = Literal["identity", "normal", "glorot"]

_LARGEST_ENTRY = 1e6
_SAFE_LEVELS = 2  # a product of a dozen words cannot overflow


class MatrixSettings(Settings):
    matrix_size: PositiveInt = 28
    initialisation: Initialisation = "identity"
    noise: PositiveFloat = 0.01
    """The spread around the identity. At the paper's 0.1, a small corpus cannot train the noise away."""
    cached_ngrams: NonNegativeInt = 4000


class CmowSettings(MatrixSettings):
    kind: Literal["cmow"] = "cmow"


class CMOW(VocabularyNetwork):
    def __init__(self, settings: MatrixSettings, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self._side, self.size = settings.matrix_size, settings.matrix_size**2
        matrices = initial_matrices(len(vocabulary), self._side, settings.initialisation, settings.noise)
        matrices[PADDING] = torch.eye(self._side)
        self.table = nn.Parameter(matrices.flatten(1))
        self._ngram_rows = {ngram: row for row, ngram in enumerate(vocabulary.ngrams, len(vocabulary))}

    def compose(self, words: Tensor) -> Tensor:
        return self._product(embedding(*used_rows(self.table, words)))

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """Once training is over, a frequent n-gram is one factor, which was multiplied beforehand."""
        if self.training or not self._ngram_rows:
            return super().forward(rows)
        factors = padded([self.factors(words) for words in rows], self.device)
        return self._product(embedding(factors, self._with_ngrams))

    def factors(self, words: Sequence[int]) -> list[int]:
        """From the left, the longest cached n-gram or else the word."""
        found, place, cached = [], 0, self._ngram_rows
        while place < len(words):
            ngram = tuple(words[place : place + 3])
            ngram = ngram if ngram in cached else ngram[:2]
            found.append(cached.get(ngram, words[place]))
            place += len(ngram) if ngram in cached else 1
        return found

    @cached_property
    def _with_ngrams(self) -> Tensor:
        return torch.cat([self.table, self.compose(padded(self.vocabulary.ngrams, self.device))]).detach()

    def _product(self, factors: Tensor) -> Tensor:
        return tree_product(factors.unflatten(-1, (self._side, self._side))).flatten(1)


def initial_matrices(count: int, side: int, initialisation: Initialisation, spread: float = 0.1) -> Tensor:
    """Only near the identity does a product of many neither vanish nor explode at the start."""
    spreads = {"identity": spread, "normal": 0.1, "glorot": math.sqrt(2 / (side + side))}
    noise = spreads[initialisation] * torch.randn(count, side, side)
    return noise + torch.eye(side) if initialisation == "identity" else noise


def tree_product(matrices: Tensor) -> Tensor:
    """(rows, n, d, d) to (rows, d, d): the left-to-right product, in log2(n) batched steps.

    A partial product that would overflow or vanish is rescaled, which keeps the result's direction.
    """
    rows, _, side, _ = matrices.shape
    identity = torch.eye(side, dtype=matrices.dtype, device=matrices.device).expand(rows, 1, side, side)
    level = 0
    while matrices.size(1) > 1:
        if matrices.size(1) % 2:
            matrices = torch.cat([matrices, identity], 1)
        if level >= _SAFE_LEVELS:
            peaks = matrices.detach().abs().amax((2, 3), keepdim=True)
            matrices = matrices * (peaks.clamp(1 / _LARGEST_ENTRY, _LARGEST_ENTRY) / peaks.clamp(min=1e-30))
        left, right = matrices.reshape(-1, 2, side, side).unbind(1)
        matrices, level = (left @ right).unflatten(0, (rows, -1)), level + 1
    return matrices[:, 0]
