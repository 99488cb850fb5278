"""`evaluate` and `compare`."""

from pathlib import Path
from typing import Annotated

import typer

from nsqa.cli import options
from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.formats.datasets.gold import read_gold
from nsqa.formats.read_options import ReadOptions
from nsqa.render.proofs.targets import checked_target
from nsqa.render.terminal.console import console, print_json

_ROWS_SHOWN = 20


def evaluate(
    file: options.DatasetFile,
    report: Annotated[
        Path | None,
        typer.Option(metavar="OUT.html", help="Also write a page of figures and explained examples."),
    ] = None,
    predictions: Annotated[
        str | None,
        typer.Option(
            metavar="PRED", help="Score this leaderboard file or output of predict, and load no model."
        ),
    ] = None,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    id_prefix: options.IdPrefix = "",
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Measure accuracy on a file of labelled pairs, claims or questions.

    With --predictions, FILE may also be a leaderboard's answers file.
    """
    target = report and checked_target(report, "report", file, predictions)
    if predictions is not None:
        _one_standard_input(file, predictions)
        if (model, kb, aggregator, matcher) != ("default", "starter", None, None):
            raise InputError("--predictions scores a file, and runs no model. Leave out the model's options.")
    reading = ReadOptions(columns, encoding, skip_bad)
    gold = read_gold(file, reading, id_prefix=id_prefix, keys_suffice=predictions is not None)
    from nsqa.cli.evaluation_tables import render_evaluation
    from nsqa.evaluation.accuracy import mark_file, mark_results, summarise
    from nsqa.evaluation.report import write_report

    if predictions is not None:
        marks = mark_file(predictions, gold, skip_extra=skip_bad)
        settings = {"predictions": display_name(predictions)}
    else:
        from nsqa.reasoning.batch_runner import open_predictor

        swapped = {"aggregator": aggregator, "matcher": matcher}
        running = {"parser": parser, "batch_size": batch_size, "device": device}
        with open_predictor(model, kb, workers=workers, scheduler=scheduler, **swapped, **running) as runner:
            marks = mark_results(runner, gold, explained=target is not None)
        settings = {"model": model, "knowledge base": kb}
        settings |= {name: one for name, one in swapped.items() if one}
    result = summarise(gold, marks)
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(render_evaluation(result))
    if target:  # last, so that a full disk does not cost the figures
        write_report(target, gold, marks, result.to_dict(), settings)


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
    id_prefix: options.IdPrefix = "",
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
) -> None:
    """Test whether one file of predictions is better than another, and list the rows where they differ."""
    _one_standard_input(first, second, gold_file)
    reading = ReadOptions(columns, encoding, skip_bad)
    gold = read_gold(gold_file, reading, id_prefix=id_prefix, keys_suffice=True)
    from nsqa.cli.evaluation_tables import render_comparison
    from nsqa.evaluation import comparison
    from nsqa.evaluation.accuracy import mark_file

    a, b = (mark_file(file, gold, skip_extra=skip_bad) for file in (first, second))
    result = comparison.compare(gold, a, b)
    if as_json:
        print_json(result.to_dict())
    else:
        names = display_name(first), display_name(second)
        console().print(render_comparison(result, names, None if every_row else _ROWS_SHOWN))


def _one_standard_input(*files: str) -> None:
    if files.count("-") > 1:
        raise InputError("only one file can come from standard input. Name the others.")
