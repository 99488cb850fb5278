"""InferSent's objective: label a pair from (u, v, |u - v|, u * v)."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from nsqa.encoders.network import Network
from nsqa.records import Label
from nsqa.training.encoders.objective import Objective
from nsqa.training.entailment.examples import LabelledPair

_HIDDEN_SIZE = 512


class Inference(Objective):
    needs = "labelled pairs"

    def __init__(self, network: Network, pairs: Sequence[LabelledPair]) -> None:
        super().__init__()
        self.network = network
        read = ((network.read([pair.premise, pair.hypothesis]), pair.label) for pair in pairs)
        self._examples = [(u, v, list(Label).index(label)) for (u, v), label in read if u and v]
        self.lengths = [len(example[0]) for example in self._examples]
        self.classify = nn.Sequential(
            nn.Linear(4 * network.size, _HIDDEN_SIZE), nn.Tanh(), nn.Linear(_HIDDEN_SIZE, len(Label))
        )

    def forward(self, batch: Sequence[int], rng: np.random.Generator) -> Tensor:
        premises, hypotheses, labels = zip(*(self._examples[index] for index in batch), strict=True)
        u, v = self.network(premises), self.network(hypotheses)
        logits = self.classify(torch.cat([u, v, (u - v).abs(), u * v], 1))
        return nn.functional.cross_entropy(logits, torch.tensor(labels, device=logits.device))
