"""The default neural module: one pass scores a pair and all its sub-facts, and an expert settles doubts."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from nsqa.models.entailment.config import CrossEncoderConfig
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import DecomposedPair, Floats, NeuralScores, log_probabilities, softmax
from nsqa.runtime.onnx.session import Precision

EXPERT_FILE = "expert.safetensors"

_EXPERT_SHARE = 0.7


class CrossEncoder:
    def __init__(
        self,
        config: CrossEncoderConfig,
        weights: Path,
        *,
        batch_size: int = 32,
        device: str = "cpu",
        precision: Precision = "int8",
    ) -> None:
        """The expert's weights, if the config has one, lie beside `weights`."""
        exported = partial(ExportedModel, batch_size=batch_size, device=device, precision=precision)
        self._expert = exported(config.expert, weights.with_name(EXPERT_FILE)) if config.expert else None
        self._consulted_below = config.expert.consulted_below if config.expert else 0.0
        self._first = exported(config, weights)

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        counts = [len(pair.sub_facts) for pair in pairs]
        return [
            NeuralScores(scores.pair, scores.sub_facts[:count], scores.vectors[:count])
            for scores, count in zip(self.read([SpannedPair.of(pair) for pair in pairs]), counts, strict=True)
        ]

    def read(self, pairs: Sequence[SpannedPair]) -> list[NeuralScores]:
        readings = self._first.read(pairs)
        verdicts = self._settled(pairs, [reading[0] for reading in readings])
        scores = []
        for pair, whole, (_, parts, vectors) in zip(pairs, verdicts, readings, strict=True):
            count = len(pair.spans)
            # A lone sub-fact says what the hypothesis says, so the two must not be scored apart.
            rows = whole[np.newaxis] if count == 1 else parts[:count]
            scores.append(NeuralScores(whole, rows, vectors[:count]))
        return scores

    def _settled(self, pairs: Sequence[SpannedPair], verdicts: list[Floats]) -> list[Floats]:
        if self._expert:
            doubtful = [index for index, row in enumerate(verdicts) if row.max() < self._consulted_below]
            opinions = self._expert.read([pairs[index] for index in doubtful])
            for index, (opinion,) in zip(doubtful, opinions, strict=True):
                verdicts[index] = blend(verdicts[index], opinion, self._consulted_below)
        return verdicts


def blend(first: Floats, expert: Floats, consulted_below: float) -> Floats:
    """The weighted geometric mean of two readings.

    The expert's weight grows from nothing at the threshold to its full share at 1.5 times that doubt.
    A step there would let a rounding error move the result.
    """
    excess = (1 - first.max()) / max(1 - consulted_below, 1e-7) - 1
    weight = _EXPERT_SHARE * np.clip(2 * excess, 0, 1)
    return softmax((1 - weight) * log_probabilities(first) + weight * log_probabilities(expert))
