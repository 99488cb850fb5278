"""`train` and `download`."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from typing import Annotated

import typer

import nsqa
from nsqa.assets.cache import cache_folder
from nsqa.assets.shipped import model_names
from nsqa.cli import options
from nsqa.errors import MissingExtraError


def train(config: options.Config, output: options.NewFolder = None) -> None:
    """Train a model. After a stop, the same command goes on from where it was."""
    try:
        print(nsqa.train(config, output))
    except KeyboardInterrupt:
        print("nsqa: stopped. The same command goes on from the last saved step.", file=sys.stderr)
        raise


def download(
    models: Annotated[
        list[str] | None,
        typer.Option("--model", metavar="NAME|DIR", help="Only this model; may be given several times."),
    ] = None,
    kb: options.Knowledge = "starter",
) -> None:
    """Fetch and prepare all that the shipped models and encoders need, and print the cache folder.

    The large `accurate` is fetched only if --model names it.
    For an offline machine, run this on a connected one, and copy that folder to the same place there.
    """
    from nsqa.encoders import ENCODERS, make_encoder
    from nsqa.encoders.minilm import MiniLM
    from nsqa.models.folder import ModelFolder
    from nsqa.reasoning.loading import has_scorer

    for model in models or [name for name in model_names() if not ModelFolder.open(name).config.adviser]:
        with nullcontext() if models else _unless_it_needs_an_extra(model):
            reasoner = nsqa.load(model, kb)
            reasoner.entail("Ice melts.", "Ice melts.")  # each part loads on first use
            if has_scorer(model):
                reasoner.ask("What melts?", ["ice", "light"])
                reasoner.ask("What melts?", context="Ice melts.")
    for encoder in [MiniLM.name] if models else ENCODERS:  # that one finds passages
        with _unless_it_needs_an_extra(encoder):
            make_encoder(encoder).encode(["Ice melts."])
    print(cache_folder())


@contextmanager
def _unless_it_needs_an_extra(name: str) -> Iterator[None]:
    try:
        yield
    except MissingExtraError as error:
        print(f"Left out {name}: {error}", file=sys.stderr)
