"""Train NSnet's two layers over a finished neural module."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

import numpy as np
import torch
from scipy.optimize import minimize_scalar
from torch import Tensor

from nsqa.models.aggregator import Signals
from nsqa.models.neural import Floats
from nsqa.models.nsnet import Features, NSnet, featurise, weight_shapes
from nsqa.runtime.batching import mixed_batches
from nsqa.training.config import Stage
from nsqa.training.entailment.examples import Distribution
from nsqa.training.loop import optimise

LabelledSignals = Sequence[tuple[Signals, Distribution]]


def train_nsnet(
    train: LabelledSignals, dev: LabelledSignals, stage: Stage, *, seed: int
) -> dict[str, Floats]:
    """NSnet's weights at the check with the least log loss on dev, and the temperature that fits dev."""
    train_features, train_labels = _tensors(under_any_knowledge(train))
    dev_features, dev_labels = _tensors(under_any_knowledge(dev))
    weights = _initial_weights(train_features.sub_facts.shape[-1], seed)
    network = NSnet(weights)

    def loss(features: Features, labels: Tensor, rows: list[int] | slice) -> Tensor:
        batch = Features(features.sub_facts[rows], features.present[rows], features.pair[rows])
        return torch.nn.functional.cross_entropy(network.logits(batch), labels[rows])

    optimise(
        "NSnet",
        {name: weight for name, weight in weights.items() if weight.requires_grad},
        stage,
        batches=partial(mixed_batches, range(len(train_labels)), stage.batch_size),
        loss=lambda rows: loss(train_features, train_labels, rows),
        dev_score=lambda: -loss(dev_features, dev_labels, slice(None)).item(),
        seed=seed,
        checkpoint=None,  # it takes seconds
    )
    with torch.no_grad():
        weights["temperature"].fill_(fit_temperature(network.logits(dev_features), dev_labels))
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def fit_temperature(logits: Tensor, targets: Tensor) -> float:
    """The divisor of the logits with the least log loss (Guo et al. 2017).

    It is bounded, since a small dev set with no error would ask for infinite confidence.
    """
    found = minimize_scalar(
        lambda temperature: torch.nn.functional.cross_entropy(logits / temperature, targets).item(),
        bounds=(0.5, 4),
    )
    return float(found.x)


def under_any_knowledge(examples: LabelledSignals) -> LabelledSignals:
    """Each example with the training base, with no base, and with a base that states its sub-facts outright.

    The label is the same each time, because a true hypothesis is not thereby an entailed one.
    """
    return [
        (replace(signals, similarities=similarities), label)
        for signals, label in examples
        for similarities in (
            signals.similarities,
            np.zeros_like(signals.similarities),
            np.ones_like(signals.similarities),
        )
    ]


def _tensors(examples: LabelledSignals) -> tuple[Features, Tensor]:
    features = featurise([signals for signals, _ in examples])
    arrays = (features.sub_facts, features.present, features.pair)
    return Features(*map(torch.from_numpy, arrays)), torch.tensor([target for _, target in examples])


def _initial_weights(feature_size: int, seed: int) -> dict[str, Tensor]:
    """The output layer starts at zero, so NSnet starts as its neural module."""
    generator = torch.Generator().manual_seed(seed)
    weights = {name: torch.zeros(shape) for name, shape in weight_shapes(feature_size).items()}
    for name in ("hybrid.weight", "compositional.weight"):
        torch.nn.init.xavier_uniform_(weights[name], generator=generator)
    return {name: weight.requires_grad_(name != "temperature") for name, weight in weights.items()}
