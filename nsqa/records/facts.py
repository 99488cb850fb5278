"""Stored facts, and the sub-facts of a statement."""

from dataclasses import dataclass
from enum import StrEnum

from nsqa.records.text import Record, Source, Span

MAX_SUB_FACTS = 5


class ClauseType(StrEnum):
    """ClausIE's seven clause types, and WHOLE for a text that is kept in one piece."""

    SV = "SV"
    SVA = "SVA"
    SVC = "SVC"
    SVO = "SVO"
    SVOO = "SVOO"
    SVOA = "SVOA"
    SVOC = "SVOC"
    WHOLE = "whole"


@dataclass(frozen=True, slots=True)
class Fact(Record):
    """A knowledge tuple. `text` says it in English; `sentence` is the source's own wording."""

    text: str
    subject: str
    predicate: str
    object: str
    negated: bool
    sentence: str
    source: Source
    passage: int | None = None
    """The id of the passage that it was taken from. A row of a file of tuples has none."""


@dataclass(frozen=True, slots=True)
class Hit(Record):
    """A retrieved fact with its matcher score, from 0 to 1."""

    fact: Fact
    score: float


@dataclass(frozen=True, slots=True)
class SubFact(Record):
    """One proposition of a statement. `spans` are its words in that statement."""

    text: str
    subject: str
    predicate: str
    object: str
    negated: bool
    confidence: float
    spans: tuple[Span, ...]
    clause_type: ClauseType
