"""`evaluate`."""

from pathlib import Path
from typing import Annotated

import typer

from nsqa.cli import options
from nsqa.cli.read_options import Columns, Encoding, SkipBad, reading_of
from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.formats.datasets.gold import read_gold
from nsqa.render.proofs.targets import checked_target
from nsqa.render.terminal.console import console, print_json

IdPrefix = Annotated[
    str, typer.Option("--id-prefix", help="Goes before the row's number where a gold row has no id.")
]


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
    id_prefix: IdPrefix = "",
    columns: Columns = None,
    encoding: Encoding = None,
    skip_bad: SkipBad = False,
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
        one_standard_input(file, predictions)
        if (model, kb, aggregator, matcher) != ("default", "starter", None, None):
            raise InputError("--predictions scores a file, and runs no model. Leave out the model's options.")
    reading = reading_of(columns, encoding, skip_bad)
    gold = read_gold(file, reading, id_prefix=id_prefix, keys_suffice=predictions is not None)
    from nsqa.cli.evaluation_tables import render_evaluation
    from nsqa.evaluation.accuracy import predictions_of, summarise
    from nsqa.evaluation.marking import mark
    from nsqa.evaluation.report import write_report
    from nsqa.formats.predictions.matching import read_predictions

    if predictions is not None:
        marks = mark(gold, read_predictions(predictions, gold, skip_extra=skip_bad))
        settings = {"predictions": display_name(predictions)}
    else:
        from nsqa.reasoning.batch_runner import open_predictor

        swapped = {"aggregator": aggregator, "matcher": matcher}
        running = {"parser": parser, "batch_size": batch_size, "device": device}
        with open_predictor(
            model, kb, workers=workers, scheduler=scheduler, **swapped, **running
        ) as predictor:
            marks = mark(gold, predictions_of(predictor, gold, explained=target is not None))
        settings = {"model": model, "knowledge base": kb} | {
            name: one for name, one in swapped.items() if one
        }
    result = summarise(gold, marks)
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(render_evaluation(result))
    if target:  # last, so that a full disk does not cost the figures
        write_report(target, gold, marks, result.to_dict(), settings)


def one_standard_input(*files: str) -> None:
    if files.count("-") > 1:
        raise InputError("only one file can come from standard input. Name the others.")
