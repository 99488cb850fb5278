"""The TOML file that `nsqa train` takes."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Literal, TypeVar

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt, model_validator

from nsqa.assets.hub import HubModel
from nsqa.assets.shipped import model_names
from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.settings import Settings, read_settings
from nsqa.kb.matchers import DEFAULT_MATCHER
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig
from nsqa.models.folder import ModelFolder

T = TypeVar("T")
AnyAdapter = TypeVar("AnyAdapter", bound=Adapter)


def _located(locate: Callable[[T, Path], T]) -> AfterValidator:
    """A relative path is taken from the config's folder, which is the context of its validation."""
    return AfterValidator(lambda value, info: locate(value, info.context))


def _file(path: Path, folder: Path) -> Path:
    expanded = os.path.expandvars(path.expanduser())
    if unset := re.search(r"\$\{?(\w+)", expanded):
        raise ValueError(f"set the environment variable {unset[1]}")
    return folder / expanded


def _model(model: str, folder: Path) -> str:
    return model if not model or model in model_names() else str(folder / model)


def _adapter(adapter: Adapter, folder: Path) -> Adapter:
    """A backbone in a folder gets its full path, so that the model finds it from anywhere."""
    if isinstance(adapter, CrossEncoderConfig) and adapter.expert:
        adapter = adapter.model_copy(update={"expert": _adapter(adapter.expert, folder)})
    if not (local := folder / adapter.backbone.name).is_dir():
        return adapter
    return adapter.model_copy(update={"backbone": HubModel(str(local.resolve()))})


def located_knowledge(knowledge: str, folder: Path) -> str:
    """A bare name stays a name, unless the config's folder has a base of that name."""
    is_name = Path(knowledge).name == knowledge and not (folder / knowledge).is_dir()
    return knowledge if is_name else str(folder / knowledge)


File = Annotated[Path, _located(_file)]
Files = Annotated[list[File], Field(min_length=1)]
ModelName = Annotated[str, _located(_model)]
LocatedAdapter = Annotated[AnyAdapter, _located(_adapter)]


class LabelledFiles(Settings):
    train: Files
    dev: Files


class DataFiles(LabelledFiles):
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

    @property
    def stage(self) -> "Stage":
        """Without a subclass's own fields, which must not name a checkpoint."""
        return Stage.model_validate(self.model_dump(include=set(Stage.model_fields)))


class Lesson(Stage):
    """A stage of tuning, and how many other pairs of each kind go with each labelled pair."""

    replayed: NonNegativeFloat = 0.25
    varied: NonNegativeFloat = 0.1
    edited: NonNegativeFloat = 0.4
    partial: NonNegativeFloat = 0.15

    @property
    def stage(self) -> Stage:
        """A lesson of under one epoch has drawn its share of the pairs already, and reads them all."""
        return super().stage.model_copy(update={"epochs": max(self.epochs, 1.0)})


class Thinning(Lesson):
    """A last lesson, in which a network learns to do without `share` of its feed-forward layers' work."""

    share: float = Field(gt=0, lt=1)
    learning_rate: PositiveFloat = 2e-4
    batch_size: PositiveInt = 16
    checks: PositiveInt = 1


class TuningConfig(Settings):
    seed: int = Field(0, ge=0)
    precision: Literal["fp32", "bf16"] = "fp32"
    knowledge: Annotated[str, _located(located_knowledge)] = Field("starter", validate_default=True)


class TrainingConfig(TuningConfig):
    matcher: str = DEFAULT_MATCHER
    data: DataFiles
    neural: LocatedAdapter[CrossEncoderConfig] = CrossEncoderConfig()
    start: ModelName | None = None
    """The model whose adapter and head training starts from. Without a `neural` table, that is `default`."""
    teacher: ModelName | None = None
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
    config = read_settings(TrainingConfig, path, context=Path(path).parent)
    if "neural" not in config.model_fields_set:
        return _started_from(config.start or "default", config, path)
    if config.start:
        raise InputError("`start` brings its own backbone and sizes. Remove it, or the table [neural].", path)
    return config


def _started_from(start: str, config: TrainingConfig, path: StrPath) -> TrainingConfig:
    """Its expert is left behind: it has not learnt the new labels, and would overrule them."""
    neural = ModelFolder.open(start).config.neural
    if not isinstance(neural, CrossEncoderConfig):
        raise InputError(f"start: {start} is not a cross-encoder model.", path)
    neural = neural.model_copy(update={"expert": None})
    teacher = config.teacher or (start if neural.new_classifier else None)  # its backbone can label nothing
    return config.model_copy(update={"neural": neural, "start": start, "teacher": teacher})
