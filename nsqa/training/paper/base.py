"""Train the base model, decomposable attention alone, in a loop that NSnet shares."""

import random
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.models.neural import Floats, log_probabilities
from nsqa.models.paper.network import AttentionNetwork
from nsqa.records import Label
from nsqa.runtime.batching import chunks
from nsqa.training.checkpoints import DEVICE, work_file
from nsqa.training.config import Stage
from nsqa.training.loop import optimise
from nsqa.training.paper.config import Hyperparameters
from nsqa.training.paper.corpus import PairCorpus, digest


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


_LENGTH_JITTER = 12  # words: batches change from epoch to epoch, at the cost of a little padding


class PairClassifier(Protocol):
    def logits(self, corpus: PairCorpus, pairs: list[int]) -> tuple[Tensor, list[int]]: ...
    def probabilities(self, corpus: PairCorpus) -> Floats: ...


def classes(corpus: PairCorpus, pairs: Sequence[int]) -> list[int]:
    return [int(corpus.labels[pair] != Label.ENTAILMENT) for pair in pairs]


def in_batches(corpus: PairCorpus) -> list[list[int]]:
    return list(chunks(range(len(corpus)), 64))


def fit(
    title: str,
    model: PairClassifier,
    trained: nn.Module,
    stage: Stage,
    train: PairCorpus,
    dev: PairCorpus,
    *,
    seed: int,
    key: str,
) -> None:
    """Leave the model's `trained` part at the check with the least log loss on dev.

    A run with the same `key` resumes this one.
    """

    def batches(rng: random.Random) -> list[list[int]]:
        lengths = [len(premise) + rng.uniform(0, _LENGTH_JITTER) for premise in train.premises]
        found = list(chunks(sorted(range(len(train)), key=lengths.__getitem__), stage.batch_size))
        return rng.sample(found, len(found))

    def loss(batch: list[int]) -> Tensor:
        torch.manual_seed(zlib.crc32(repr((seed, batch)).encode()))  # so a resumed run drops the same units
        found, wanted = model.logits(train, batch)
        return nn.functional.cross_entropy(found, torch.tensor(wanted, device=found.device))

    def dev_score() -> float:
        trained.eval()
        chances = model.probabilities(dev)[np.arange(len(dev)), classes(dev, range(len(dev)))]
        trained.train()
        return float(log_probabilities(chances).mean())

    trained.train()
    optimise(
        title,
        dict(trained.named_parameters()),
        stage,
        batches=batches,
        loss=loss,
        dev_score=dev_score,
        seed=seed,
        checkpoint=work_file(key),
    )
    trained.eval()
