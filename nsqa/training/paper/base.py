"""Train the base model: decomposable attention alone."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

import numpy as np
import torch
from torch import Tensor

from nsqa.models.neural import Floats
from nsqa.models.paper.network import AttentionNetwork
from nsqa.training.paper.config import Hyperparameters
from nsqa.training.paper.corpus import PairCorpus, digest
from nsqa.training.paper.fitting import classes, fit, in_batches
from nsqa.training.weights import DEVICE


@dataclass(frozen=True)
class Base:
    network: AttentionNetwork
    key: str
    _readings: dict[str, list[Tensor]] = field(default_factory=dict, init=False)

    def read(self, corpus: PairCorpus, pairs: Sequence[int]) -> tuple[Tensor, Tensor]:
        """Logits and pooled vectors for the rows of these pairs."""
        texts = [(corpus.premises[pair], corpus.words[row]) for pair in pairs for row in corpus.rows[pair]]
        read: tuple[Tensor, Tensor] = self.network(texts)
        return read

    @torch.no_grad()
    def recall(self, corpus: PairCorpus, pairs: Iterable[int]) -> tuple[Tensor, Tensor]:
        """`read`, for a network that learns no more: each corpus is read only once."""
        if corpus.key not in self._readings:
            every = [self.read(corpus, batch) for batch in in_batches(corpus)]
            self._readings[corpus.key] = list(map(torch.cat, zip(*every, strict=True)))
        logits, pooled = self._readings[corpus.key]
        rows = corpus.rows_of(pairs)
        return logits[rows], pooled[rows]

    def logits(self, corpus: PairCorpus, pairs: list[int]) -> tuple[Tensor, list[int]]:
        """With their classes. A sub-fact takes the label of its hypothesis."""
        if self.network.config.reads == "hypotheses":
            texts = [(corpus.premises[pair], corpus.hypotheses[pair]) for pair in pairs]
            return self.network(texts)[0], classes(corpus, pairs)
        owners = [pair for pair in pairs for _ in corpus.rows[pair]]
        return self.read(corpus, pairs)[0], classes(corpus, owners)

    @torch.no_grad()
    def probabilities(self, corpus: PairCorpus) -> Floats:
        """(pairs, 2)"""
        logits = torch.cat([self.logits(corpus, batch)[0] for batch in in_batches(corpus)])
        found = logits.softmax(1).cpu().numpy()
        if self.network.config.reads == "hypotheses":
            return found
        return np.stack([found[rows].mean(0) for rows in corpus.rows])


def train_base(recipe: Hyperparameters, train: PairCorpus, dev: PairCorpus) -> Base:
    torch.manual_seed(recipe.seed)
    # The encoder takes no part yet, so models that differ in it share this work.
    shape = recipe.neural.model_dump(exclude={"encoder"})
    base = Base(
        AttentionNetwork(recipe.neural, recipe.base.dropout).to(DEVICE),
        digest(recipe.seed, shape, recipe.base, train.key, dev.key),
    )
    base.network.eval()
    fit("Base model", base, base.network.attention, recipe.base, train, dev, seed=recipe.seed, key=base.key)
    return base
