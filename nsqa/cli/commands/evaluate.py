"""`evaluate` and `compare`."""

from itertools import zip_longest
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
    files: Annotated[
        list[str],
        typer.Argument(
            metavar="FILE...",
            help="Labelled examples as JSON, TSV, CSV, xlsx or Parquet; - is standard input.",
        ),
    ],
    limit: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Score only the first N examples of each file.")
    ] = None,
    report: Annotated[
        list[Path] | None,
        typer.Option(
            metavar="OUT.html", help="Also write a page of figures and explained examples; one for each FILE."
        ),
    ] = None,
    predictions: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PRED",
            help="Score this leaderboard file or output of predict, and load no model; one for each FILE.",
        ),
    ] = None,
    strict: options.Strict = False,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    id_prefix: options.IdPrefix = "",
    columns: options.Columns = None,
    encoding: options.Encoding = None,
    skip_bad: options.SkipBad = False,
    labels: options.Labels = None,
    keys_from: options.KeysFrom = None,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
    workers: options.Workers = None,
    scheduler: options.Scheduler = None,
) -> None:
    """Score files of labelled pairs, claims or questions. Several give one table.

    With --predictions, FILE may also be a leaderboard's answers file.
    """
    predictions = predictions or []
    _one_standard_input(*files, *predictions)
    targets = [checked_target(one, "report", *files, *predictions) for one in report or ()]
    _check_counts(len(files), targets, predictions)
    if strict and (not predictions or limit or skip_bad):
        raise InputError(
            "--strict scores a whole submission. Give --predictions, and no --limit or --skip-bad."
        )
    if predictions and (model, kb, aggregator, matcher) != ("default", "starter", None, None):
        raise InputError("--predictions scores a file, and runs no model. Leave out the model's options.")
    reading = ReadOptions(columns, encoding, skip_bad, labels, keys_from)
    golds = [read_gold(file, reading, id_prefix=id_prefix, keys_suffice=bool(predictions)) for file in files]
    from nsqa.cli.evaluation_tables import print_sets, render_evaluation
    from nsqa.evaluation.accuracy import first_rows, mark_file, mark_results, summarise
    from nsqa.evaluation.marking import mark
    from nsqa.evaluation.report import write_report
    from nsqa.evaluation.run_record import run_record
    from nsqa.formats.predictions.submission import submitted

    scored, runner = [first_rows(gold, limit) for gold in golds], None
    if strict:
        marked = [mark(*submitted(file, gold)) for file, gold in zip(predictions, golds, strict=True)]
    elif predictions:
        marked = [
            mark_file(file, gold, skip_extra=skip_bad, limit=limit)
            for file, gold in zip(predictions, golds, strict=True)
        ]
    else:
        from nsqa.reasoning.batch_runner import open_predictor

        swapped = {"aggregator": aggregator, "matcher": matcher}
        running = {"parser": parser, "batch_size": batch_size, "device": device}
        with open_predictor(model, kb, workers=workers, scheduler=scheduler, **swapped, **running) as runner:
            marked = [mark_results(runner, gold, explained=bool(targets)) for gold in scored]
    results = [
        summarise(gold, marks, run_record(gold, reading, runner, file, limit=limit, strict=strict))
        for gold, marks, file in zip_longest(scored, marked, predictions)
    ]
    if as_json:
        sets = [result.to_dict() for result in results]
        print_json({"sets": sets} if len(files) > 1 else sets[0])
    elif len(files) == 1:
        console().print(render_evaluation(results[0]))
    else:
        print_sets(list(map(display_name, files)), results)
    # Last, so that a full disk does not cost the figures.
    for target, gold, marks, result in zip(targets, scored, marked, results, strict=False):
        write_report(target, gold, marks, result.to_dict())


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
    labels: options.Labels = None,
    keys_from: options.KeysFrom = None,
) -> None:
    """Test whether one file of predictions is better than another, and list the rows where they differ."""
    _one_standard_input(first, second, gold_file)
    reading = ReadOptions(columns, encoding, skip_bad, labels, keys_from)
    gold = read_gold(gold_file, reading, id_prefix=id_prefix, keys_suffice=True)
    from nsqa.cli.evaluation_tables import render_comparison
    from nsqa.evaluation import comparison
    from nsqa.evaluation.accuracy import mark_file
    from nsqa.evaluation.run_record import run_record

    a, b = (mark_file(file, gold, skip_extra=skip_bad) for file in (first, second))
    runs = [run_record(gold, reading, predictions=file) for file in (first, second)]
    result = comparison.compare(gold, a, b, runs)
    if as_json:
        print_json(result.to_dict())
    else:
        names = display_name(first), display_name(second)
        console().print(render_comparison(result, names, None if every_row else _ROWS_SHOWN))


def _check_counts(files: int, reports: list[Path], predictions: list[str]) -> None:
    for option, count in (("--report", len(reports)), ("--predictions", len(predictions))):
        if count not in (0, files):
            raise InputError(f"give one {option} for each FILE, in the same order.")
    if len({report.resolve() for report in reports}) < len(reports):
        raise InputError("two reports have the same name. Give each its own.")


def _one_standard_input(*files: str) -> None:
    if files.count("-") > 1:
        raise InputError("only one file can come from standard input. Name the others.")
