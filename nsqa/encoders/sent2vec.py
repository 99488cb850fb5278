"""Sent2Vec: the average of a sentence's word and bigram vectors (Pagliardini, Gupta and Jaggi, 2018)."""

from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import embedding_bag

from nsqa.encoders.network import VocabularyNetwork, bigrams, used_rows
from nsqa.encoders.vocabulary import PADDING, Vocabulary
from nsqa.formats.settings import Settings


class Sent2VecSettings(Settings):
    kind: Literal["sent2vec"] = "sent2vec"
    size: PositiveInt = 300
    bigram_buckets: PositiveInt = 50_000


class Sent2Vec(VocabularyNetwork):
    def __init__(self, settings: Sent2VecSettings, vocabulary: Vocabulary) -> None:
        super().__init__(vocabulary)
        self.size, self._buckets = settings.size, settings.bigram_buckets
        table = (2 * torch.rand(len(vocabulary) + self._buckets, self.size) - 1) / self.size
        table[PADDING] = 0
        self.table = nn.Parameter(table)

    def bigram_rows(self, words: Tensor) -> Tensor:
        """They follow the words' rows in the table."""
        buckets = bigrams(words, self._buckets)
        return (buckets + len(self.vocabulary) - 1) * (buckets != PADDING)

    def compose(self, words: Tensor) -> Tensor:
        rows = torch.cat([words, self.bigram_rows(words)], 1)
        return embedding_bag(*used_rows(self.table, rows), mode="sum") / (rows != PADDING).sum(
            1, keepdim=True
        )
