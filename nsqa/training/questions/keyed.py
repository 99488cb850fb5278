"""Training questions, with the right choice first."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.datasets.questions import read_labelled_questions


@dataclass(frozen=True, slots=True)
class Keyed:
    stem: str
    choices: tuple[str, ...]


def read_keyed(files: Iterable[Path]) -> list[Keyed]:
    found = []
    for file in files:
        for question, key in read_labelled_questions(file):
            if not question.choices:
                line = question.source.line if question.source else None
                raise InputError("the question has no choices, and training ranks them.", file, line)
            choices = sorted(question.choices, key=lambda choice: choice.label != key)
            found.append(Keyed(question.stem, tuple(choice.text for choice in choices)))
    return found
