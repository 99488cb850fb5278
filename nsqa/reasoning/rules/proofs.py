"""A theory's verdict on a goal, as the steps that `verify` checks."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from nsqa.logic.checker.rules import how, is_as_quoted
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import Formula, Literal, formula_data
from nsqa.logic.theory import LAW, Theory, Use
from nsqa.reasoning.rules.premises import Premise
from nsqa.records import Evidence, ProofStep, StepKind


@dataclass
class ProofDraft:
    """The premises are those of the theory, in its order."""

    premises: Sequence[Premise]
    theory: Theory
    steps: list[ProofStep] = field(default_factory=list)
    evidence: list[Evidence] = field(default_factory=list)
    used: dict[Premise, int] = field(default_factory=dict)
    """Each with its step."""
    literals: dict[Literal, int] = field(default_factory=dict)

    def forwards(self, text: str, conclusion: Formula, grounds: Sequence[Literal]) -> "ProofDraft":
        """From literals that the theory derives."""
        own = [self._derived(one) for one in grounds]
        if (
            len(own) > 1
            or self.steps[own[0]].form["formula"] != formula_data(conclusion)
            or own[0] < len(self.steps) - 1
        ):
            self._rule(text, conclusion, [(at, {}) for at in dict.fromkeys(own)], [{}])
        return self

    def by_cases(self, text: str, conclusion: Formula, uses: Sequence[Use]) -> "ProofDraft":
        """From a refutation of its denial, which is the formula after the premises."""
        grounds = [
            (self._premise(one.formula), dict(one.binding))
            for one in uses
            if LAW < one.formula < len(self.premises)
        ]
        self._rule(
            text,
            conclusion,
            grounds,
            [dict(one.binding) for one in uses if one.formula == len(self.premises)],
        )
        return self

    def _derived(self, literal: Literal) -> int:
        if literal not in self.literals:
            use = self.theory.derived[literal]
            grounds: list[tuple[int, dict[str, str]]] = [(self._derived(one), {}) for one in use.conditions]
            if use.formula != LAW:
                grounds.append((self._premise(use.formula), dict(use.binding)))
            is_said = use.formula != LAW and self.premises[use.formula].formula == literal.formula
            self.literals[literal] = (
                grounds[-1][0]
                if is_said
                else self._rule(f"{worded(literal)}.", literal.formula, grounds, [{}])
            )
        return self.literals[literal]

    def _premise(self, n: int) -> int:
        premise = self.premises[n]
        if premise not in self.used and premise.formula:
            self.evidence += (one for one in dict.fromkeys(premise.evidence) if one not in self.evidence)
            form = {
                "formula": formula_data(premise.formula),
                "judged": premise.is_judged and not is_as_quoted(premise.text, premise.evidence),
                "antecedents": premise.antecedents,
            }
            quotes = tuple(map(self.evidence.index, premise.evidence))
            self.used[premise] = len(self.steps)
            self.steps.append(ProofStep(premise.text, StepKind.READING, "reading", form, evidence=quotes))
        return self.used[premise]

    def _rule(
        self,
        text: str,
        conclusion: Formula,
        uses: Sequence[tuple[int, dict[str, str]]],
        denials: Sequence[dict[str, str]],
    ) -> int:
        grounds = tuple(dict.fromkeys(at for at, _ in uses))
        placed = [*((grounds.index(at), binding) for at, binding in uses), *((-1, one) for one in denials)]
        placed = [one for at, one in enumerate(placed) if one not in placed[:at]]
        form = {"formula": formula_data(conclusion), "uses": [list(one) for one in placed]}
        self.steps.append(
            ProofStep(text, StepKind.RULE, how([self.steps[at] for at in grounds], placed), form, grounds)
        )
        return len(self.steps) - 1
