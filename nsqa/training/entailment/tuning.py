"""Tune a cross-encoder's adapter, and its head if it has one, on examples."""

import random
from collections.abc import Callable, Iterable, Sequence
from copy import copy
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from nsqa.evaluation.accuracy import Evaluation, score_labels
from nsqa.models.aggregator import likeliest
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.network import CrossEncoderNetwork
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, TokenizedPair, collate
from nsqa.models.neural import Floats
from nsqa.runtime.batching import length_batches, shuffled_batches
from nsqa.runtime.files import checksum
from nsqa.runtime.progress import progress
from nsqa.training.checkpoints import DEVICE, kept, work_file
from nsqa.training.config import Stage
from nsqa.training.entailment.examples import Example
from nsqa.training.loop import optimise

Batch = dict[str, Tensor]


class Tuner:
    """Holds the network through its stages. Work is cached under a digest of all that led to it."""

    def __init__(self, adapter: Adapter, seed: int, precision: str, start: Path | None = None) -> None:
        """`start` is a file of weights to go on from."""
        torch.manual_seed(seed)
        self._adapter, self._seed, self._precision = adapter, seed, precision
        self.network = CrossEncoderNetwork(adapter).to(DEVICE)
        self._tokenizer = PairTokenizer(adapter.backbone.fetch())
        self._untuned = repr((precision, adapter.backbone, adapter.backbone.digest()))
        shapes = [(name, tuple(weight.shape)) for name, weight in self.network.trained_weights().items()]
        self._history = repr((self._untuned, seed, shapes))
        if start:
            self.network.load_trained_weights(start)
            self._history += checksum(start)

    def tune(
        self, title: str, stage: Stage, train: Sequence[Example], dev: Sequence[Sequence[Example]]
    ) -> None:
        """`dev` holds a list for each file, since a file of two classes is scored as such."""

        def dev_accuracy() -> float:
            scores = [scored(file, self.probabilities([example.pair for example in file])) for file in dev]
            return sum(score.correct for score in scores) / sum(score.count for score in scores)

        self.fit(
            title,
            stage,
            [[example.pair] for example in train],
            lambda rows, batch: _loss([train[row] for row in rows], *self.logits(batch)),
            dev_accuracy,
            data=(train, list(chain(*dev))),
        )

    def fit(
        self,
        title: str,
        stage: Stage,
        groups: Sequence[Sequence[SpannedPair]],
        loss: Callable[[list[int], Batch], Tensor],
        dev_score: Callable[[], float],
        data: tuple[object, ...],
    ) -> None:
        """A group's pairs stay in one batch. `loss` takes the groups' indices and the batch of their pairs.

        `data` is whatever the loss and the score depend on; it names the checkpoint.
        """
        inputs = [self._tokenizer(group) for group in groups]
        checkpoint = work_file(self._history, stage, *data)

        def batches(rng: random.Random) -> list[list[int]]:
            # The jitter mixes the batches anew in each epoch, at the cost of a little padding.
            lengths = [max(len(pair.ids) for pair in group) + rng.randrange(4) for group in inputs]
            return shuffled_batches(range(len(inputs)), lengths.__getitem__, stage.batch_size, rng)

        optimise(
            title,
            self.network.trained_weights(),
            stage,
            batches=batches,
            loss=lambda rows: loss(rows, _tensors([one for row in rows for one in inputs[row]])),
            dev_score=dev_score,
            seed=self._seed,
            checkpoint=checkpoint,
        )
        self._history = checkpoint.stem

    def read(self, title: str, pairs: Sequence[SpannedPair], *, untuned: bool = False) -> Floats:
        """(pairs, 3): what the network as it stands, or its untuned backbone, makes of each pair."""

        def compute() -> Floats:
            reader = copy(self)
            if untuned:  # a new network, since this one may have lost neurons
                reader.network = CrossEncoderNetwork(self._adapter).to(DEVICE)
            return reader.probabilities(pairs, title)

        return kept(work_file(self._untuned if untuned else self._history, pairs), "probabilities", compute)

    def remembered(self, compute: Callable[[], Floats], *data: object) -> Floats:
        """For what depends on the network as it stands, and on `data`."""
        return kept(work_file(self._history, "result", *data), "result", compute)

    def batches(self, pairs: Sequence[SpannedPair]) -> list[Batch]:
        inputs = self._tokenizer(pairs)
        return [_tensors([inputs[i] for i in batch]) for batch in _by_length(inputs)]

    def autocast(self) -> torch.autocast:
        return torch.autocast(DEVICE, torch.bfloat16, enabled=self._precision == "bf16")

    @torch.no_grad()
    def probabilities(self, pairs: Sequence[SpannedPair], title: str | None = None) -> Floats:
        inputs = self._tokenizer(pairs)
        found, batches = np.zeros((len(pairs), 3), np.float32), _by_length(inputs)
        for batch in progress(title, batches, unit="batch") if title else batches:
            found[batch] = self.logits(_tensors([inputs[i] for i in batch]))[0].softmax(-1).cpu().numpy()
        return found

    def logits(self, batch: Batch) -> list[Tensor]:
        """The pairs' logits, and the sub-facts' if there is a head."""
        with self.autocast():
            return [logits.float() for logits in self.network(**batch)[:2]]


def scored(examples: Sequence[Example], probabilities: Iterable[Floats]) -> Evaluation:
    return score_labels([likeliest(example.target) for example in examples], map(likeliest, probabilities))


def _by_length(inputs: Sequence[TokenizedPair]) -> list[list[int]]:
    return list(length_batches([len(pair.ids) for pair in inputs], 32))


def _tensors(batch: Sequence[TokenizedPair]) -> Batch:
    return {name: torch.from_numpy(array).to(DEVICE) for name, array in collate(batch).items()}


def _loss(examples: Sequence[Example], pair_logits: Tensor, sub_fact_logits: Tensor | None = None) -> Tensor:
    """Cross-entropy of the pair, plus half the mean cross-entropy of its labelled sub-facts."""
    pair_targets = pair_logits.new_tensor([example.target for example in examples])
    loss = torch.nn.functional.cross_entropy(pair_logits, pair_targets)
    if sub_fact_logits is None:
        return loss
    targets = torch.zeros_like(sub_fact_logits)  # (batch, sub-facts, 3); padding stays zero
    for row, example in zip(targets, examples, strict=True):
        row[: len(example.sub_fact_targets)] = torch.tensor(example.sub_fact_targets)
    return loss - 0.5 * (targets * sub_fact_logits.log_softmax(-1)).sum() / targets.sum().clamp(min=1)
