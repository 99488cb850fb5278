"""Hybrid: CBOW and CMOW side by side (Mai, Galke and Scherp, 2019)."""

from collections.abc import Sequence
from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor
from torch.nn.functional import normalize

from nsqa.encoders.cbow import CBOW, CbowSettings
from nsqa.encoders.cmow import CMOW, MatrixSettings
from nsqa.encoders.network import VocabularyNetwork
from nsqa.encoders.vocabulary import Vocabulary


class HybridSettings(MatrixSettings):
    kind: Literal["hybrid"] = "hybrid"
    matrix_size: PositiveInt = 20
    training: Literal["joint", "separate"] = "joint"


class Hybrid(VocabularyNetwork):
    def __init__(self, settings: HybridSettings, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.cbow = CBOW(CbowSettings(matrix_size=settings.matrix_size), vocabulary)
        self.cmow = CMOW(settings, vocabulary)
        self.size = self.cbow.size + self.cmow.size

    def compose(self, words: Tensor) -> Tensor:
        return torch.cat([self.cbow.compose(words), self.cmow.compose(words)], 1)

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        """Each half at unit length: a product grows far faster with a sentence than a sum does."""
        return torch.cat([normalize(half(rows), eps=1e-30) for half in (self.cbow, self.cmow)], 1)
