"""`nsqa train`: read a config, and have its kind of model trained into a new folder."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from nsqa.errors import InputError, unknown_name
from nsqa.formats.content import StrPath
from nsqa.formats.settings import read_settings, read_toml
from nsqa.runtime.files import staged

Trainer = Callable[[Path], None]
"""Fills a model folder."""


def train(config: StrPath, output: StrPath | None = None) -> Path:
    """Train the model or the sentence encoder that a TOML file describes, and return its folder.

    That is runs/NAME by default. Work in progress is kept in the cache, so the same call after a stop
    goes on from there.
    """
    trainer = _trainer(Path(config))
    target = Path("runs", Path(config).stem) if output is None else Path(output)
    if target.exists() and (target.samefile(".") or not target.is_dir() or any(target.iterdir())):
        raise InputError("exists already. Remove it, or name another folder with -o.", target)
    with staged(target) as folder:
        folder.mkdir()
        trainer(folder)
    return target


def _trainer(config: Path) -> Trainer:
    """Only the wanted trainer is imported."""
    content = read_toml(config)
    if "encoder" in content:
        from nsqa.training.encoders.config import EncoderConfig
        from nsqa.training.encoders.trainer import train_encoder

        return partial(train_encoder, read_settings(EncoderConfig, config, context=config.parent), config)
    if content.get("task") in ("reader", "verifier"):
        from nsqa.training.reading.trainer import ReadingConfig, train_reading_part

        settings = read_settings(ReadingConfig, config, context=config.parent)
        return partial(train_reading_part, settings, config)
    if content.get("task") == "adviser":
        from nsqa.training.adviser import AdviserConfig, train_adviser

        return partial(train_adviser, read_settings(AdviserConfig, config, context=config.parent), config)
    if "task" in content:
        from nsqa.training.questions.config import read_question_config
        from nsqa.training.questions.trainer import train_scorer

        return partial(train_scorer, read_question_config(config), config)
    neural = content.get("neural")
    kind = str(neural.get("kind", "cross-encoder") if isinstance(neural, dict) else "cross-encoder")
    if kind == "cross-encoder":
        from nsqa.training.config import read_config
        from nsqa.training.entailment.trainer import train_cross_encoder

        return partial(train_cross_encoder, read_config(config), config)
    if kind == "decomposable-attention":
        from nsqa.training.paper.config import PaperConfig
        from nsqa.training.paper.trainer import train_paper_model

        return partial(train_paper_model, read_settings(PaperConfig, config, context=config.parent), config)
    known = ("cross-encoder", "decomposable-attention")
    raise InputError(f"neural.kind: {unknown_name('kind', kind, known)}", config)
