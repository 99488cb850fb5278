"""A verdict before it is put into words, and the form of a symbolic check on it."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from nsqa.models.aggregator import Decision, gravest, likeliest
from nsqa.models.neural import CERTAIN, Floats
from nsqa.reasoning.modules import Findings
from nsqa.records import Evidence, Label

_FEW = 0.5  # of a sentence's words; not tuned
_WITHDRAWN = np.array([0.025, 0.95, 0.025], np.float32)  # a rule that withdraws a verdict may be wrong


@dataclass(frozen=True, slots=True)
class Judgement:
    findings: Findings
    decision: Decision
    notes: Mapping[int, str] = field(default_factory=dict)
    """For each sub-fact that a check settled, by index, the reason."""
    bridges: Mapping[int, tuple[Evidence, ...]] = field(default_factory=dict)
    """For each sub-fact that the premise settles only with stored facts, by index, those facts."""

    @property
    def label(self) -> Label:
        return likeliest(self.decision.probabilities)

    @property
    def adds_up(self) -> bool:
        """Whether the labels of the sub-facts give the verdict."""
        return gravest(self.decision.sub_fact_labels) == self.label

    @property
    def is_loose(self) -> bool:
        """Whether a premise with few of its words settles it, which the neural module may get far wrong."""
        is_settled = self.label != Label.NEUTRAL and not self.bridges
        return is_settled and bool(self.findings.signals.matcher.mean() < _FEW)

    @property
    def blamed(self) -> list[int]:
        """The sub-facts that carry the verdict; or all of them, if only the statement as a whole does."""
        rows = [row for row, label in enumerate(self.decision.sub_fact_labels) if label != Label.ENTAILMENT]
        return rows if self.adds_up else list(range(len(self.findings.sub_facts)))

    def revised(self, decision: Decision, rows: Sequence[Floats], notes: Mapping[int, str]) -> "Judgement":
        """With another decision, and the sub-facts' probabilities that it rests on."""
        signals = self.findings.signals
        signals = replace(signals, neural=replace(signals.neural, sub_facts=np.stack(rows)))
        return Judgement(replace(self.findings, signals=signals), decision, notes, self.bridges)

    def reread(
        self, readings: Mapping[int, Floats], notes: Mapping[int, str], verdict: Floats
    ) -> "Judgement":
        """With those sub-facts read anew. `verdict` replaces the old one if the rows then add up to it."""
        labels, rows = list(self.decision.sub_fact_labels), list(self.findings.signals.neural.sub_facts)
        for row, reading in readings.items():
            labels[row], rows[row] = likeliest(reading), reading
        probabilities = verdict if gravest(labels) == likeliest(verdict) else self.decision.probabilities
        return self.revised(Decision(probabilities, tuple(labels)), rows, {**self.notes, **notes})

    def quoted(self, sentence: str) -> "Judgement":
        """Entailed by a sentence of the premise in the very same words."""
        rows = range(len(self.findings.sub_facts))
        passage = replace(self.findings.passage, sentences=((sentence,),) * len(rows))
        cited = Judgement(replace(self.findings, passage=passage), self.decision)
        notes = dict.fromkeys(rows, "the premise says so word for word")
        return cited.reread(dict.fromkeys(rows, CERTAIN), notes, CERTAIN)

    def withdrawn(self, reasons: Mapping[int, str]) -> "Judgement":
        """With the sub-facts of those indices left neutral."""
        return self.reread(dict.fromkeys(reasons, _WITHDRAWN), reasons, _WITHDRAWN)


Judge = Callable[[Sequence[tuple[str, str]]], list[Judgement]]
"""Judges each (premise, hypothesis)."""

Check = Callable[[Judge, Sequence[tuple[str, str]]], list[Judgement]]
"""A better judge, made from a given one, to which it may put questions of its own."""


def left_open(probabilities: Floats) -> Floats:
    """With the chance of contradiction added to that of neutral."""
    folded = probabilities.copy()
    folded[1:] = folded[1:].sum(), 0
    return folded
