"""The data that flows between layers: frozen records whose fields are the keys of the JSON output."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from nsqa.proofs.data import proof_data

if TYPE_CHECKING:
    from nsqa.proofs.graph import Proof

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
class Claim(Record):
    id: str
    text: str
    source: Source | None = None


@dataclass(frozen=True, slots=True)
class Choice(Record):
    label: str
    text: str


@dataclass(frozen=True, slots=True)
class Question(Record):
    """`stem` is the question with any sentences of context. An open question has no choices."""

    id: str
    stem: str
    choices: tuple[Choice, ...] = ()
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
    step: str | None = None
    """What it shows together with its neighbours of the same `step`, such as the two ends of an is-a path."""


@dataclass(frozen=True, slots=True)
class ScoredSubFact(SubFact):
    scores: Scores
    support: Support
    evidence: tuple[Evidence, ...]
    note: str | None = None
    """Why a symbolic check settled it, if one did."""


@dataclass(frozen=True, slots=True)
class Explained(Record):
    """A result, with the statement that it rests on."""

    id: str
    statement: str
    sub_facts: tuple[ScoredSubFact, ...]

    def to_dict(self) -> dict[str, Any]:
        data = asdict(self)
        rows = data.pop("sub_facts")
        return data | {"sub_facts": rows, "proof": proof_data(self.statement, rows)}

    @property
    def proof(self) -> "Proof":
        from nsqa.proofs.graph import Proof  # imports networkx

        return Proof.of(self.statement, [row.to_dict() for row in self.sub_facts])


@dataclass(frozen=True, slots=True)
class Verdict(Explained):
    label: Label
    probabilities: dict[str, float]

    def _repr_html_(self) -> str:
        from nsqa.pages.notebook import verdict_html  # imports jinja2 and networkx

        return verdict_html(asdict(self))


@dataclass(frozen=True, slots=True)
class ScoredChoice(Choice):
    probability: float
    evidence: tuple[Evidence, ...]
    """The stored facts that were read for this choice."""


@dataclass(frozen=True, slots=True)
class Answer(Explained):
    answer: str | None
    """A choice's label, the first of a tie. Without choices: "yes", "no", a text, or None if unknown."""
    supported: bool
    choices: tuple[ScoredChoice, ...]

    @property
    def best(self) -> tuple[str, ...]:
        """The labels of the choices that tie for first place."""
        top = max((choice.probability for choice in self.choices), default=0)
        return tuple(choice.label for choice in self.choices if choice.probability == top)

    def _repr_html_(self) -> str:
        from nsqa.pages.notebook import answer_html

        return answer_html(asdict(self), self.best)
