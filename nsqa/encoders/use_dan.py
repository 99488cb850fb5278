"""The Universal Sentence Encoder's deep averaging network. These are not Google's weights."""

from collections.abc import Sequence
from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor, nn
from torch.nn.functional import embedding, embedding_bag, layer_norm

from nsqa.encoders import minilm
from nsqa.encoders.network import Network, bigrams, padded
from nsqa.encoders.use_head import SIZE, Head
from nsqa.encoders.vocabulary import MAX_WORDS, PADDING
from nsqa.formats.settings import Settings

# MiniLM's table has single characters first, and from this row on word pieces by falling frequency.
_FIRST_WORD = 1996
_HALF_WEIGHT_RANK = 30
_WEIGHT_PACE = 10  # a weight has far to go, and a rare word has few steps for it


class UseDanSettings(Settings):
    kind: Literal["use-dan"] = "use-dan"
    hidden_size: PositiveInt = 512
    bigram_buckets: PositiveInt = 32_768
    bigram_rank: PositiveInt = 32


class UseDan(Network):
    """A word's embedding is MiniLM's input embedding times a learnt weight. Bigrams are hashed."""

    size = SIZE
    words: Tensor

    def __init__(self, settings: UseDanSettings) -> None:
        super().__init__()
        self._tokenizer = minilm.tokenizer(MAX_WORDS)
        self.register_buffer("words", torch.from_numpy(minilm.input_embeddings()), persistent=False)
        ranks = (torch.arange(len(self.words)) - _FIRST_WORD).clamp(min=0) + 10
        self.log_weights = nn.Parameter((ranks / (ranks + _HALF_WEIGHT_RANK)).log()[:, None] / _WEIGHT_PACE)
        self.bigrams = nn.Parameter(torch.zeros(1 + settings.bigram_buckets, settings.bigram_rank))
        self.widen = nn.Linear(settings.bigram_rank, minilm.DIMENSIONS, bias=False)
        self.head = Head(minilm.DIMENSIONS, settings.hidden_size)

    def read(self, texts: Sequence[str]) -> list[list[int]]:
        return [pieces[1:-1] for pieces in minilm.word_pieces(self._tokenizer, texts)]

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        words = padded(rows, self.device)
        weights = (_WEIGHT_PACE * embedding(words, self.log_weights)[..., 0]).exp() * (words != PADDING)
        pairs = embedding(bigrams(words, len(self.bigrams) - 1), self.bigrams, padding_idx=PADDING)
        total = embedding_bag(words, self.words, per_sample_weights=weights, mode="sum")
        average = (total + self.widen(pairs.sum(1))) / weights.sum(1, keepdim=True)
        vectors: Tensor = self.head(layer_norm(average, average.shape[1:], eps=1e-9))
        return vectors
