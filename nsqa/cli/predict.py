"""`predict`."""

from functools import partial
from typing import Annotated

import typer

import nsqa
from nsqa.cli import options
from nsqa.errors import InputError, choose
from nsqa.formats.dataset import Task, read_dataset
from nsqa.formats.output import open_output
from nsqa.formats.predictions import WRITERS, write_jsonl
from nsqa.formats.tasks import leaderboard_records, records_of
from nsqa.formats.text import format_suffix
from nsqa.progress import progress


def predict(
    file: options.DatasetFile,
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
    """Judge each pair or claim of a file, or answer each question, in the file's order."""
    if as_json and output_format not in (None, "jsonl"):
        raise InputError(f"--json and --format {output_format} ask for different things. Leave one out.")
    suffix = format_suffix(output) if output else ""
    if suffix in (".xlsx", ".parquet"):
        raise InputError(f"{suffix} files are read, but not written. Name a .csv or .jsonl file.", output)
    write = choose(
        "format", output_format or ("csv" if suffix == ".csv" and not as_json else "jsonl"), WRITERS
    )
    if label_probs and write is not write_jsonl:
        raise InputError("--label-probs is for JSON lines. Leave it out, or add --format jsonl.")
    dataset = read_dataset(file, id_prefix=id_prefix)
    if label_probs:
        if dataset.task == Task.QUESTION:
            raise InputError("--label-probs is not for questions. Leave it out.")
        from nsqa.reasoning.loading import label_order

        write = partial(write_jsonl, label_order=label_order(model))
    records = list(  # a bad row stops the run before anything is written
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
        results = progress("Predicting", reasoner.predict(records), total=len(records), unit=dataset.task)
        write(zip(records, results, strict=True), stream)
