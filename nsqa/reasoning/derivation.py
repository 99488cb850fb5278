"""The record of how a statement was settled. A result's rows, evidence and proof are views of it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from enum import StrEnum
from typing import TYPE_CHECKING

from nsqa.models.aggregator import gravest, likeliest
from nsqa.models.neural import UNSETTLED, Floats
from nsqa.records import (
    Evidence,
    Hit,
    Label,
    ProofStep,
    ScoredSubFact,
    Scores,
    Span,
    SubFact,
    Support,
    overlap,
)

if TYPE_CHECKING:
    from nsqa.reasoning.reading.selection import Placed


class Method(StrEnum):
    """How a step gets from its grounds to its conclusion."""

    QUOTE = "quote"
    READING = "reading"
    PARTS = "all its parts"
    VALUES = "values"
    CASES = "cases"
    CONTRAPOSITION = "contraposition"
    IS_A = "is-a"
    ALIGNMENT = "alignment"
    CHAIN = "chain"
    RULE = "rule"
    TABLE = "table"
    ASIDE = "aside"


@dataclass(frozen=True, slots=True)
class Derivation:
    """A statement has its sentences as `parts`, and a sentence its sub-facts, which cite the evidence."""

    text: str
    probabilities: Floats = field(default_factory=UNSETTLED.copy)
    by: Method = Method.READING
    evidence: tuple[Evidence, ...] = ()
    parts: tuple["Derivation", ...] = ()
    sub_fact: SubFact | None = None
    """Only those that are shown as rows have one."""
    note: str | None = None
    conditions: tuple[str, ...] = ()
    """What would have to hold too."""
    matcher: float = 0.0
    lookup: float = 0.0
    hits: Sequence[Hit] = field(default=(), repr=False)
    """The stored facts that are most like it. They are no proof."""
    excerpt: str = ""
    """What was read of the premise, which may have been searched."""
    quotes: tuple["Placed", ...] = field(default=(), repr=False)
    """The sentences and rows of passages that it rests on, so that they can be read with others."""
    signals: Mapping[str, float] = field(default_factory=dict, repr=False)
    """What a reading's probabilities were worked out from."""
    proof: tuple[ProofStep, ...] = ()
    """Of rules or a table. Its steps count through `evidence`, which must hold no quote twice."""
    is_disputed: bool = False
    """Whether a source speaks against it, though not surely. Then no other may prove it."""
    start: int = 0
    """Of a sentence, in its statement."""
    assigned: Label | None = None
    """The label that an aggregator gave it, which need not be the likeliest."""

    @classmethod
    def of_parts(cls, text: str, parts: Sequence["Derivation"]) -> "Derivation":
        excerpt = " ".join(dict.fromkeys(one.excerpt for one in parts if one.excerpt))
        return cls(text, deciding(parts).probabilities, Method.PARTS, parts=tuple(parts), excerpt=excerpt)

    @property
    def label(self) -> Label:
        return self.assigned or likeliest(self.probabilities)

    @property
    def is_open(self) -> bool:
        """Whether another source may still settle it."""
        return self.label == Label.NEUTRAL and not self.is_disputed

    @property
    def quoted(self) -> tuple["Placed", ...]:
        return tuple({one.place: one for step in self.steps() for one in step.quotes}.values())

    @property
    def open_conditions(self) -> tuple[str, ...]:
        found = (one for step in self.steps() for one in step.conditions)
        return tuple(dict.fromkeys(found)) if self.label == Label.NEUTRAL else ()

    @property
    def conjuncts(self) -> tuple["Derivation", ...]:
        """What a rule may settle one by one: its parts, or else itself."""
        return self.parts or (self,)

    @property
    def adds_up(self) -> bool:
        return gravest(one.label for one in self.conjuncts) == self.label

    @property
    def rests_on_facts(self) -> bool:
        return any(one.source for one in self.cited)

    def touches(self, span: Span) -> bool:
        """Whether it has words in that stretch of its sentence."""
        return not self.sub_fact or overlap([span], self.sub_fact.spans)

    def settled(
        self, probabilities: Floats, by: Method, note: str | None, evidence: Sequence[Evidence] = ()
    ) -> "Derivation":
        """Anew, on other grounds. What is left open cites nothing."""
        score = rounded(probabilities.max())
        cited = dict.fromkeys(one if one.source else replace(one, score=score) for one in evidence)
        kept = () if likeliest(probabilities) == Label.NEUTRAL else tuple(cited)
        return replace(
            self, probabilities=probabilities, by=by, note=note, evidence=kept, proof=(), assigned=None
        )

    def revised(self, conjuncts: Mapping[int, "Derivation"], *, may_rise: bool = True) -> "Derivation":
        """With other conjuncts at those indices. The verdict follows them: only down, unless `may_rise`."""
        if not (conjuncts and self.parts):
            return conjuncts.get(0, self)
        parts = tuple(conjuncts.get(at, one) for at, one in enumerate(self.parts))
        decider = deciding(parts if may_rise else [self, *conjuncts.values()])
        own = self if decider.label == self.label else self.settled(decider.probabilities, Method.PARTS, None)
        return replace(own, parts=parts)

    def steps(self) -> Iterator["Derivation"]:
        """Itself, and all below it."""
        yield self
        for part in self.parts:
            yield from part.steps()

    @property
    def cited(self) -> tuple[Evidence, ...]:
        return tuple(dict.fromkeys(one for step in self.steps() for one in step.evidence))

    @property
    def rows(self) -> tuple[ScoredSubFact, ...]:
        return tuple(step._row(step.sub_fact) for step in self.steps() if step.sub_fact)

    def shifted(self, offset: int) -> "Derivation":
        """As a part of a longer statement, in which it starts there."""
        own = self.sub_fact
        moved = own and replace(own, spans=tuple((a + offset, b + offset) for a, b in own.spans))
        parts = tuple(part.shifted(offset) for part in self.parts)
        return replace(self, sub_fact=moved, parts=parts, start=self.start + offset)

    def _row(self, sub_fact: SubFact) -> ScoredSubFact:
        own = {one.name: getattr(sub_fact, one.name) for one in fields(SubFact)}
        scores = Scores(*map(rounded, (self.probabilities[0], self.matcher, self.lookup)))
        by = None if self.label == Label.NEUTRAL else self.by.value
        return ScoredSubFact(
            **own,
            scores=scores,
            support=self._support,
            evidence=self.cited,
            note=self.note,
            by=by,
            steps=self.proof,
        )

    @property
    def _support(self) -> Support:
        stored = [bool(one.source) for one in self.cited]
        if self.label == Label.CONTRADICTION:
            return Support.CONTRADICTED
        if stored and all(stored):
            return Support.KNOWLEDGE
        if self.label == Label.NEUTRAL:
            return Support.NONE
        return Support.BOTH if any(stored) else Support.PREMISE


def deciding(parts: Sequence[Derivation]) -> Derivation:
    """Of the parts of a conjunction, the most contradicted, or else the least supported."""
    label = gravest(one.label for one in parts)
    alike = (one for one in parts if one.label == label)
    return min(alike, key=lambda one: one.probabilities[0] - one.probabilities[2])


def rounded(score: float) -> float:
    return round(float(score), 6)
