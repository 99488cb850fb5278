"""What a Reasoner gives back: verdicts and answers, with their evidence."""

import re
from dataclasses import asdict, dataclass, field, replace
from enum import StrEnum
from typing import TYPE_CHECKING, Any

from nsqa.records.facts import SubFact
from nsqa.records.passages import PASSAGE_BREAK
from nsqa.records.proof import proof_data
from nsqa.records.text import Choice, Claim, Pair, Question, Record, Source, Span

if TYPE_CHECKING:
    from nsqa.render.proofs.graph import Proof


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


@dataclass(frozen=True, slots=True)
class Scores(Record):
    neural: float
    matcher: float
    lookup: float


@dataclass(frozen=True, slots=True)
class Evidence(Record):
    """A stored fact or passage, or a sentence of the premise or the context (which has no source)."""

    text: str
    score: float
    source: Source | None
    step: str | None = None
    """What it shows together with its neighbours of the same `step`, such as the two ends of an is-a path."""
    quote: str = ""
    """The source's own words, where `text` is what was read. If it is left out, it is `text`."""
    span: Span | None = None
    """Where the quote stands in the premise or the context; if that is a list, in its `passage`."""
    passage: str | None = None
    """Its passage's id, in a premise or a context that was given as a list."""
    within: str | None = None
    """The field of the input that it is from: "premise" or "context"."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "quote", self.quote or self.text)


def located(evidence: Evidence, problem: Pair | Claim | Question) -> Evidence:
    """With its `span`, `passage` and `within`. A span that it has already counts through the joined text."""
    if evidence.source or evidence.within:
        return evidence
    within, text = ("premise", problem.premise) if isinstance(problem, Pair) else ("context", problem.context)
    span, passage = evidence.span, None
    if not span and evidence.quote == text == " ".join(text.split()):  # spares compiling a pattern
        span = 0, len(text)
    elif not span:
        words = r"[^\S\x1e]+".join(map(re.escape, evidence.quote.split()))
        if found := re.search(rf"(?<!\w){words}(?!\w)", text) or re.search(words, text):
            span, evidence = found.span(), replace(evidence, quote=found[0])
    if span and problem.passage_ids:
        *before, own = text[: span[0]].split(PASSAGE_BREAK)
        span, passage = (len(own), len(own) + span[1] - span[0]), problem.passage_ids[len(before)]
    return replace(evidence, span=span, passage=passage, within=within)


class StepKind(StrEnum):
    READING = "reading"
    """Its evidence says this. Where the words differ, a model judged that."""
    RULE = "rule"
    """It follows from its grounds, by logic or arithmetic."""
    TABLE = "table"
    """It is the result of an operation on a table."""


@dataclass(frozen=True, slots=True)
class ProofStep(Record):
    """A step of an exact proof, with all that `verify` needs to check it."""

    text: str
    """Its conclusion."""
    kind: StepKind
    by: str
    """For a person: "reading", the rule with its binding, or the operation."""
    form: dict[str, Any] = field(hash=False)
    """For the checker: the same in the logic's terms, as plain data."""
    grounds: tuple[int, ...] = ()
    """The indices of the earlier steps that it rests on."""
    evidence: tuple[int, ...] = ()
    """The indices, in its sub-fact's evidence, of the quotes that it rests on."""


@dataclass(frozen=True, slots=True)
class ScoredSubFact(SubFact):
    scores: Scores
    support: Support
    evidence: tuple[Evidence, ...]
    note: str | None = None
    """Why a symbolic check settled it, if one did."""
    by: str | None = None
    """How it was settled: "quote", "reading", or a rule's name."""
    steps: tuple[ProofStep, ...] = ()
    """Where rules or a table settled it: the proof, whose last step concludes it."""


@dataclass(frozen=True, slots=True)
class SentenceVerdict(Record):
    """The verdict on one sentence of a statement, in which `span` is its place."""

    text: str
    span: Span
    label: Label
    score: float
    """The probability that it is supported."""
    evidence: tuple[Evidence, ...] = ()
    note: str | None = None


@dataclass(frozen=True, slots=True)
class Explained(Record):
    """A result, with the statement that it rests on."""

    id: str
    statement: str
    sub_facts: tuple[ScoredSubFact, ...]
    passages: tuple[Evidence, ...] = field(default=(), kw_only=True)
    """When nothing settles it, the nearest passages. They are no proof."""
    note: str | None = field(default=None, kw_only=True)
    """What the user should know of the sources, such as that one has changed since the base was built."""
    conditions: tuple[str, ...] = field(default=(), kw_only=True)
    """What would have to hold too. While there is any, nothing is supported."""

    def to_dict(self) -> dict[str, Any]:
        data = asdict(self)
        rows = data.pop("sub_facts")
        return data | {"sub_facts": rows, "proof": proof_data(self.statement, rows)}

    @property
    def cited(self) -> list[Evidence]:
        """The evidence of all its sub-facts."""
        return [evidence for row in self.sub_facts for evidence in row.evidence]

    @property
    def proof(self) -> "Proof":
        from nsqa.render.proofs.graph import Proof  # imports networkx

        return Proof.of(self.statement, [row.to_dict() for row in self.sub_facts])


@dataclass(frozen=True, slots=True)
class Verdict(Explained):
    label: Label
    probabilities: dict[str, float]
    sentences: tuple[SentenceVerdict, ...] = field(default=(), kw_only=True)

    def _repr_html_(self) -> str:
        from nsqa.render.pages.notebook import verdict_html  # imports jinja2 and networkx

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
    answers: tuple[str, ...] = ()
    """The items that `answer` joins. If it is left out, `answer` is the only one."""

    def __post_init__(self) -> None:
        if self.answer is not None and not self.answers:
            object.__setattr__(self, "answers", (self.answer,))

    @property
    def best(self) -> tuple[str, ...]:
        """The labels of the choices that tie for first place."""
        top = max((choice.probability for choice in self.choices), default=0)
        return tuple(choice.label for choice in self.choices if choice.probability == top)

    @property
    def wording(self) -> str:
        """For a person: a choice with its text, or all the items, kept apart where they hold commas."""
        texts = {choice.label: f"({choice.label}) {choice.text}" for choice in self.choices}
        joint = "; " if any("," in item for item in self.answers) else ", "
        return texts.get(self.answer or "") or joint.join(self.answers)

    def _repr_html_(self) -> str:
        from nsqa.render.pages.notebook import answer_html

        return answer_html(asdict(self), self.best, self.wording)
