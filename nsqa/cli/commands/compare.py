"""`compare`."""

from typing import Annotated

import typer

from nsqa.cli import options
from nsqa.cli.commands.evaluate import IdPrefix, one_standard_input
from nsqa.cli.read_options import Columns, Encoding, SkipBad, reading_of
from nsqa.formats.content import display_name
from nsqa.formats.datasets.gold import read_gold
from nsqa.render.terminal.console import console, print_json

_ROWS_SHOWN = 20


def compare(
    first: Annotated[str, typer.Argument(metavar="A", help="A leaderboard file, or any output of predict.")],
    second: Annotated[str, typer.Argument(metavar="B", help="Another, for the same examples.")],
    gold_file: Annotated[
        str,
        typer.Option("--gold", metavar="FILE", help="The labelled file, or a leaderboard's answers file."),
    ],
    as_json: options.Json = False,
    every_row: Annotated[
        bool, typer.Option("--all", help=f"List every row that differs, not the first {_ROWS_SHOWN}.")
    ] = False,
    id_prefix: IdPrefix = "",
    columns: Columns = None,
    encoding: Encoding = None,
    skip_bad: SkipBad = False,
) -> None:
    """Test whether one file of predictions is better than another, and list the rows where they differ."""
    one_standard_input(first, second, gold_file)
    gold = read_gold(
        gold_file, reading_of(columns, encoding, skip_bad), id_prefix=id_prefix, keys_suffice=True
    )
    from nsqa.cli.comparison_tables import render_comparison
    from nsqa.evaluation import comparison
    from nsqa.evaluation.marking import mark
    from nsqa.formats.predictions.matching import read_predictions

    a, b = (mark(gold, read_predictions(file, gold, skip_extra=skip_bad)) for file in (first, second))
    result = comparison.compare(gold, a, b)
    if as_json:
        print_json(result.to_dict())
    else:
        names = display_name(first), display_name(second)
        console().print(render_comparison(result, names, None if every_row else _ROWS_SHOWN))
