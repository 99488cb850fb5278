"""The systems that experiments.py compares. Each gives its outcome on dev and test."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from nsqa.assets.cache import cached
from nsqa.kb import KnowledgeBase
from nsqa.models.neural import Floats
from nsqa.records import Label
from nsqa.training.entailment.examples import read_files
from nsqa.training.paper.base import Base, train_base
from nsqa.training.paper.config import Hyperparameters, PaperConfig
from nsqa.training.paper.corpus import PairCorpus, digest
from nsqa.training.paper.trainer import train_nsnet

Flags = NDArray[np.bool_]
Join = Callable[[Floats, Floats, Floats], Floats]


@dataclass(frozen=True)
class SystemScores:
    """Which pairs were labelled right."""

    dev: Flags
    test: Flags


class Systems:
    def __init__(self, config: PaperConfig, test: Sequence[Path], knowledge: KnowledgeBase) -> None:
        self._config, self._knowledge = config, knowledge
        self._splits = [
            PairCorpus.of(read_files(files)) for files in (config.data.train, config.data.dev, test)
        ]
        self._bases: dict[object, Base] = {}
        self.test_hypotheses = self._splits[2].hypotheses

    def recipe(self, seed: int, **changes: dict[str, Any]) -> Hyperparameters:
        """The shipped NSnet's, with some keys of its tables changed."""
        tables = self._config.model_dump(include={"neural", "base", "nsnet"})
        return Hyperparameters(
            seed=seed, **{name: table | changes.get(name, {}) for name, table in tables.items()}
        )

    def majority(self) -> SystemScores:
        usual = _entailed(self._splits[0]).mean()
        return self._outcome([np.full(len(split), usual) > 0.5 for split in self._splits[1:]])

    def base(self, recipe: Hyperparameters) -> SystemScores:
        def predict() -> list[Floats]:
            return [self._base(recipe).probabilities(split)[:, 0] for split in self._splits[1:]]

        return self._outcome([found >= 0.5 for found in self._kept(predict, "base", _of_base(recipe))])

    def ensemble(
        self, recipe: Hyperparameters | None, matcher: str | None, join: Join, *, fitted: bool
    ) -> SystemScores:
        """With no `recipe` the neural score is 0, and with no `matcher` the lookup's.

        The threshold is 0.5, or is `fitted` on train.
        """
        splits = self._looked_up(matcher) if matcher else self._splits
        neural = self._neural(recipe) if recipe else [np.zeros_like(split.matcher) for split in splits]
        means = []
        for split, scores in zip(splits, neural, strict=True):
            joined = join(scores, split.matcher, split.similarities[:, 0])
            means.append(np.array([joined[rows].mean() for rows in split.rows]))
        threshold = _best_threshold(means[0], _entailed(splits[0])) if fitted else 0.5
        return self._outcome([mean >= threshold for mean in means[1:]])

    def nsnet(
        self, recipe: Hyperparameters, matcher: str, without: Literal["matcher", "lookup"] | None = None
    ) -> SystemScores:
        splits = self._splits if without == "lookup" else self._looked_up(matcher)
        if without == "matcher":  # 0.5 is where the hybrid layer centres it
            splits = [replace(split, matcher=np.full_like(split.matcher, 0.5)) for split in splits]

        def predict() -> list[Floats]:
            hybrid = train_nsnet(recipe, self._base(recipe), *splits[:2])
            return [hybrid.probabilities(split)[:, 0] for split in splits[1:]]

        signals = [split.symbolic_key() for split in splits]
        return self._outcome([found >= 0.5 for found in self._kept(predict, "nsnet", recipe, signals)])

    def _looked_up(self, matcher: str) -> list[PairCorpus]:
        return [split.looked_up(self._knowledge, matcher) for split in self._splits]

    def _base(self, recipe: Hyperparameters) -> Base:
        if _of_base(recipe) not in self._bases:
            self._bases[_of_base(recipe)] = train_base(recipe, *self._splits[:2])
        return self._bases[_of_base(recipe)]

    def _neural(self, recipe: Hyperparameters) -> list[Floats]:
        def predict() -> list[Floats]:
            readings = (self._base(recipe).recall(split, range(len(split))) for split in self._splits)
            return [logits.softmax(1)[:, 0].cpu().numpy() for logits, _ in readings]

        return self._kept(predict, "sub-facts", _of_base(recipe))

    def _kept(self, predict: Callable[[], list[Floats]], *settings: object) -> list[Floats]:
        """A finished run's predictions are kept in the cache."""
        key = digest(settings, [split.key for split in self._splits])
        folder = cached(f"training/predictions-{key}", lambda draft: np.savez(draft / "splits", *predict()))
        with np.load(folder / "splits.npz") as arrays:
            return list(arrays.values())

    def _outcome(self, predicted: Sequence[Flags]) -> SystemScores:
        return SystemScores(
            *(found == _entailed(split) for found, split in zip(predicted, self._splits[1:], strict=True))
        )


def _of_base(recipe: Hyperparameters) -> object:
    return recipe.seed, recipe.neural, recipe.base


def _entailed(split: PairCorpus) -> Flags:
    return np.array([label == Label.ENTAILMENT for label in split.labels])


def _best_threshold(scores: Floats, entailed: Flags) -> float:
    candidates = np.quantile(scores, np.linspace(0, 1, 201))
    return float(max(candidates, key=lambda threshold: np.mean((scores >= threshold) == entailed)))
