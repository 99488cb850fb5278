"""The one kind of row that every published layout is read into."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from itertools import groupby
from typing import NamedTuple

from nsqa.errors import InputError
from nsqa.records import Choice, Label


class RowKind(StrEnum):
    OPEN = "open"
    YES_NO = "yes/no"
    CHOICE = "choice"
    CLAIM = "claim"


class TitledText(NamedTuple):
    text: str
    title: str = ""
    section: str = ""


@dataclass(frozen=True, slots=True)
class PublishedRow:
    id: str
    """Empty where the set has none."""
    kind: RowKind
    text: str
    """The question or the claim."""
    document: str
    """The page, table or story that it was written on. Sets are divided by this."""
    context: tuple[TitledText, ...] = ()
    answers: tuple[str, ...] = ()
    """Any one is right: a text, a list joined by commas, or a choice's label. Empty if there is none."""
    label: Label | None = None
    two_class: bool = False
    """The set says only whether a claim is supported, so neutral covers contradiction."""
    choices: tuple[Choice, ...] = ()
    table: tuple[tuple[str, ...], ...] = ()
    """The first row is the header."""
    labelled: bool = True
    """False in a test split whose answers are withheld."""

    def __post_init__(self) -> None:
        if not all(
            isinstance(one, str) for one in (self.text, *self.answers, *(one.text for one in self.context))
        ):
            raise InputError("a text is null, or is no text.")


def as_markdown(texts: Iterable[TitledText]) -> list[str]:
    """A page for each title, with a heading for each section."""
    pages = []
    for title, page in groupby(
        sorted(texts, key=lambda one: (one.title, one.section)), lambda one: one.title
    ):
        blocks = [f"# {title}"] if title else []
        for section, paragraphs in groupby(page, lambda one: one.section):
            blocks += [f"## {section}"] * bool(section) + [one.text.strip() for one in paragraphs]
        pages.append("\n\n".join(blocks) + "\n")
    return pages


class AcceptedAnswers(tuple[str, ...]):
    """As a row's key: texts of which any one is right, where a plain list is one answer of several items."""
