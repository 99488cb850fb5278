"""Decomposable attention (Parikh et al. 2016): attend, compare, aggregate."""

from collections.abc import Hashable, Sequence
from typing import TypeVar

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding

from nsqa.runtime.batching import pad

Word = TypeVar("Word", bound=Hashable)


def number_words(texts: Sequence[Sequence[Word]]) -> tuple[list[Word], list[list[int]]]:
    """The distinct words, and each text as their numbers. These start at 1, for 0 is padding."""
    numbers: dict[Word, int] = {}
    numbered = [[numbers.setdefault(word, len(numbers) + 1) for word in text] for text in texts]
    return list(numbers), numbered


def padded(texts: Sequence[Sequence[int]], device: torch.device) -> Tensor:
    return torch.from_numpy(pad(texts)[0]).to(device)


class DecomposableAttention(nn.Module):
    def __init__(
        self, project: nn.Module, attend: nn.Module, compare: nn.Module, aggregate: nn.Module
    ) -> None:
        super().__init__()
        self.project, self.attend, self.compare, self.aggregate = project, attend, compare, aggregate

    def forward(
        self, vectors: Tensor, premises: Sequence[Sequence[int]], hypotheses: Sequence[Sequence[int]]
    ) -> tuple[Tensor, Tensor]:
        """Logits (pairs, classes) and pooled comparisons (pairs, 2 * size), for texts from `number_words`.

        Up to the alignment no word sees its context, so each distinct word is projected only once.
        """
        words = self.project(nn.functional.pad(vectors, (0, 0, 1, 0)))  # (1 + words, size)
        keys = self.attend(words)
        premise, hypothesis = padded(premises, vectors.device), padded(hypotheses, vectors.device)
        # (pairs, premise words, hypothesis words)
        alignment = embedding(premise, keys) @ embedding(hypothesis, keys).mT
        sides = (
            self._compared(words, premise, hypothesis, alignment),
            self._compared(words, hypothesis, premise, alignment.mT),
        )
        pooled = torch.cat(sides, -1)
        return self.aggregate(pooled).float(), pooled

    def _compared(self, words: Tensor, one: Tensor, other: Tensor, alignment: Tensor) -> Tensor:
        """Compare each word of `one` with the blend of `other` that it attends to, and add up."""
        attention = alignment.masked_fill((other == 0).unsqueeze(1), -torch.inf).softmax(-1)
        blends = (attention @ embedding(other, words)).flatten(0, 1)
        places = one.flatten().nonzero().squeeze(1)  # padding would be half of the work
        both = embedding(one.flatten()[places], words), blends.index_select(0, places)
        compared: Tensor = self.compare(torch.cat(both, -1)).float()
        return compared.new_zeros(len(one), compared.shape[1]).index_add(0, places // one.shape[1], compared)
