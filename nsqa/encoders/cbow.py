"""CBOW: a sentence is the sum of its words' matrices (Mai, Galke and Scherp, 2019)."""

from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from nsqa.encoders.network import VocabularyNetwork, used_rows
from nsqa.encoders.vocabulary import PADDING, Vocabulary
from nsqa.formats.settings import Settings

_SPREAD = 0.1


class CbowSettings(Settings):
    kind: Literal["cbow"] = "cbow"
    matrix_size: PositiveInt = 28


class CBOW(VocabularyNetwork):
    def __init__(self, settings: CbowSettings, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.size = settings.matrix_size**2
        table = _SPREAD * torch.randn(len(vocabulary), self.size)
        table[PADDING] = 0
        self.table = nn.Parameter(table)

    def compose(self, words: Tensor) -> Tensor:
        return embedding_bag(*used_rows(self.table, words), mode="sum")
