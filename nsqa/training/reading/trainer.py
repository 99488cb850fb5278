"""Train a reader or a verifier, and put it into a copy of a model's folder."""

from collections.abc import Mapping
from pathlib import Path

from pydantic import Field, PositiveFloat, PositiveInt
from torch import Tensor

from nsqa.models.adapters import in_part, trained_weights
from nsqa.models.entailment.config import Adapter
from nsqa.models.folder import ModelFolder, ReadingPart
from nsqa.training.cards import card_up_to, write_card
from nsqa.training.checkpoints import copy_model, save_halved
from nsqa.training.config import Files, LocatedAdapter, ModelName, Stage, TuningConfig
from nsqa.training.entailment.examples import Example, read_files
from nsqa.training.entailment.tuning import Tuner, scored
from nsqa.training.reading.spans import SpanTuner, read_spans

_Trained = tuple[Mapping[str, Tensor], str, list[tuple[str, int, float]]]
"""The weights; and for the card, the names of its figures and a row for each dev file."""


class ReadingLesson(Stage):
    train: Files
    dev: Files
    learning_rate: PositiveFloat = 5e-4
    batch_size: PositiveInt = 24
    checks: PositiveInt = 1
    strength: float = Field(1.0, gt=0, le=1)
    """The share of its change that is kept. With less, more stays of what the model knew before."""


class ReadingConfig(TuningConfig):
    task: ReadingPart
    model: ModelName = "default"
    """Its other parts are copied."""
    adapter: LocatedAdapter[Adapter]
    lessons: tuple[ReadingLesson, ...] = Field(min_length=1)


def train_reading_part(settings: ReadingConfig, config: Path, folder: Path) -> None:
    origin = ModelFolder.open(settings.model)
    weights, heads, rows = (_reader if settings.task == "reader" else _verifier)(settings)
    copy_model(origin, folder, {settings.task: settings.adapter})
    save_halved(weights, folder / f"{settings.task}.safetensors")
    text = [card_up_to(origin, settings.task), f"`{settings.adapter.backbone.name}` with a LoRA adapter."]
    write_card(folder, config, text, heads, rows)


def _reader(settings: ReadingConfig) -> _Trained:
    lessons = [(one.stage, read_spans(one.train), read_spans(one.dev)) for one in settings.lessons]
    tuner = SpanTuner(settings.adapter, settings.seed)
    for number, lesson in enumerate(lessons, 1):
        with in_part(tuner.network, settings.lessons[number - 1].strength):
            tuner.tune(f"Reader, lesson {number} of {len(lessons)}", *lesson)
    dev = {file.name: read_spans([file]) for file in settings.lessons[-1].dev}
    rows = [(name, len(own), tuner.chance_of_answer(own)) for name, own in dev.items()]
    return trained_weights(tuner.network), "questions | mean probability of the answer", rows


def _verifier(settings: ReadingConfig) -> _Trained:
    def examples(*files: Path) -> list[Example]:
        return list(map(Example.whole, read_files(files)))

    lessons = [(one.stage, examples(*one.train), list(map(examples, one.dev))) for one in settings.lessons]
    tuner = Tuner(settings.adapter, settings.seed, settings.precision)
    for number, lesson in enumerate(lessons, 1):
        with in_part(tuner.network, settings.lessons[number - 1].strength):
            tuner.tune(f"Verifier, lesson {number} of {len(lessons)}", *lesson)
    scores = (scored(own, tuner.probabilities([one.pair for one in own])) for own in lessons[-1][2])
    files = settings.lessons[-1].dev
    rows = [(file.name, one.count, one.correct / one.count) for file, one in zip(files, scores, strict=True)]
    return tuner.network.stored_weights(), "pairs | accuracy", rows
