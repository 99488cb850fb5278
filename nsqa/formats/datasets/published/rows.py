"""The one kind of row that every published layout is read into."""

from dataclasses import dataclass
from enum import StrEnum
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

    def __post_init__(self) -> None:
        if not all(
            isinstance(one, str) for one in (self.text, *self.answers, *(one.text for one in self.context))
        ):
            raise InputError("a text is null, or is no text.")
