"""The TOML file that trains a scorer: one with `task = "questions"`."""

from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveFloat, PositiveInt

from nsqa.errors import InputError
from nsqa.formats.settings import read_settings
from nsqa.models.entailment.config import Adapter
from nsqa.models.folder import ModelFolder
from nsqa.training.config import Files, LocatedAdapter, ModelName, Stage, TuningConfig


class QuestionLesson(Stage):
    train: Files
    learning_rate: PositiveFloat = 5e-4
    batch_size: PositiveInt = 8
    checks: PositiveInt = 1
    facts: bool = True
    """Whether the questions come with facts. Without, a lesson costs a third as much."""
    rivals: PositiveInt = 2
    """How many wrong choices the right one is ranked against."""
    worlds: NonNegativeInt = 0
    """How many invented worlds are mixed in; each gives 30 questions and about 100 claims."""
    claims: NonNegativeInt = 0
    """About how many claims are made from the retrieved facts."""


class QuestionConfig(TuningConfig):
    task: Literal["questions"]
    model: ModelName = "default"
    """Its entailment parts are copied. Without a table `scorer`, training goes on from its scorer."""
    dev: Files
    scorer: LocatedAdapter[Adapter] | None = None
    selector: Stage = Stage(epochs=5, learning_rate=1e-2, checks=5)
    """Only a new scorer gets a new selector."""
    lessons: tuple[QuestionLesson, ...] = Field(min_length=1)


def read_question_config(path: Path) -> QuestionConfig:
    config = read_settings(QuestionConfig, path, context=path.parent)
    if config.scorer is None and not ModelFolder.open(config.model).has_scorer:
        cause = f"{config.model} has no scorer to go on from. Add a table [scorer] with a backbone."
        raise InputError(cause, path)
    return config
