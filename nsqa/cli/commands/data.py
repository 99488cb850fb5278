"""nsqa data"""

import logging
from pathlib import Path
from typing import Annotated

import typer

from nsqa.assets.datasets import fetch_set, public_sets
from nsqa.cli import options
from nsqa.errors import choose
from nsqa.render.terminal.console import console, plain_table, print_json

log = logging.getLogger(__name__)

app = typer.Typer(no_args_is_help=True, rich_markup_mode=None, help="Get public datasets to evaluate on.")


@app.command()
def fetch(
    name: Annotated[str, typer.Argument(metavar="NAME", help="One of those that `nsqa data list` shows.")],
    folder: Annotated[
        Path | None,
        typer.Option("-o", "--output-file", metavar="DIR", help="By default a folder called NAME, here."),
    ] = None,
) -> None:
    """Download a dataset, and print the files that `nsqa evaluate` reads."""
    wanted = choose("dataset", name, public_sets())
    log.info("%s (%s). Licence: %s.", wanted.description, wanted.citation, wanted.licence)
    for file in fetch_set(wanted, folder or Path(name)):
        if file.name in wanted.unlabelled:
            log.info("%s has no answer keys: it is for `nsqa predict` only.", file)
        else:
            print(file)


@app.command("list")
def list_sets(as_json: options.Json = False) -> None:
    """Name the datasets, with their licences."""
    rows = [
        {"name": name, "description": known.description, "licence": known.licence, "citation": known.citation}
        for name, known in public_sets().items()
    ]
    if as_json:
        print_json(rows)
        return
    table = plain_table(*rows[0])
    for row in rows:
        table.add_row(*row.values())
    console().print(table)
