"""The options of every command that reads a user's table."""

from typing import Annotated

import typer

from nsqa.formats.read_options import ReadOptions

Columns = Annotated[
    str | None,
    typer.Option(
        "--columns",
        metavar="FIELD=COLUMN,...",
        help="Which column holds each field, by its name or its number: 'premise=Text A,hypothesis=3'.",
    ),
]
Encoding = Annotated[
    str | None,
    typer.Option(
        "--encoding", metavar="NAME", help="Needed only if the text is not UTF-8, UTF-16 or Windows-1252."
    ),
]
SkipBad = Annotated[bool, typer.Option("--skip-bad", help="Report bad rows and go on without them.")]


def reading_of(columns: str | None, encoding: str | None, skip_bad: bool) -> ReadOptions:
    return ReadOptions(columns, encoding, skip_bad)
