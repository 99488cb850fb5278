"""nsqa decompose"""

import json
from typing import Annotated

import typer

from nsqa.cli import options
from nsqa.records import MAX_SUB_FACTS


def decompose(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A sentence a line, or a .conllu file; - is standard input.")
    ],
    max_sub_facts: Annotated[
        int,
        typer.Option("--max-sub-facts", min=0, help="At most this many a sentence; 0 lifts the cap."),
    ] = MAX_SUB_FACTS,
    style: Annotated[
        str,
        typer.Option(
            "--style", metavar="NAME", help="english, or surface for Open IE tuples in the source's words."
        ),
    ] = "english",
    parser: Annotated[
        str | None,
        typer.Option(
            "--parser",
            metavar="NAME[:MODEL]",
            help="spacy (the default), stanza, stanza:FOLDER, or conllu if FILE holds trees.",
        ),
    ] = None,
    output_file: options.OutputFile = None,
    encoding: options.Encoding = None,
) -> None:
    """Split each line into sub-facts, and write a JSON line for each."""
    from nsqa.formats.output import open_output
    from nsqa.language.clauses.files import decompose_file

    with open_output(output_file, input_file=file) as stream:
        found = decompose_file(file, parser, max_sub_facts=max_sub_facts, style=style, encoding=encoding)
        for sentence, sub_facts in found:
            row = {"sentence": sentence, "sub_facts": [sub_fact.to_dict() for sub_fact in sub_facts]}
            stream.write(json.dumps(row) + "\n")
