"""`check` and `ask`."""

from typing import Annotated

import typer

import nsqa
from nsqa.cli import options
from nsqa.cli.results import Picture, show
from nsqa.formats.datasets.claims import to_claim
from nsqa.formats.datasets.questions import to_question
from nsqa.formats.text import read_text
from nsqa.render.terminal.results import render_answer, render_check


def check(
    claim: Annotated[
        str, typer.Argument(metavar="CLAIM", help="The statement to test; - is standard input.")
    ],
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    picture: Picture = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Decide whether the knowledge base supports a claim, and show why.

    If the claim starts with a dash, put -- before it.
    """
    text = to_claim(_given(claim), "1").text  # bad input is refused before the model loads
    reasoner = nsqa.load(model, kb, parser=parser, batch_size=batch_size, device=device)
    show(reasoner.check(text), render_check, as_json=as_json, picture=picture)


def ask(
    question: Annotated[
        str, typer.Argument(metavar="QUESTION", help="The question, with any context; - is standard input.")
    ],
    choices: Annotated[
        list[str] | None,
        typer.Option("-c", "--choice", metavar="CHOICE", help="A possible answer. Give one -c for each."),
    ] = None,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    picture: Picture = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Answer a question from the knowledge base, and show why.

    With choices it always picks one, and says if that is a guess. Without, it may not know.
    """
    asked = to_question((_given(question), choices or ()), "1")
    reasoner = nsqa.load(model, kb, parser=parser, batch_size=batch_size, device=device)
    answer = reasoner.ask(asked.stem, [choice.text for choice in asked.choices])
    show(answer, render_answer, as_json=as_json, picture=picture)


def _given(argument: str) -> str:
    return read_text("-").strip() if argument == "-" else argument
