"""Handing over one result: as text or JSON, and as a picture."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, TypeVar

import typer
from rich.console import RenderableType

from nsqa.records import Explained
from nsqa.render.proofs.targets import checked_target
from nsqa.render.terminal.console import console, print_json

Result = TypeVar("Result", bound=Explained)


def _checked(path: Path | None) -> Path | None:
    return path and checked_target(path, "proof", "-")


Picture = Annotated[
    Path | None,
    typer.Option(
        "--picture",
        metavar="FILE",
        callback=_checked,  # so that a bad name is refused before the model loads
        help="Also save the proof: drawn as .svg, .png or .pdf, or as .json.",
    ),
]


def show(
    result: Result, render: Callable[[Result], RenderableType], *, as_json: bool, picture: Path | None
) -> None:
    """The result is printed first, so that a picture that cannot be written does not cost it."""
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(render(result))
    if picture:
        result.proof.save(picture)
