"""`entail`, `predict` and `evaluate`."""

from functools import partial
from typing import Annotated

import typer

import nsqa
from nsqa.cli import options
from nsqa.cli.output import console, print_json
from nsqa.errors import InputError, choose
from nsqa.formats.dataset import read_dataset
from nsqa.formats.output import open_output
from nsqa.formats.pairs import read_labelled_pairs, to_pair
from nsqa.formats.predictions import WRITERS, write_jsonl
from nsqa.formats.tasks import leaderboard_records, records_of
from nsqa.formats.text import format_suffix, read_text
from nsqa.progress import progress

PairFile = Annotated[
    str, typer.Argument(metavar="FILE", help="Pairs as JSON lines, TSV or CSV; - is standard input.")
]


def entail(
    premise: Annotated[
        str, typer.Argument(metavar="PREMISE", help="The text to rely on; - is standard input.")
    ],
    hypothesis: Annotated[str, typer.Argument(metavar="HYPOTHESIS", help="The statement to test.")],
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Decide whether a premise supports a hypothesis, and show why.

    If a text starts with a dash, put -- before the premise.
    """
    pair = to_pair([read_text("-").strip() if text == "-" else text for text in (premise, hypothesis)], "1")
    reasoner = nsqa.load(
        model, kb, aggregator=aggregator, matcher=matcher, parser=parser, batch_size=batch_size, device=device
    )
    verdict = reasoner.entail(pair.premise, pair.hypothesis)
    if as_json:
        print_json(verdict.to_dict())
    else:
        from nsqa.cli.rendering import render_verdict

        console().print(render_verdict(verdict))


def predict(
    file: PairFile,
    output: options.OutputFile = None,
    output_format: Annotated[
        str | None,
        typer.Option(
            "--format", metavar="jsonl|csv|leaderboard", help="By default csv if OUT ends so, else jsonl."
        ),
    ] = None,
    id_prefix: Annotated[str, typer.Option(help="Goes before the row's number where a row has no id.")] = "",
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: Annotated[bool, typer.Option("--json", help="The same as --format jsonl.")] = False,
    label_probs: Annotated[
        bool, typer.Option("--label-probs", help="Add AllenNLP's label_probs to each JSON line.")
    ] = False,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Give a verdict for each pair of a file, in its order."""
    if as_json and output_format not in (None, "jsonl"):
        raise InputError(f"--json and --format {output_format} ask for different things. Leave one out.")
    usual = "csv" if output and format_suffix(output) == ".csv" and not as_json else "jsonl"
    write = choose("format", output_format or usual, WRITERS)
    if label_probs:
        if write is not write_jsonl:
            raise InputError("--label-probs is for JSON lines. Leave it out, or add --format jsonl.")
        from nsqa.reasoning.loading import label_order

        write = partial(write_jsonl, label_order=label_order(model))
    dataset = read_dataset(file, id_prefix=id_prefix)
    pairs = list(
        leaderboard_records(dataset, numbered=bool(id_prefix))
        if output_format == "leaderboard"
        else records_of(dataset)
    )
    with open_output(output, input_file=file) as stream:
        reasoner = nsqa.load(
            model,
            kb,
            aggregator=aggregator,
            matcher=matcher,
            parser=parser,
            batch_size=batch_size,
            device=device,
        )
        verdicts = progress("Predicting", reasoner.predict(pairs), total=len(pairs), unit="pair")
        write(zip(pairs, verdicts, strict=True), stream)


def evaluate(
    file: PairFile,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    aggregator: options.Aggregator = None,
    matcher: options.Matcher = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Measure accuracy on a file of labelled pairs."""
    labelled = list(read_labelled_pairs(file))
    from nsqa.cli.rendering import render_evaluation
    from nsqa.evaluation.accuracy import evaluate_pairs

    reasoner = nsqa.load(
        model, kb, aggregator=aggregator, matcher=matcher, parser=parser, batch_size=batch_size, device=device
    )
    result = evaluate_pairs(reasoner, labelled)
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(render_evaluation(result))
