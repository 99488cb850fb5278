"""The TOML file that `nsqa train` takes."""

import os
import re
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import (
    AfterValidator,
    Field,
    NonNegativeFloat,
    PositiveFloat,
    PositiveInt,
    ValidationInfo,
    model_validator,
)

from nsqa.assets.hub import HubModel
from nsqa.assets.shipped import model_names
from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.settings import Settings, read_settings
from nsqa.kb.matchers import DEFAULT_MATCHER
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig
from nsqa.models.folder import ModelFolder

AnyAdapter = TypeVar("AnyAdapter", bound=Adapter)


def _locate(path: Path, info: ValidationInfo) -> Path:
    """Expand variables, and take a relative path from the config's folder."""
    expanded = os.path.expandvars(path.expanduser())
    if unset := re.search(r"\$\{?(\w+)", expanded):
        raise ValueError(f"set the environment variable {unset[1]}")
    return Path(info.context) / expanded  # type: ignore[arg-type]


File = Annotated[Path, AfterValidator(_locate)]
Files = Annotated[list[File], Field(min_length=1)]


class DataFiles(Settings):
    train: Files
    dev: Files
    replay: list[File] = []  # noqa: RUF012 (pydantic copies it)
    """Other NLI data, rehearsed so that the backbone keeps what it knew."""
    held_out: float = Field(0.1, gt=0, lt=1)
    """The share of training hypotheses that only NSnet sees, so that it learns from unfamiliar pairs."""


class Stage(Settings):
    epochs: PositiveFloat = 1.0
    learning_rate: PositiveFloat = 8e-4
    batch_size: PositiveInt = 32
    checks: PositiveInt = 4
    """How often dev is scored. The best check is kept."""
    max_gradient_norm: PositiveFloat = 1.0


class Lesson(Stage):
    """A stage of tuning, and how many other pairs of each kind go with each labelled pair."""

    replayed: NonNegativeFloat = 0.25
    varied: NonNegativeFloat = 0.1
    edited: NonNegativeFloat = 0.4
    partial: NonNegativeFloat = 0.15


class Thinning(Lesson):
    """A last lesson, in which a network learns to do without `share` of its feed-forward layers' work."""

    share: float = Field(gt=0, lt=1)
    learning_rate: PositiveFloat = 2e-4
    batch_size: PositiveInt = 16
    checks: PositiveInt = 1


class TrainingConfig(Settings):
    seed: int = Field(0, ge=0)
    precision: Literal["fp32", "bf16"] = "fp32"
    knowledge: str = "starter"
    matcher: str = DEFAULT_MATCHER
    data: DataFiles
    neural: CrossEncoderConfig = CrossEncoderConfig()
    start: str | None = None
    """The model whose adapter and head training starts from. Without a `neural` table, that is `default`."""
    teacher: str | None = None
    """A finished model, whose readings take the place of the backbone's own among the targets."""
    expert_lessons: tuple[Lesson, ...] = Field((Lesson(),), min_length=1)
    lessons: tuple[Lesson, ...] = Field((Lesson(),), min_length=1)
    thinning: Thinning | None = None
    nsnet: Stage = Stage(epochs=20, learning_rate=1e-3, batch_size=64, checks=20)

    @model_validator(mode="after")
    def _parts_fit(self) -> "TrainingConfig":
        if "expert_lessons" in self.model_fields_set and not self.neural.expert:
            raise ValueError("expert_lessons needs a table [neural.expert] that names the expert's backbone")
        if self.neural.new_classifier and not self.teacher:
            raise ValueError("new_classifier needs a `teacher`, since such a backbone can label nothing")
        return self


def read_config(path: StrPath) -> TrainingConfig:
    folder = Path(path).parent
    config = read_settings(TrainingConfig, path, context=folder)
    start = config.start or (None if "neural" in config.model_fields_set else "default")
    neural = located(config.neural, folder)
    if start:
        start = located_model(start, folder)
        neural = _starting_point(start, config, path)
    if neural.expert:
        neural = neural.model_copy(update={"expert": located(neural.expert, folder)})
    knowledge = located_knowledge(config.knowledge, folder)
    teacher = config.teacher and located_model(config.teacher, folder)
    if neural.new_classifier and not teacher:  # its backbone can label nothing
        teacher = start
    return config.model_copy(
        update={"neural": neural, "start": start, "knowledge": knowledge, "teacher": teacher}
    )


def located_model(model: str, folder: Path) -> str:
    return model if model in model_names() else str(folder / model)


def located_knowledge(knowledge: str, folder: Path) -> str:
    """A bare name stays a name, unless the config's folder has a base of that name."""
    is_name = Path(knowledge).name == knowledge and not (folder / knowledge).is_dir()
    return knowledge if is_name else str(folder / knowledge)


def _starting_point(start: str, config: TrainingConfig, path: StrPath) -> CrossEncoderConfig:
    """Its expert is left behind: it has not learnt the new labels, and would overrule them."""
    if "neural" in config.model_fields_set:
        raise InputError("`start` brings its own backbone and sizes. Remove it, or the table [neural].", path)
    neural = ModelFolder.open(start).config.neural
    if not isinstance(neural, CrossEncoderConfig):
        raise InputError(f"start: {start} is not a cross-encoder model.", path)
    return neural.model_copy(update={"expert": None})


def located(adapter: AnyAdapter, folder: Path) -> AnyAdapter:
    """A backbone in a folder gets its full path, so that the model finds it from anywhere."""
    if not (local := folder / adapter.backbone.name).is_dir():
        return adapter
    return adapter.model_copy(update={"backbone": HubModel(str(local.resolve()))})
