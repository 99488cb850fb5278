"""Tune the cross-encoder's adapter and head on examples."""

import hashlib
import random
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from nsqa.assets.cache import cache_folder
from nsqa.models.network import CrossEncoderNetwork
from nsqa.models.pair_inputs import PairTokenizer, SpannedPair, TokenizedPair, collate
from nsqa.progress import progress
from nsqa.runtime.batching import length_batches
from nsqa.training.config import Stage, TrainingConfig
from nsqa.training.examples import Example
from nsqa.training.loop import optimise


class Tuner:
    """Holds the network through its stages. Work is cached under a digest of all that led to it."""

    def __init__(self, config: TrainingConfig) -> None:
        torch.manual_seed(config.seed)
        self._config = config
        self._device = "cuda" if torch.cuda.is_available() else "cpu"
        self.network = CrossEncoderNetwork(config.neural).to(self._device)
        self._tokenizer = PairTokenizer(config.neural.backbone.fetch())
        self._history = repr((config.seed, config.precision, config.neural)) + config.neural.backbone.digest()

    def work_file(self, *inputs: object) -> Path:
        """Where to keep what the network, as it now stands, makes of `inputs`."""
        digest = hashlib.sha256(repr((self._history, inputs)).encode()).hexdigest()[:20]
        return cache_folder() / "training" / f"{digest}.safetensors"

    def tune(self, title: str, stage: Stage, train: Sequence[Example], dev: Sequence[Example]) -> None:
        inputs = self._tokenizer([example.pair for example in train])
        checkpoint = self.work_file(stage, train, dev)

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
            return _loss(*self._forward([inputs[i] for i in batch]), [train[i] for i in batch])

        def dev_accuracy() -> float:
            predicted = self.probabilities([example.pair for example in dev]).argmax(1)
            return float(np.mean(predicted == np.argmax([example.target for example in dev], 1)))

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

    def probabilities(self, pairs: Sequence[SpannedPair], title: str | None = None) -> NDArray[np.float32]:
        """(pairs, 3), for each pair as a whole."""
        inputs = self._tokenizer(pairs)
        found = np.zeros((len(pairs), 3), np.float32)
        batches = list(length_batches([len(pair.ids) for pair in inputs], 32))
        with torch.no_grad():
            for batch in progress(title, batches, unit="batch") if title else batches:
                found[batch] = self._forward([inputs[i] for i in batch])[0].softmax(-1).cpu().numpy()
        return found

    def _forward(self, batch: Sequence[TokenizedPair]) -> tuple[Tensor, Tensor]:
        tensors = {name: torch.from_numpy(array).to(self._device) for name, array in collate(batch).items()}
        with torch.autocast(self._device, torch.bfloat16, enabled=self._config.precision == "bf16"):
            pair_logits, sub_fact_logits, _ = self.network(**tensors)
        return pair_logits.float(), sub_fact_logits.float()


def _loss(pair_logits: Tensor, sub_fact_logits: Tensor, examples: Sequence[Example]) -> Tensor:
    """Cross-entropy of the pair, plus half the mean cross-entropy of its sub-facts."""
    targets = torch.zeros_like(sub_fact_logits)  # (batch, sub-facts, 3); padding stays zero
    for row, example in zip(targets, examples, strict=True):
        row[: len(example.sub_fact_targets)] = torch.tensor(example.sub_fact_targets)
    sub_facts = -(targets * sub_fact_logits.log_softmax(-1)).sum() / targets.sum()
    pair_targets = pair_logits.new_tensor([example.target for example in examples])
    return torch.nn.functional.cross_entropy(pair_logits, pair_targets) + 0.5 * sub_facts
