"""Train the selector from answer keys alone: the right choice's facts are to score highest."""

from collections.abc import Sequence
from functools import partial

import numpy as np
import torch
from torch import Tensor

from nsqa.kb.index.finder import FactFinder
from nsqa.models.neural import Floats
from nsqa.models.selector import FEATURES, SHAPES, relevance
from nsqa.reasoning.strategies.search.features import step_features
from nsqa.reasoning.strategies.search.gathering import retrieved
from nsqa.reasoning.strategies.search.step_pool import StepPool
from nsqa.runtime.batching import mixed_batches
from nsqa.runtime.progress import progress
from nsqa.training.config import Stage
from nsqa.training.loop import optimise
from nsqa.training.questions.exercises import Keyed


def featurise(finder: FactFinder, questions: Sequence[Keyed]) -> list[Tensor]:
    """(choices, facts, features) for each question that finds any facts."""
    found = []
    for question in progress("Retrieving for the selector", questions, unit="question"):
        if steps := retrieved(StepPool(finder), question.stem, question.choices):
            found.append(step_features(steps, question.stem, question.choices, finder.rarity))
    return list(map(torch.from_numpy, found))


def train_selector(
    train: Sequence[Tensor], dev: Sequence[Tensor], stage: Stage, seed: int
) -> dict[str, Floats]:
    """With no question to learn from, it scores all facts alike, and so keeps the order of retrieval."""
    weights = {name: torch.zeros(shape) for name, shape in SHAPES.items()}
    weights["spread"] += 1
    weights["shares"] += 1
    if train:
        sample = torch.cat([features.reshape(-1, FEATURES) for features in train[:500]])
        weights |= {"mean": sample.mean(0), "spread": sample.std(0, correction=0) + 0.01}
        torch.nn.init.xavier_uniform_(weights["hidden.weight"], generator=torch.Generator().manual_seed(seed))

        def loss(questions: Sequence[Tensor]) -> Tensor:
            scores = (relevance(weights, features).logsumexp(1) for features in questions)
            return -torch.stack([score.log_softmax(0)[0] for score in scores]).mean()

        optimise(
            "Selector",
            {name: weight.requires_grad_() for name, weight in weights.items() if "." in name},
            stage,
            batches=partial(mixed_batches, range(len(train)), stage.batch_size),
            loss=lambda rows: loss([train[row] for row in rows]),
            dev_score=lambda: -loss(dev or train).item(),
            seed=seed,
            checkpoint=None,  # it takes seconds
        )
    return {name: weight.detach().numpy() for name, weight in weights.items()}


def fit_shares(signals: Sequence[Floats]) -> Floats:
    """The weights of scorer and selector with the least log loss. Each is (choices, 2), the key first."""
    from scipy.optimize import minimize

    def loss(shares: Floats) -> float:
        return float(np.mean([np.logaddexp.reduce(one @ shares) - one[0] @ shares for one in signals]))

    # Bounded, since a small dev set with no error would ask for infinite confidence.
    return np.asarray(minimize(loss, np.ones(2), bounds=[(0.1, 3), (0, 3)]).x, np.float32)
