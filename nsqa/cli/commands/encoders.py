"""nsqa encoders"""

import json
import logging
from collections.abc import Iterable
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer
from rich.table import Column

import nsqa
from nsqa.cli import options
from nsqa.cli.commands import models
from nsqa.errors import InputError
from nsqa.render.terminal.console import console, plain_table, print_json, printable

if TYPE_CHECKING:
    from nsqa.evaluation.encoders.bench import Result

log = logging.getLogger(__name__)

app = typer.Typer(
    no_args_is_help=True, rich_markup_mode=None, help="Train, use and measure sentence encoders."
)

Data = Annotated[
    Path | None,
    typer.Option(
        "--data", metavar="DIR", envvar="NSQA_DATA", help="SentEval's data, or a folder with senteval/ in it."
    ),
]
_FORMATS = {
    "accuracy": "{:.1%}",
    "pearson": "r = {:.3f}",
    "milliseconds": "{:.3f} ms",
    "megabytes": "{:.0f} MB",
}


@app.command()
def train(config: options.Config, output: options.NewFolder = None) -> None:
    """Train an encoder. After a stop, the same command goes on from where it was."""
    from nsqa.formats.settings import read_toml

    if "encoder" not in read_toml(config):
        raise InputError('has no table [encoder]. Add one, with a line such as kind = "hybrid".', config)
    models.train(config, output)


@app.command()
def encode(
    file: Annotated[str, typer.Argument(metavar="FILE", help="A text a line; - is standard input.")],
    output: Annotated[
        Path, typer.Option("-o", "--output-file", metavar="OUT.npy", help="A row for each line.")
    ],
    encoder: options.Encoder = None,
) -> None:
    """Write each line's vector."""
    from nsqa.encoders import DEFAULT_ENCODER, make_encoder
    from nsqa.encoders.files import encode_file

    rows, size = encode_file(file, make_encoder(encoder or DEFAULT_ENCODER), output)
    log.info("Wrote %s vectors of %s numbers to %s", f"{rows:,}", f"{size:,}", printable(str(output)))


@app.command()
def evaluate(
    encoder: options.Encoder = None,
    data: Data = None,
    tasks: Annotated[
        list[str] | None,
        typer.Option(
            "--task",
            metavar="NAME",
            help="transfer (the default), probing, heads, curve, resources, or one task such as "
            "STS-B; may be repeated.",
        ),
    ] = None,
    max_train: Annotated[
        int | None, typer.Option("--max-train", min=10, help="Train on at most this many examples of a task.")
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Measure an encoder on transfer and probing tasks."""
    from nsqa.encoders import DEFAULT_ENCODER, make_encoder
    from nsqa.evaluation.encoders.bench import Bench, task_names

    made = make_encoder(encoder or DEFAULT_ENCODER)
    results = Bench(data, max_train).run(made, task_names(tasks or ["transfer"]))
    _show({"encoder": made.name}, results, as_json)


@app.command()
def probe(
    encoder: options.Encoder = None,
    model: Annotated[
        str | None,
        typer.Option("--model", metavar="NAME|DIR", help="Probe this entailment model, not an encoder."),
    ] = None,
    kb: options.Knowledge = "starter",
    data: Data = None,
    count: Annotated[int, typer.Option("--count", min=1, help="Triplets in each test, at most.")] = 500,
    triplets: Annotated[
        Path | None,
        typer.Option("-o", "--output-file", metavar="OUT.jsonl", help="Also write the triplets here."),
    ] = None,
    as_json: options.Json = False,
) -> None:
    """Run the five triplet tests: is an edit that keeps the meaning nearer than one that changes it?"""
    from nsqa.encoders import DEFAULT_ENCODER, make_encoder
    from nsqa.evaluation.encoders import triplets as probing
    from nsqa.evaluation.encoders.bench import data_folder
    from nsqa.formats.output import open_output
    from nsqa.parsing import make_parser

    if encoder and model:
        raise InputError("give --encoder or --model, not both.")
    sources = probing.read_sources(data_folder(data))
    if model:
        subject, closeness = {"model": model}, probing.by_entailment(nsqa.load(model, kb))
    else:
        made = make_encoder(encoder or DEFAULT_ENCODER)
        subject, closeness = {"encoder": made.name}, probing.by_cosine(made)
    tests = probing.make_triplets(sources, make_parser("spacy"), count)
    if triplets:
        with open_output(triplets) as stream:
            stream.writelines(
                json.dumps({"test": name, **one._asdict()}) + "\n" for name in tests for one in tests[name]
            )
    _show(subject, probing.probe(tests, closeness), as_json)


def _show(subject: dict[str, str], results: "Iterable[Result]", as_json: bool) -> None:
    found = list(results)
    if as_json:
        print_json({**subject, "results": list(map(asdict, found))})
        return
    numbers = [name for name in ("size", "count") if any(getattr(one, name) for one in found)]
    columns = (Column(name, justify="right") for name in (*numbers, "result"))
    table = plain_table("task", "method", *columns)
    for one in found:
        cells = (f"{number:,}" if (number := getattr(one, name)) else "" for name in numbers)
        table.add_row(one.task, one.method, *cells, _FORMATS[one.metric].format(one.value))
    console().print(table)
