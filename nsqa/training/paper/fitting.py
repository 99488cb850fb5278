"""What the base model and NSnet share in training."""

import random
import zlib
from collections.abc import Sequence
from typing import Protocol

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.models.neural import Floats, log_probabilities
from nsqa.records import Label
from nsqa.runtime.batching import chunks
from nsqa.training.checkpoints import work_file
from nsqa.training.config import Stage
from nsqa.training.loop import optimise
from nsqa.training.paper.corpus import PairCorpus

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
