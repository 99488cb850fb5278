"""Training examples, and the split that keeps some of them for NSnet."""

import random
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import DecomposedPair
from nsqa.records import Label

MAX_WORDS = 25
"""Pairs are generated from texts of at most this length: longer ones are often misparsed."""

Distribution = tuple[float, ...]
"""Probabilities in the order of `Label`."""


@dataclass(frozen=True, slots=True)
class LabelledPair:
    premise: str
    hypothesis: str
    label: Label


@dataclass(frozen=True, slots=True)
class Example:
    pair: SpannedPair
    target: Distribution
    sub_fact_targets: tuple[Distribution, ...]

    @classmethod
    def whole(cls, pair: LabelledPair) -> "Example":
        """The example whose one sub-fact is the whole hypothesis."""
        return cls.unsplit(pair.premise, pair.hypothesis, one_hot(pair.label))

    @classmethod
    def unsplit(cls, premise: str, hypothesis: str, target: Distribution) -> "Example":
        return cls(SpannedPair.whole(premise, hypothesis), target, (target,))


def one_hot(label: Label) -> Distribution:
    return tuple(float(label == other) for other in Label)


def mixture(label: Label, share: float, rest: Sequence[float]) -> Distribution:
    """`share` of the probability on `label`, and the remainder spread as `rest` is."""
    return tuple(share * own + (1 - share) * other for own, other in zip(one_hot(label), rest, strict=True))


def read_files(files: Iterable[Path]) -> list[LabelledPair]:
    return [
        LabelledPair(pair.premise, pair.hypothesis, label)
        for file in files
        for pair, label in read_labelled(file, task=Task.PAIR)
    ]


def decomposed(pairs: Sequence[LabelledPair], decomposer: Decomposer) -> list[DecomposedPair]:
    """A hypothesis that several pairs have is parsed once."""
    hypotheses = list(dict.fromkeys(pair.hypothesis for pair in pairs))
    parts = dict(zip(hypotheses, decomposer.decompose(hypotheses), strict=True))
    return [DecomposedPair(pair.premise, pair.hypothesis, parts[pair.hypothesis]) for pair in pairs]


def short_texts(pairs: Iterable[LabelledPair], rng: random.Random) -> list[str]:
    """The distinct short premises and hypotheses, shuffled."""
    texts = list(dict.fromkeys(text for pair in pairs for text in (pair.premise, pair.hypothesis)))
    return [text for text in rng.sample(texts, len(texts)) if len(text.split()) <= MAX_WORDS]


def hold_out(pairs: Sequence[LabelledPair], share: float) -> tuple[list[LabelledPair], list[LabelledPair]]:
    """The kept and the held-out pairs. SciTail repeats hypotheses, so each goes wholly to one side."""
    hypotheses = sorted(
        {pair.hypothesis for pair in pairs}, key=lambda text: (zlib.crc32(text.encode()), text)
    )
    held = set(hypotheses[: max(1, round(share * len(hypotheses)))])
    kept = [pair for pair in pairs if pair.hypothesis not in held]
    return kept, [pair for pair in pairs if pair.hypothesis in held]
