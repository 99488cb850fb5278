"""Texts and their places: spans, sources, and the pairs, claims and questions that are put to a Reasoner."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

Span = tuple[int, int]
"""Character offsets into a text: start included, end excluded."""


def overlap(some: Iterable[Span], others: Sequence[Span]) -> bool:
    return any(
        start < other_end and other_start < end for start, end in some for other_start, other_end in others
    )


def union(spans: Iterable[Span]) -> tuple[Span, ...]:
    merged: list[Span] = []
    for start, end in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = (merged[-1][0], max(end, merged[-1][1]))
        else:
            merged.append((start, end))
    return tuple(merged)


@dataclass(frozen=True, slots=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """The record as data that `json.dumps` accepts."""
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Source(Record):
    file: str
    line: int
    """In a PDF the page, in a presentation the slide, in a sheet the row, in a DOCX the paragraph."""
    section: tuple[str, ...] = ()
    """The headings above it, outermost first."""


@dataclass(frozen=True, slots=True)
class Pair(Record):
    """A premise and a hypothesis, with the place that they were read from."""

    id: str
    premise: str
    hypothesis: str
    source: Source | None = None
    passage_ids: tuple[str, ...] = ()
    """If the premise was given as a list: one for each of the passages that `PASSAGE_BREAK` joins."""


@dataclass(frozen=True, slots=True)
class Claim(Record):
    id: str
    text: str
    source: Source | None = None
    context: str = ""
    """A text of its own to check it against, beside the knowledge base."""
    passage_ids: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Choice(Record):
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Question(Record):
    """`stem` is the question with any sentences that set it up. An open question has no choices."""

    id: str
    stem: str
    choices: tuple[Choice, ...] = ()
    source: Source | None = None
    context: str = ""
    """A text of its own to answer it from, beside the knowledge base."""
    passage_ids: tuple[str, ...] = ()
