"""Training questions, with the right choice first."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import read_labelled


@dataclass(frozen=True, slots=True)
class Keyed:
    stem: str
    choices: tuple[str, ...]


def read_keyed(files: Iterable[Path]) -> list[Keyed]:
    found = []
    for file in files:
        for question, key in read_labelled(file, task=Task.QUESTION):
            if not question.choices:
                line = question.source.line if question.source else None
                raise InputError("the question has no choices, and training ranks them.", file, line)
            choices = sorted(question.choices, key=lambda choice: choice.label != key)
            found.append(Keyed(question.stem, tuple(choice.text for choice in choices)))
    return found
