"""Tell a removed word from random ones, given the rest: the objective of CBOW, CMOW, Hybrid and Sent2Vec."""

import math
import random
from collections.abc import Sequence
from itertools import chain

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, logsigmoid, pad

from nsqa.encoders.network import VocabularyNetwork, padded, used_rows
from nsqa.encoders.sent2vec import Sent2Vec
from nsqa.encoders.vocabulary import PADDING
from nsqa.runtime.batching import mixed_batches
from nsqa.training.encoders.objective import Objective

_DRAWN = 128
_MAX_WINDOWS = 30  # of a sentence, in one epoch
_FREQUENT = 1e-4
_BIGRAM_DROPOUT = 0.25


class NegativeSampling(Objective):
    """A batch shares its random words, each weighted so that they count as `negatives` for every target.

    The expected loss is that of separate draws, and it takes one matrix product. Every logit is lowered by
    `log(negatives)`, the prior odds, or all words would drift one way to supply that constant.
    """

    sparse = True

    def __init__(
        self, network: VocabularyNetwork, texts: Sequence[str], negatives: int, parts: int = 1
    ) -> None:
        """Each of the vector's `parts` must tell the word alone, so that they are trained separately."""
        super().__init__()
        self.network, self._negatives, self._parts = network, negatives, parts
        self.sentences = [words for words in network.read(texts) if len(words) > 1]
        self.lengths = list(map(len, self.sentences))
        words = np.fromiter(chain.from_iterable(self.sentences), np.int64)
        self.counts = np.bincount(words, minlength=len(network.vocabulary))
        self._cumulative = np.cumsum(self.counts**0.75)
        self.output = nn.Parameter(torch.zeros(len(network.vocabulary), network.size))

    def loss(self, contexts: Tensor, targets: Tensor, rng: np.random.Generator) -> Tensor:
        drawn = self._cumulative.searchsorted(rng.random(_DRAWN) * self._cumulative[-1], "right")
        words = torch.cat([targets, torch.from_numpy(drawn).to(targets.device)])
        true, false = embedding(*used_rows(self.output, words)).split([len(targets), _DRAWN])
        # The prior odds of a true word. Without them, all words would drift one way to supply that constant.
        total, prior = contexts.new_zeros(()), -math.log(self._negatives)
        for context, own, others in zip(
            *(one.chunk(self._parts, 1) for one in (contexts, true, false)), strict=True
        ):
            total = total - logsigmoid((context * own).sum(1) + prior).mean()
            total = total - self._negatives * logsigmoid(-(context @ others.T + prior)).mean()
        return total


class RemovedFromWindow(NegativeSampling):
    """The removed word is any of a window's, so that the encoder cannot tune itself to the middle."""

    def __init__(
        self, network: VocabularyNetwork, texts: Sequence[str], negatives: int, context: int, parts: int
    ) -> None:
        super().__init__(network, texts, negatives, parts)
        self._context = context

    def batches(self, examples: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
        return mixed_batches(examples, size, rng)

    def forward(self, batch: Sequence[int], rng: np.random.Generator) -> Tensor:
        rests, targets = windows([self.sentences[index] for index in batch], self._context, rng)
        device = self.network.device
        return self.loss(self.network.compose(rests.to(device)), targets.to(device), rng)


def windows(
    sentences: Sequence[Sequence[int]], context: int, rng: np.random.Generator
) -> tuple[Tensor, Tensor]:
    """(windows, 2 * context) with one word removed from each, and those words."""
    margin, found = [PADDING] * context, []
    for words in sentences:
        around = np.lib.stride_tricks.sliding_window_view([*margin, *words, *margin], 2 * context + 1)
        found.append(around[rng.permutation(len(words))[:_MAX_WINDOWS]])
    whole = np.concatenate(found)
    chances = rng.random(whole.shape) + (whole != PADDING)
    removed = np.arange(whole.shape[1]) == chances.argmax(1)[:, None]
    return torch.from_numpy(whole[~removed].reshape(len(whole), -1)), torch.from_numpy(whole[removed])


class RemovedFromSentence(NegativeSampling):
    """Sent2Vec's: the context is the whole sentence, less the word, its bigrams and some other bigrams."""

    network: Sent2Vec

    def forward(self, batch: Sequence[int], rng: np.random.Generator) -> Tensor:
        words = padded([self.sentences[index] for index in batch], self.network.device)
        pairs = self.network.bigram_rows(words)
        pairs = pairs * words.new_tensor(rng.random(pairs.shape) > _BIGRAM_DROPOUT)
        rows = torch.cat([words, pairs], 1)
        vectors = embedding(*used_rows(self.network.table, rows))
        targets = self._targets(words, rng)
        sums, counts = (
            _without_each_word(one, words.size(1))[targets]
            for one in (vectors, (rows != PADDING)[..., None].int())
        )
        return self.loss(sums / counts, words[targets], rng)

    def _targets(self, words: Tensor, rng: np.random.Generator) -> Tensor:
        """Frequent words are seldom asked for. Each sentence's rarest always is."""
        counts = self.counts[words.cpu().numpy()]  # 0 for padding
        ratios = np.divide(
            _FREQUENT * self.counts.sum(), counts, out=np.zeros(counts.shape), where=counts > 0
        )
        chosen = (rng.random(counts.shape) < ratios**0.5 + ratios) | (ratios == ratios.max(1, keepdims=True))
        return torch.from_numpy(chosen).to(words.device)


def _without_each_word(features: Tensor, length: int) -> Tensor:
    """From (rows, words then bigrams, size): at each word, the sum of all that does not hold it."""
    words, pairs = features[:, :length], features[:, length:]
    return features.sum(1, keepdim=True) - words - pad(pairs, (0, 0, 1, 0)) - pad(pairs, (0, 0, 0, 1))
