"""The TOML file that `nsqa train` takes."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, ValidationInfo

from nsqa.assets.hub import HubModel
from nsqa.formats.settings import Settings, read_settings
from nsqa.formats.text import StrPath
from nsqa.kb.matchers import DEFAULT_MATCHER
from nsqa.models.cross_encoder_config import CrossEncoderConfig


def _locate(path: Path, info: ValidationInfo) -> Path:
    """Expand variables, and take a relative path from the config's folder."""
    expanded = os.path.expandvars(path.expanduser())
    if unset := re.search(r"\$\{?(\w+)", expanded):
        raise ValueError(f"set the environment variable {unset[1]}")
    return Path(info.context) / expanded  # type: ignore[arg-type]


Files = Annotated[list[Annotated[Path, AfterValidator(_locate)]], Field(min_length=1)]


class Data(Settings):
    train: Files
    dev: Files
    held_out: float = Field(0.1, gt=0, lt=1)
    """The share of training hypotheses that only NSnet sees, so that it learns from unfamiliar pairs."""


class Stage(Settings):
    epochs: PositiveFloat = 1.0
    learning_rate: PositiveFloat = 8e-4
    batch_size: PositiveInt = 32
    checks: PositiveInt = 4
    """How often dev is scored. The best check is kept."""
    max_gradient_norm: PositiveFloat = 1.0


class Generated(Settings):
    """How many pairs of each kind are made, for each labelled pair."""

    opposites: NonNegativeFloat = 0.15
    swapped: NonNegativeFloat = 0.06
    joined: NonNegativeFloat = 0.08
    partial: NonNegativeFloat = 0.25


class TrainingConfig(Settings):
    seed: int = Field(0, ge=0)
    precision: Literal["fp32", "bf16"] = "fp32"
    knowledge: str = "starter"
    matcher: str = DEFAULT_MATCHER
    data: Data
    generated: Generated = Generated()
    neural: CrossEncoderConfig = CrossEncoderConfig()
    teacher: Stage = Stage()
    student: Stage = Stage(learning_rate=4e-4)
    nsnet: Stage = Stage(epochs=20, learning_rate=1e-3, batch_size=64, checks=20)


def read_config(path: StrPath) -> TrainingConfig:
    folder = Path(path).parent
    config = read_settings(TrainingConfig, path, context=folder)
    if (local := folder / config.neural.backbone.name).is_dir():  # the model must find it from anywhere
        neural = config.neural.model_copy(update={"backbone": HubModel(str(local.resolve()))})
        config = config.model_copy(update={"neural": neural})
    if (local := folder / config.knowledge).is_dir():
        config = config.model_copy(update={"knowledge": str(local)})
    return config
