"""Explain a few pairs, as `nsqa entail` does."""

import logging
import shlex

import nsqa
from nsqa.cli.output import console
from nsqa.cli.rendering import render_verdict

PAIRS = [
    (
        "During photosynthesis, plants take in carbon dioxide and give off oxygen.",
        "Plants absorb carbon dioxide and release oxygen.",
    ),
    ("Mars has a pair of small moons.", "Mars has two moons and bright rings."),
    ("Penguins swim well but cannot fly.", "Penguins swim and fly."),
]


def main() -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("nsqa").setLevel(logging.INFO)
    reasoner = nsqa.load()
    for premise, hypothesis in PAIRS:
        verdict = reasoner.entail(premise, hypothesis)
        print(f"\n$ {shlex.join(['nsqa', 'entail', premise, hypothesis])}")
        console().print(render_verdict(verdict))


if __name__ == "__main__":
    main()
