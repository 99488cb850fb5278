"""The paper's neural module: decomposable attention over GloVe, within the appendix's length caps."""

import math
from collections.abc import Sequence
from itertools import count, pairwise

import torch
from torch import Tensor, arange, nn

from nsqa.models.paper import glove
from nsqa.models.paper.attention import DecomposableAttention, number_words, padded
from nsqa.models.paper.config import AttentionConfig
from nsqa.models.paper.glove import Words
from nsqa.runtime.batching import window_starts


class AveragingEncoder(nn.Module):
    size = glove.SIZE

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        """(texts, size), from (texts, words, glove.SIZE) that are padded with zeros."""
        return vectors.sum(1) / lengths.unsqueeze(1)


class LstmEncoder(nn.Module):
    size = 100

    def __init__(self) -> None:
        super().__init__()
        self.lstm = nn.LSTM(glove.SIZE, self.size, batch_first=True)

    def forward(self, vectors: Tensor, lengths: Tensor) -> Tensor:
        states: Tensor = self.lstm(vectors)[0]
        return states[arange(len(states)), lengths - 1]


ENCODERS: dict[str, type[AveragingEncoder | LstmEncoder]] = {"average": AveragingEncoder, "lstm": LstmEncoder}


CLASSES = 2  # entailment, neutral


def windows(premise: Words, cap: int) -> list[Words]:
    return [premise[start : start + cap] for start in window_starts(len(premise), cap)]


def pieces(statement: Words, cap: int) -> list[Words]:
    """The fewest even parts of at most `cap` words."""
    parts = max(math.ceil(len(statement) / cap), 1)
    edges = [len(statement) * part // parts for part in range(parts + 1)]
    return [statement[start:end] for start, end in pairwise(edges)]


def vector_size(config: AttentionConfig) -> int:
    return ENCODERS[config.encoder].size + 2 * config.hidden_size


class AttentionNetwork(nn.Module):
    def __init__(self, config: AttentionConfig, dropout: float = 0.0) -> None:
        super().__init__()
        self.config = config
        self.attention = _initial_attention(config.hidden_size, dropout)
        self.encoder = ENCODERS[config.encoder]()

    def forward(self, pairs: Sequence[tuple[Words, Words]]) -> tuple[Tensor, Tensor]:
        """Logits and pooled vectors for each (premise, statement).

        Nothing beyond a cap is dropped: a statement is as well supported as its weakest piece, and a piece
        as its best window of the premise.
        """
        premises, statements, groups, row = [], [], [], count()
        for premise, statement in pairs:
            seen = windows(premise, self.config.premise_words)
            parts = pieces(statement, self.config.sub_fact_words)
            premises += seen * len(parts)
            statements += [part for part in parts for _ in seen]
            groups.append([[next(row) for _ in seen] for _ in parts])
        vectors, numbered = self._embed(premises + statements, self.attention.training)
        logits, pooled = self.attention(vectors, numbered[: len(premises)], numbered[len(premises) :])
        margin = (logits[:, 0] - logits[:, 1]).tolist().__getitem__
        chosen = [min((max(rows, key=margin) for rows in group), key=margin) for group in groups]
        return logits[chosen], pooled[chosen]

    def describe(self, statements: Sequence[Words], pooled: Tensor) -> Tensor:
        """(statements, vector_size): what NSnet is shown of each, beside its scores."""
        vectors, numbered = self._embed(statements, self.encoder.training)
        words = padded(numbered, vectors.device)
        embedded = nn.functional.embedding(words, nn.functional.pad(vectors, (0, 0, 1, 0)))
        return torch.cat([self.encoder(embedded, (words > 0).sum(1)), pooled], 1)

    def _embed(self, texts: Sequence[Words], training: bool) -> tuple[Tensor, list[list[int]]]:
        words, numbered = number_words([(glove.NULL, *text) for text in texts])
        return glove.embed(words, disguised=training).to(next(self.parameters()).device), numbered


def _initial_attention(size: int, dropout: float) -> DecomposableAttention:
    """At the start a word attends to itself, and `compare` sees how it differs from what it found.

    SciTail has only 1,542 training hypotheses. From a plain random start the network fits those
    sooner than it learns to match words.
    """
    attend, compare, aggregate = (
        [nn.Linear(n, size), nn.Linear(size, size)] for n in (size, 2 * size, 2 * size)
    )
    for layer in attend:
        nn.init.orthogonal_(layer.weight)
    compare[0].weight.data[:, size:] = -compare[0].weight.data[:, :size]
    nn.init.eye_(compare[1].weight)

    def feed_forward(layers: list[nn.Linear]) -> nn.Sequential:
        return nn.Sequential(*(step for layer in layers for step in (layer, nn.ReLU(), nn.Dropout(dropout))))

    return DecomposableAttention(
        project=nn.Linear(glove.SIZE, size, bias=False),
        attend=feed_forward(attend),
        compare=feed_forward(compare),
        aggregate=feed_forward(aggregate).append(nn.Linear(size, CLASSES)),
    )
