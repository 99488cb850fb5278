"""`entail`."""

from typing import Annotated

import typer

import nsqa
from nsqa.cli import options
from nsqa.cli.results import Picture, show
from nsqa.formats.datasets.pairs import to_pair
from nsqa.formats.text import read_text
from nsqa.render.terminal.results import render_verdict


def entail(
    premise: Annotated[
        str, typer.Argument(metavar="PREMISE", help="The text to rely on; - is standard input.")
    ],
    hypothesis: Annotated[str, typer.Argument(metavar="HYPOTHESIS", help="The statement to test.")],
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    picture: Picture = None,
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
    show(verdict, render_verdict, as_json=as_json, picture=picture)
