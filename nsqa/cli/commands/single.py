"""The commands that take a single input: `entail`, `check` and `ask`."""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, TypeVar

import typer
from rich.console import RenderableType

import nsqa
from nsqa.cli import options
from nsqa.errors import InputError
from nsqa.formats.datasets.questions import to_question
from nsqa.formats.datasets.tasks import to_claim, to_pair
from nsqa.formats.text import read_text
from nsqa.records import Explained
from nsqa.render.proofs.targets import checked_target
from nsqa.render.terminal.console import console, print_json
from nsqa.render.terminal.results import render_answer, render_check, render_verdict

Result = TypeVar("Result", bound=Explained)
Picture = Annotated[
    Path | None,
    typer.Option(
        "--picture",
        metavar="FILE",
        callback=lambda path: path and checked_target(path, "proof", "-"),  # before the model loads
        help="Also save the proof: drawn as .svg, .png or .pdf, or as .json.",
    ),
]
Context = Annotated[
    str | None,
    typer.Option(
        "--context", metavar="TEXT", help="A text to rely on, beside the knowledge base; - is standard input."
    ),
]


def entail(
    texts: Annotated[
        list[str],
        typer.Argument(
            metavar="[PREMISE] HYPOTHESIS", help="What to rely on, and what to test; - is standard input."
        ),
    ],
    files: Annotated[
        list[Path] | None,
        typer.Option("--premise-file", metavar="FILE", help="A text file, in place of PREMISE. Repeatable."),
    ] = None,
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
    if len(texts) != (1 if files else 2):
        raise typer.BadParameter(
            "give PREMISE and HYPOTHESIS, each in quotes; with --premise-file, HYPOTHESIS alone."
        )
    row = _given(premise=None if files else texts[0], hypothesis=texts[-1])
    if files:
        is_distinct = len({file.name for file in files}) == len(files)
        row["premise"] = [{"id": one.name if is_distinct else one, "text": read_text(one)} for one in files]
    pair = to_pair(row, "1")
    reasoner = nsqa.load(
        model, kb, aggregator=aggregator, matcher=matcher, parser=parser, batch_size=batch_size, device=device
    )
    _show(reasoner.entail(row["premise"], pair.hypothesis), render_verdict, as_json=as_json, picture=picture)


def check(
    claim: Annotated[
        str, typer.Argument(metavar="CLAIM", help="The statement to test; - is standard input.")
    ],
    context: Context = None,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    picture: Picture = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Decide whether the knowledge base or a context supports a claim, and show why.

    If the claim starts with a dash, put -- before it.
    """
    asked = to_claim(_given(claim=claim, context=context), "1")  # refused before the model loads
    reasoner = nsqa.load(model, kb, parser=parser, batch_size=batch_size, device=device)
    _show(reasoner.check(asked.text, context=asked.context), render_check, as_json=as_json, picture=picture)


def ask(
    question: Annotated[str, typer.Argument(metavar="QUESTION", help="What to ask; - is standard input.")],
    choices: Annotated[
        list[str] | None,
        typer.Option("-c", "--choice", metavar="CHOICE", help="A possible answer. Give one -c for each."),
    ] = None,
    context: Context = None,
    model: options.Model = "default",
    kb: options.Knowledge = "starter",
    as_json: options.Json = False,
    picture: Picture = None,
    parser: options.Parser = "spacy",
    batch_size: options.BatchSize = 32,
    device: options.Device = "cpu",
) -> None:
    """Answer a question from the knowledge base or a context, and show why.

    With choices it always picks one, and says if that is a guess. Without, it may not know.
    """
    asked = to_question(_given(question=question, context=context) | {"choices": choices or ()}, "1")
    reasoner = nsqa.load(model, kb, parser=parser, batch_size=batch_size, device=device)
    answer = reasoner.ask(asked.stem, [choice.text for choice in asked.choices], context=asked.context)
    _show(answer, render_answer, as_json=as_json, picture=picture)


def _given(**arguments: str | None) -> dict[str, Any]:
    """The fields of a row. A premise or a context is not trimmed, for spans count from its start."""
    piped = [name for name, argument in arguments.items() if argument == "-"]
    if len(piped) > 1:
        raise InputError(
            f"the {' and the '.join(piped)} cannot both come from standard input. Write one out."
        )
    read = {
        name: read_text("-") if name in ("premise", "context") else read_text("-").strip() for name in piped
    }
    return {**arguments, **read}


def _show(
    result: Result, render: Callable[[Result], RenderableType], *, as_json: bool, picture: Path | None
) -> None:
    """The result is printed first, so that a picture that cannot be written does not cost it."""
    if as_json:
        print_json(result.to_dict())
    else:
        console().print(render(result))
    if picture:
        result.proof.save(picture)
