"""`train` and `download`."""

from pathlib import Path
from typing import Annotated

import typer

import nsqa
from nsqa.assets.cache import cache_folder
from nsqa.cli import options


def train(
    config: Annotated[Path, typer.Argument(metavar="CONFIG.toml", help="Names the data and the settings.")],
    output: Annotated[
        Path | None,
        typer.Option(
            "-o", "--output-file", metavar="DIR", help="The new model's folder; by default runs/CONFIG."
        ),
    ] = None,
) -> None:
    """Train a model. After a stop, the same command goes on from where it was."""
    print(nsqa.train(config, output))


def download(model: options.Model = "default", kb: options.Knowledge = "starter") -> None:
    """Fetch and prepare all that a model needs, and print the cache folder.

    For an offline machine, run this on a connected one, and copy that folder to the same place there.
    """
    nsqa.load(model, kb).entail("Ice melts.", "Ice melts.")  # each part loads on first use
    print(cache_folder())
