"""What the trainable encoders share."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from nsqa.encoders.vocabulary import PADDING, Vocabulary, split_words
from nsqa.encoders.word_vectors import Vectors, spacy_vectors, unit_length
from nsqa.runtime.batching import chunks, length_batches, pad

_BATCH_SIZE, _BATCH_ROW = 64, 32
_READ_AT_ONCE = 4096  # texts
_BIGRAM_FACTOR = 1_000_003


class Network(nn.Module):
    """Its parameters are what a folder stores. Pretrained tables are buffers, and are not stored."""

    size: int

    def read(self, texts: Sequence[str]) -> Sequence[Any]:
        """For each text, the sequence that `forward` takes."""
        raise NotImplementedError

    def forward(self, rows: Sequence[Any]) -> Tensor:
        """(rows, size). No row is empty."""
        raise NotImplementedError

    @property
    def device(self) -> torch.device:
        return next(self.parameters()).device

    @torch.no_grad()
    def encode(self, texts: Sequence[str]) -> Vectors:
        """Unit vectors; zeros for a text with no word."""
        vectors = np.zeros((len(texts), self.size), np.float32)
        for places in chunks(range(len(texts)), _READ_AT_ONCE):
            rows = self.read([texts[place] for place in places])
            for batch in length_batches(list(map(len, rows)), _BATCH_SIZE, _BATCH_ROW):
                if filled := [index for index in batch if len(rows[index])]:
                    found = self([rows[index] for index in filled]).cpu().numpy()
                    vectors[[places[index] for index in filled]] = unit_length(found)
        return vectors


class VocabularyNetwork(Network):
    """Learns its words from nothing."""

    def __init__(self, vocabulary: Vocabulary) -> None:
        super().__init__()
        self.vocabulary = vocabulary

    def read(self, texts: Sequence[str]) -> list[list[int]]:
        return [self.vocabulary.rows(split_words(text)) for text in texts]

    def forward(self, rows: Sequence[Sequence[int]]) -> Tensor:
        return self.compose(padded(rows, self.device))

    def compose(self, words: Tensor) -> Tensor:
        """(rows, size) from (rows, words). Padding may stand anywhere."""
        raise NotImplementedError


class WordVectorNetwork(Network):
    """Reads spaCy's word vectors, which stay as they are."""

    INPUT_SIZE = 300

    def read(self, texts: Sequence[str]) -> list[list[str]]:
        return list(map(split_words, texts))

    def embed(self, rows: Sequence[Sequence[str]]) -> tuple[Tensor, Tensor]:
        """(rows, longest, INPUT_SIZE), padded with zeros, and the rows' lengths."""
        vectors = np.zeros((len(rows), max(map(len, rows)), self.INPUT_SIZE), np.float32)
        for place, words in zip(vectors, rows, strict=True):
            place[: len(words)] = spacy_vectors().embed(words)
        inputs = torch.from_numpy(vectors).to(self.device)
        lengths = torch.tensor(list(map(len, rows)), device=self.device)
        return nn.functional.normalize(inputs, dim=-1) * 4, lengths  # about the length of GloVe's vectors


def padded(rows: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    return torch.from_numpy(pad(rows, PADDING)[0]).to(device)


def used_rows(table: Tensor, words: Tensor) -> tuple[Tensor, Tensor]:
    """`words` numbered anew, and the rows of `table` that they then refer to.

    A step of training thus costs as its batch does, whatever the size of the vocabulary.
    """
    distinct, renumbered = words.unique(return_inverse=True)
    return renumbered, embedding(distinct, table, padding_idx=PADDING, sparse=True)


def bigrams(words: Tensor, buckets: int) -> Tensor:
    """(rows, words - 1): a number from 1 to `buckets` for each pair of neighbours, or padding."""
    first, second = words[:, :-1], words[:, 1:]
    return (1 + (first * _BIGRAM_FACTOR + second) % buckets) * ((first != PADDING) & (second != PADDING))
