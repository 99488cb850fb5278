"""Explain a few examples, as `nsqa entail`, `check` and `ask` do."""

import logging
import shlex

from rich.console import RenderableType

import nsqa
from nsqa.render.terminal.console import console
from nsqa.render.terminal.results import render_answer, render_check, render_verdict

PAIRS = [
    (
        "During photosynthesis, plants take in carbon dioxide and give off oxygen.",
        "Plants absorb carbon dioxide and release oxygen.",
    ),
    ("Mars has a pair of small moons.", "Mars has two moons and bright rings."),
    ("Penguins swim well but cannot fly.", "Penguins swim and fly."),
]
CLAIM = "A bat has hair."
QUESTION, CHOICES = "Which organ pumps blood?", ["the lung", "the heart", "the liver"]


def show(command: list[str], result: RenderableType) -> None:
    print(f"\n$ {shlex.join(['nsqa', *command])}")
    console().print(result)


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("nsqa").setLevel(logging.INFO)
    reasoner = nsqa.load()
    for premise, hypothesis in PAIRS:
        show(["entail", premise, hypothesis], render_verdict(reasoner.entail(premise, hypothesis)))
    show(["check", CLAIM], render_check(reasoner.check(CLAIM)))
    options = [word for choice in CHOICES for word in ("-c", choice)]
    show(["ask", QUESTION, *options], render_answer(reasoner.ask(QUESTION, CHOICES)))


if __name__ == "__main__":
    main()
