"""What is put to a Reasoner: pairs, claims and questions."""

from dataclasses import dataclass

from nsqa.records.text import Record, Source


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
