"""Train an adviser: one adapter over a large model, on questions and labelled pairs at once."""

import random
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, TypeVar

from pydantic import Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from nsqa.formats.settings import Settings
from nsqa.kb.index.finder import FactFinder
from nsqa.models.entailment.config import Adviser
from nsqa.models.folder import ADVISER_FILE, ModelFolder
from nsqa.reasoning.loading import open_knowledge
from nsqa.training.cards import card_up_to, write_card
from nsqa.training.checkpoints import copy_model, save_halved
from nsqa.training.config import Files, LocatedAdapter, ModelName, Stage, TuningConfig
from nsqa.training.entailment.edits import edited_pairs
from nsqa.training.entailment.examples import LabelledPair, read_files
from nsqa.training.entailment.tuning import Tuner
from nsqa.training.questions.exercises import (
    Exercise,
    gathered,
    labelling,
    ranked_first,
    ranking,
    read_keyed,
    tune_scorer,
)

T = TypeVar("T")

_RIVALS = 2


class Draw(Settings):
    files: Files
    count: PositiveInt | None = None
    """How many rows are drawn from them; by default, all."""


class QuestionDraw(Draw):
    facts: bool = True


class PairDraw(Draw):
    edited: NonNegativeFloat = 0
    """How many contrast edits go with each pair."""


class AdviserLesson(Stage):
    """All its draws are mixed. Learnt in turn, each would undo the one before."""

    questions: tuple[QuestionDraw, ...] = ()
    pairs: tuple[PairDraw, ...] = ()
    learning_rate: PositiveFloat = 5e-4
    batch_size: PositiveInt = 4
    checks: PositiveInt = 1

    @model_validator(mode="after")
    def _is_filled(self) -> "AdviserLesson":
        if not (self.questions or self.pairs):
            raise ValueError("a lesson needs `questions` or `pairs`")
        return self


class AdviserConfig(TuningConfig):
    task: Literal["adviser"]
    model: ModelName = "default"
    """The model that it advises."""
    adviser: LocatedAdapter[Adviser]
    lessons: tuple[AdviserLesson, ...] = Field(min_length=1)
    dev: QuestionDraw


def train_adviser(settings: AdviserConfig, config: Path, folder: Path) -> None:
    origin, knowledge = ModelFolder.open(settings.model), open_knowledge(settings.knowledge)
    finder = knowledge.finder() if knowledge else None
    dev = _ranked(settings.dev, origin, finder, random.Random(settings.seed))
    tuner = Tuner(settings.adviser, settings.seed, settings.precision)
    for number, lesson in enumerate(settings.lessons, 1):
        rng = random.Random(f"{settings.seed}/{number}")
        exercises = [one for draw in lesson.questions for one in _ranked(draw, origin, finder, rng)]
        exercises += (one for draw in lesson.pairs for one in labelling(_pairs(draw, rng)))
        tune_scorer(
            tuner, f"Adviser, lesson {number} of {len(settings.lessons)}", lesson.stage, exercises, dev
        )
    model = copy_model(origin, folder, {"adviser": settings.adviser})
    save_halved(tuner.network.stored_weights(), folder / ADVISER_FILE)
    text = [card_up_to(origin, "adviser"), f"`{settings.adviser.backbone.name}` with a LoRA adapter."]
    scorer = model.scorer(batch_size=32, device="cpu")
    found = scorer.read_choices([(pair.premise, pair.hypothesis) for one in dev for pair in one.pairs])
    heads = "questions, with three choices | accuracy (int8)"
    write_card(folder, config, text, heads, [("all", len(dev), ranked_first(dev, found))])


def _ranked(
    draw: QuestionDraw, origin: ModelFolder, finder: FactFinder | None, rng: random.Random
) -> list[Exercise]:
    questions = _drawn(read_keyed(draw.files), draw, rng)
    read = gathered(questions, finder if draw.facts else None, origin.scorer_parts()[2])
    return [ranking(one, own, _RIVALS, rng) for one, own in zip(questions, read, strict=True)]


def _pairs(draw: PairDraw, rng: random.Random) -> list[LabelledPair]:
    pairs = _drawn(read_files(draw.files), draw, rng)
    edits = edited_pairs([pairs], round(draw.edited * len(pairs)), rng)
    return [*pairs, *(LabelledPair(one.premise, one.hypothesis, one.labels[0]) for one in edits)]


def _drawn(rows: Sequence[T], draw: Draw, rng: random.Random) -> list[T]:
    return rng.sample(rows, min(draw.count or len(rows), len(rows)))
