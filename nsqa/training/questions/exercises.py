"""What the scorer learns from: pairs to rank against each other, and pairs to label."""

import random
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import torch
from torch import Tensor

from nsqa.contrast import EditKind, contrast_pairs
from nsqa.errors import InputError
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.fields import MAX_CHARACTERS, checked_text, straight, tidy
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.kb.index.finder import FactFinder
from nsqa.language.morphology import capitalised
from nsqa.models.aggregator import likeliest
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import Floats
from nsqa.models.scorer import plausibility
from nsqa.reasoning.strategies.search.gathering import ChoiceFacts, posed, readings
from nsqa.reasoning.strategies.search.steps import Chain, as_premise
from nsqa.records import Label, Question
from nsqa.runtime.batching import chunks
from nsqa.runtime.progress import progress
from nsqa.training.config import Stage
from nsqa.training.entailment.examples import MAX_WORDS, LabelledPair
from nsqa.training.entailment.tuning import Tuner


@dataclass(frozen=True, slots=True)
class Keyed:
    stem: str
    choices: tuple[str, ...]
    """The right one comes first."""


def read_keyed(files: Iterable[Path]) -> list[Keyed]:
    found = []
    for file in files:
        for question, key in read_labelled(file, task=Task.QUESTION):
            if not question.choices:
                line = question.source.line if question.source else None
                raise InputError("the question has no choices, and training ranks them.", file, line)
            choices = sorted(question.choices, key=lambda choice: choice.label != key)
            found.append(Keyed(_after_context(question), tuple(choice.text for choice in choices)))
    return found


def _after_context(question: Question) -> str:
    context = straight(tidy(question.context))
    stem = question.stem if context in question.stem else f"{context} {question.stem}"
    return checked_text(stem, "the question with its context", MAX_CHARACTERS["question"], question.source)


def gathered(
    questions: Sequence[Keyed], finder: FactFinder | None, selector: Mapping[str, Floats]
) -> list[list[ChoiceFacts]]:
    shown = progress("Gathering facts", questions, unit="question")
    return [readings(finder, selector, one.stem, one.choices) for one in shown]


@dataclass(frozen=True, slots=True)
class Exercise:
    pairs: tuple[SpannedPair, ...]
    """Facts as the premise, and a statement or a question with one choice as the hypothesis."""
    labels: tuple[Label, ...] = ()
    """For each pair, what its facts make of it. With none, the first is to come out above the others."""


def ranking(
    question: Keyed,
    readings: Sequence[ChoiceFacts],
    rivals: int | None = None,
    rng: random.Random | None = None,
) -> Exercise:
    """The right choice, against the `rivals` that the selector likes best. `rng` breaks ties."""
    others = list(range(1, len(readings)))
    if rng:
        rng.shuffle(others)
    others = sorted(others, key=lambda index: -readings[index].relevance)[:rivals]
    pairs = (posed(question.stem, question.choices[index], readings[index]) for index in (0, *others))
    return Exercise(tuple(SpannedPair.whole(*pair) for pair in pairs))


def labelling(claims: Sequence[LabelledPair]) -> list[Exercise]:
    """In threes of like length, so that an exercise costs about as much as a question."""
    ordered = sorted(claims, key=lambda one: len(one.premise) + len(one.hypothesis))
    return [
        Exercise(
            tuple(SpannedPair.whole(one.premise, one.hypothesis) for one in three),
            labels=tuple(one.label for one in three),
        )
        for three in chunks(ordered, 3)
    ]


def tune_scorer(
    tuner: Tuner, title: str, stage: Stage, train: Sequence[Exercise], dev: Sequence[Exercise]
) -> None:
    tuner.fit(
        title,
        stage,
        [exercise.pairs for exercise in train],
        lambda rows, batch: _loss([train[row] for row in rows], tuner.logits(batch)[0]),
        lambda: ranked_first(dev, tuner.probabilities([pair for one in dev for pair in one.pairs])),
        data=(train, dev),
    )


def ranked_first(ranked: Sequence[Exercise], probabilities: Floats) -> float:
    """The share of them whose right choice wins. `probabilities` has a row for each of their pairs."""
    scores = plausibility(probabilities)
    groups = np.split(scores, np.cumsum([len(exercise.pairs) for exercise in ranked])[:-1])
    return float(np.mean([(group[0] > group[1:]).all() for group in groups]))


def _loss(exercises: Sequence[Exercise], logits: Tensor) -> Tensor:
    """Ranking moves entailment against contradiction, and leaves neutral free to say "not in the facts"."""
    loss = logits.new_zeros(())
    for exercise, rows in zip(exercises, logits.split([len(one.pairs) for one in exercises]), strict=True):
        if exercise.labels:
            targets = [list(Label).index(label) for label in exercise.labels]
            loss = loss + torch.nn.functional.cross_entropy(rows, torch.tensor(targets, device=rows.device))
        else:
            loss = loss - (rows[:, 0] - rows[:, 2]).log_softmax(0)[0]
    return loss / len(exercises)


_CONFIDENT = 0.9


def real_claims(read: Sequence[Chain], count: int, tuner: Tuner, rng: random.Random) -> list[LabelledPair]:
    """About `count`: half are edited facts, and half are facts judged by their neighbours."""
    if not count or not any(read):
        return []
    return [*_edited(read, count // 2, rng), *_judged(read, count // 2, tuner, rng)]


def _edited(read: Sequence[Chain], count: int, rng: random.Random) -> list[LabelledPair]:
    texts = dict.fromkeys(as_premise([step]) for steps in read for step in steps)
    short = [capitalised(text) for text in texts if len(text.split()) <= MAX_WORDS]
    seeds = [(text, text) for text in rng.sample(short, len(short))]
    pairs = contrast_pairs(seeds, dict.fromkeys(EditKind, count // len(EditKind)), rng)
    return [LabelledPair(pair.premise, pair.hypothesis, pair.labels[0]) for pair in pairs]


def _judged(read: Sequence[Chain], count: int, tuner: Tuner, rng: random.Random) -> list[LabelledPair]:
    """Mostly true claims that the facts do not state. The labels are the untuned backbone's.

    Its contradictions are left out: it gives that label to two facts that merely differ.
    """
    usable = [steps for steps in read if len(steps) > 1]
    pairs = [
        (as_premise(steps[1 : rng.randint(2, 3)]), as_premise(steps[:1]))
        for steps in rng.sample(usable, min(count, len(usable)))
    ]
    rows = tuner.read("Labelling claims", [SpannedPair.whole(*pair) for pair in pairs], untuned=True)
    return [
        LabelledPair(*pair, likeliest(row))
        for pair, row in zip(pairs, rows, strict=True)
        if row.max() >= _CONFIDENT and likeliest(row) != Label.CONTRADICTION
    ]
