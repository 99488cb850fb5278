"""The data that flows between layers: frozen records whose fields are the keys of the JSON output."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any

Span = tuple[int, int]
"""Character offsets into a text: start included, end excluded."""

MAX_SUB_FACTS = 5


def overlap(some: Iterable[Span], others: Sequence[Span]) -> bool:
    return any(
        start < other_end and other_start < end for start, end in some for other_start, other_end in others
    )


class Label(StrEnum):
    """The three classes, in the order of every probability array."""

    ENTAILMENT = "entailment"
    NEUTRAL = "neutral"
    CONTRADICTION = "contradiction"


class Support(StrEnum):
    """What backs a sub-fact."""

    BOTH = "both"
    PREMISE = "premise"
    KNOWLEDGE = "knowledge"
    NONE = "none"
    CONTRADICTED = "contradicted"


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
class Record:
    def to_dict(self) -> dict[str, Any]:
        """The record as data that `json.dumps` accepts."""
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Source(Record):
    file: str
    line: int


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


@dataclass(frozen=True, slots=True)
class Pair(Record):
    """A premise and a hypothesis, with the place that they were read from."""

    id: str
    premise: str
    hypothesis: str
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Scores(Record):
    neural: float
    matcher: float
    lookup: float


@dataclass(frozen=True, slots=True)
class Evidence(Record):
    """A stored fact, or a sentence of the premise (which has no source)."""

    text: str
    score: float
    source: Source | None


@dataclass(frozen=True, slots=True)
class ScoredSubFact(SubFact):
    scores: Scores
    support: Support
    evidence: tuple[Evidence, ...]
    note: str | None = None
    """Why a symbolic check settled it, if one did."""


@dataclass(frozen=True, slots=True)
class Verdict(Record):
    id: str
    label: Label
    probabilities: dict[str, float]
    sub_facts: tuple[ScoredSubFact, ...]
