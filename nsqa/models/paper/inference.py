"""The paper's trained networks as a Reasoner's neural module and aggregator."""

from collections.abc import Mapping, Sequence
from itertools import islice

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.errors import InputError
from nsqa.models.aggregator import Decision, Signals
from nsqa.models.ensemble import joint_decision
from nsqa.models.neural import DecomposedPair, Floats, NeuralScores
from nsqa.models.paper.config import AttentionConfig
from nsqa.models.paper.glove import tokenize
from nsqa.models.paper.network import AttentionNetwork, vector_size
from nsqa.models.paper.nsnet import NSnetLayers
from nsqa.runtime.batching import length_batches


class AttentionModule:
    def __init__(self, config: AttentionConfig, weights: Mapping[str, Floats], batch_size: int) -> None:
        self._network, self._batch_size = AttentionNetwork(config), batch_size
        _fill(self._network, weights)

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        scores: dict[int, NeuralScores] = {}
        for batch in length_batches([len(pair.premise.split()) for pair in pairs], self._batch_size):
            scores.update(zip(batch, self._score([pairs[index] for index in batch]), strict=True))
        return [scores[index] for index in range(len(pairs))]

    @torch.inference_mode()
    def _score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        wholes = [self._network.config.reads == "hypotheses" or not pair.sub_facts for pair in pairs]
        texts = []
        for pair, whole in zip(pairs, wholes, strict=True):
            premise = tokenize(pair.premise)
            statements = [sub_fact.text for sub_fact in pair.sub_facts] + [pair.hypothesis] * whole
            texts += [(premise, tokenize(statement)) for statement in statements]
        logits, pooled = self._network(texts)
        chances = _three_classes(logits)
        vectors = self._network.describe([statement for _, statement in texts], pooled).numpy()
        scores, rows = [], iter(range(len(texts)))
        for pair, whole in zip(pairs, wholes, strict=True):
            parts = list(islice(rows, len(pair.sub_facts)))
            verdict = chances[next(rows)] if whole else chances[parts].mean(0)
            scores.append(NeuralScores(verdict, chances[parts], vectors[parts]))
        return scores


class PaperNSnet:
    def __init__(self, config: AttentionConfig, weights: Mapping[str, Floats]) -> None:
        self._layers = NSnetLayers(vector_size(config))
        _fill(self._layers, weights)

    @torch.inference_mode()
    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        if not signals:
            return []
        if any(pair.neural.vectors.shape[1] != self._layers.vector_size for pair in signals):
            raise InputError("this NSnet was trained over another neural module. Choose another aggregator.")
        columns = zip(
            *(
                (one.neural.sub_facts[:, 0], one.matcher, one.similarities, one.neural.vectors)
                for one in signals
            ),
            strict=True,
        )
        inputs = [torch.from_numpy(np.concatenate(column)).float() for column in columns]
        chances = _three_classes(self._layers(*inputs, [len(pair.matcher) for pair in signals]))
        return [joint_decision(row, pair) for row, pair in zip(chances, signals, strict=True)]


def _fill(network: nn.Module, weights: Mapping[str, Floats]) -> None:
    """Raises RuntimeError if the weights are another network's."""
    network.load_state_dict({name: torch.tensor(weight) for name, weight in weights.items()})
    network.eval()


def _three_classes(logits: Tensor) -> Floats:
    """SciTail has no contradictions, so neither have these models."""
    return nn.functional.pad(logits.softmax(1), (0, 1)).numpy()
