"""`verify`."""

from typing import Annotated

import typer

import nsqa
from nsqa.cli import options
from nsqa.render.terminal.console import print_json, printable


def verify(
    results: Annotated[
        str, typer.Argument(metavar="RESULTS.jsonl", help="From predict or --json; - is standard input.")
    ],
    kb: Annotated[
        str | None,
        typer.Option("--kb", metavar="NAME|PATH", help="The base or the documents that the results cite."),
    ] = None,
    inputs: Annotated[
        str | None,
        typer.Option("--input", metavar="FILE", help="The pairs, claims or questions that were answered."),
    ] = None,
    as_json: options.Json = False,
    id_prefix: options.IdPrefix = "",
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
) -> None:
    """Check saved results against their sources, with no model.

    It exits with 0 if every quote and rule holds, and with 1 if one does not.
    """
    found = nsqa.verify(
        results, kb, input=inputs, id_prefix=id_prefix, columns=columns, encoding=encoding, skip_bad=skip_bad
    )
    if as_json:
        print_json(found.to_dict())
    else:
        print(*map(printable, found.lines()), sep="\n")
    if not found.holds:
        raise typer.Exit(1)
