"""The default neural module: one pass scores a pair and all its sub-facts, and an expert settles doubts."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from nsqa.models.entailment.config import CrossEncoderConfig
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.entailment.second_opinion import SecondOpinion
from nsqa.models.neural import DecomposedPair, NeuralScores
from nsqa.runtime.onnx.session import Precision


class CrossEncoder:
    def __init__(
        self,
        config: CrossEncoderConfig,
        weights: Path,
        expert_weights: Path,
        *,
        batch_size: int = 32,
        device: str = "cpu",
        precision: Precision = "int8",
        advice: SecondOpinion | None = None,
    ) -> None:
        """`expert_weights` is read only if the config has an expert."""
        exported = partial(ExportedModel, batch_size=batch_size, device=device, precision=precision)
        self._opinions = [advice] if advice else []
        if config.expert:
            expert = exported(config.expert, expert_weights)
            self._opinions.insert(0, SecondOpinion(expert, config.expert.consultation))
        self._first = exported(config, weights)

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        counts = [len(pair.sub_facts) for pair in pairs]
        return [
            NeuralScores(scores.pair, scores.sub_facts[:count], scores.vectors[:count])
            for scores, count in zip(self.read([SpannedPair.of(pair) for pair in pairs]), counts, strict=True)
        ]

    def read(self, pairs: Sequence[SpannedPair]) -> list[NeuralScores]:
        readings = self._first.read(pairs)
        verdicts = [reading[0] for reading in readings]
        for opinion in self._opinions:
            verdicts = opinion.on(pairs, verdicts)
        scores = []
        for pair, whole, (_, parts, vectors) in zip(pairs, verdicts, readings, strict=True):
            count = len(pair.spans)
            # A lone sub-fact says what the hypothesis says, so the two must not be scored apart.
            rows = whole[np.newaxis] if count == 1 else parts[:count]
            scores.append(NeuralScores(whole, rows, vectors[:count]))
        return scores
