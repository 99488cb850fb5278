"""Tune a cross-encoder's adapter, and its head if it has one, on examples."""

import hashlib
import random
from collections.abc import Sequence
from contextlib import nullcontext
from itertools import chain
from pathlib import Path

import numpy as np
import torch
from safetensors.numpy import load_file, save
from torch import Tensor

from nsqa.assets.cache import cache_folder
from nsqa.evaluation.accuracy import score_labels
from nsqa.files import staged
from nsqa.models.aggregator import likeliest
from nsqa.models.cross_encoder_config import Adapter
from nsqa.models.folder import NEURAL_FILE, ModelFolder
from nsqa.models.network import CrossEncoderNetwork
from nsqa.models.neural import Floats
from nsqa.models.pair_inputs import PairTokenizer, SpannedPair, TokenizedPair, collate
from nsqa.progress import progress
from nsqa.runtime.batching import length_batches
from nsqa.training.config import Stage, TrainingConfig
from nsqa.training.examples import Example
from nsqa.training.loop import optimise
from nsqa.training.weights import DEVICE


class Tuner:
    """Holds the network through its stages. Work is cached under a digest of all that led to it."""

    def __init__(self, adapter: Adapter, config: TrainingConfig) -> None:
        torch.manual_seed(config.seed)
        self._config = config
        self.network = CrossEncoderNetwork(adapter).to(DEVICE)
        self._tokenizer = PairTokenizer(adapter.backbone.fetch())
        self._untuned = repr((config.precision, adapter.backbone, adapter.backbone.digest()))
        shapes = [(name, tuple(weight.shape)) for name, weight in self.network.trained_weights().items()]
        self._history = repr((self._untuned, config.seed, shapes))
        if config.start:
            file = ModelFolder.open(config.start).path / NEURAL_FILE
            self.network.load_trained_weights(file)
            self._history += hashlib.sha256(file.read_bytes()).hexdigest()

    def tune(
        self, title: str, stage: Stage, train: Sequence[Example], dev: Sequence[Sequence[Example]]
    ) -> None:
        """`dev` holds a list for each file, since a file of two classes is scored as such."""
        inputs = self._tokenizer([example.pair for example in train])
        checkpoint = _work_file(self._history, stage, train, list(chain(*dev)))

        def batches(rng: random.Random) -> list[list[int]]:
            # The jitter mixes the batches anew in each epoch, at the cost of a little padding.
            lengths = [len(pair.ids) + rng.randrange(4) for pair in inputs]
            shuffled = rng.sample(range(len(inputs)), len(inputs))
            found = [
                [shuffled[index] for index in batch]
                for batch in length_batches([lengths[index] for index in shuffled], stage.batch_size)
            ]
            return rng.sample(found, len(found))

        def loss(batch: list[int]) -> Tensor:
            return _loss([train[i] for i in batch], *self._forward([inputs[i] for i in batch]))

        def dev_accuracy() -> float:
            scores = [
                score_labels(
                    [likeliest(example.target) for example in file],
                    map(likeliest, self._probabilities([example.pair for example in file])),
                )
                for file in dev
            ]
            return sum(score.correct for score in scores) / sum(score.count for score in scores)

        optimise(
            title,
            self.network.trained_weights(),
            stage,
            batches=batches,
            loss=loss,
            dev_score=dev_accuracy,
            seed=self._config.seed,
            checkpoint=checkpoint,
        )
        self._history = checkpoint.stem

    def read(self, title: str, pairs: Sequence[SpannedPair], *, untuned: bool = False) -> Floats:
        """(pairs, 3): what the network as it stands, or its untuned backbone, makes of each pair."""
        kept = _work_file(self._untuned if untuned else self._history, pairs)
        if not kept.exists():
            with self.network.backbone.disable_adapter() if untuned else nullcontext():
                answers = self._probabilities(pairs, title)
            with staged(kept) as draft:
                draft.write_bytes(save({"probabilities": answers}))
        return load_file(kept)["probabilities"]

    def _probabilities(self, pairs: Sequence[SpannedPair], title: str | None = None) -> Floats:
        inputs = self._tokenizer(pairs)
        found = np.zeros((len(pairs), 3), np.float32)
        batches = list(length_batches([len(pair.ids) for pair in inputs], 32))
        with torch.no_grad():
            for batch in progress(title, batches, unit="batch") if title else batches:
                found[batch] = self._forward([inputs[i] for i in batch])[0].softmax(-1).cpu().numpy()
        return found

    def _forward(self, batch: Sequence[TokenizedPair]) -> list[Tensor]:
        """The pairs' logits, and the sub-facts' if there is a head."""
        tensors = {name: torch.from_numpy(array).to(DEVICE) for name, array in collate(batch).items()}
        with torch.autocast(DEVICE, torch.bfloat16, enabled=self._config.precision == "bf16"):
            return [logits.float() for logits in self.network(**tensors)[:2]]


def _work_file(*inputs: object) -> Path:
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]
    return cache_folder() / "training" / f"{digest}.safetensors"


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
