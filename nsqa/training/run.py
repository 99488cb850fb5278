"""`nsqa train`: read a config, and have its kind of model trained into a new folder."""

from pathlib import Path

from nsqa.errors import InputError
from nsqa.files import staged
from nsqa.formats.text import StrPath
from nsqa.training.config import read_config
from nsqa.training.trainer import train_cross_encoder


def train(config: StrPath, output: StrPath | None = None) -> Path:
    """Train the model that a TOML file describes, and return its folder (by default runs/NAME).

    Work in progress is kept in the cache, so the same call after a stop goes on from there.
    """
    settings = read_config(config)
    target = Path("runs", Path(config).stem) if output is None else Path(output)
    if target.exists() and (target.samefile(".") or not target.is_dir() or any(target.iterdir())):
        raise InputError("exists already. Remove it, or name another folder with -o.", target)
    with staged(target) as folder:
        folder.mkdir()
        train_cross_encoder(settings, Path(config), folder)
    return target
