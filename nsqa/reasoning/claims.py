"""`check`: what stored facts alone make of a statement, sub-fact by sub-fact."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields, replace

from nsqa.kb.index.finder import FactFinder
from nsqa.language.clauses import Decomposer
from nsqa.reasoning.evidence import rounded
from nsqa.reasoning.judgement import gravest
from nsqa.reasoning.prover import UNKNOWN, Goal, Outcome, Read, prove
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.steps import Chain, cite
from nsqa.records import Label, ScoredSubFact, Scores, SubFact, Support

_SEVERAL_CLAIMS = re.compile(r"\b(?:and|but|nor|while|whereas)\b|;|[.!]\s+\S", re.IGNORECASE)


@dataclass(frozen=True, slots=True)
class Statement:
    text: str
    given: Chain = ()
    """Sentences that come with it, such as a question's context."""
    steps: Chain | None = None
    """The stored facts to prove it from; by default the base is searched."""
    refutable: bool = True
    """Whether a contradiction is looked for where there is no proof."""


@dataclass(frozen=True, slots=True)
class Checked:
    text: str
    rows: tuple[ScoredSubFact, ...]
    deciding: Outcome
    """That of the sub-fact which decides: the most contradicted, or else the least supported."""

    @property
    def label(self) -> Label:
        return self.deciding.label


@dataclass(frozen=True)
class Checker:
    decomposer: Decomposer
    finder: FactFinder | None
    read: Read

    def check(self, statements: Sequence[Statement]) -> list[Checked]:
        parts = list(self.decomposer.decompose(statement.text for statement in statements))
        # "The plant that wugs eat grows in Quon" is proved whole: no fact need say that it is a plant.
        wholes = self._prove(
            statements,
            lambda index: (
                [statements[index].text]
                if len(parts[index]) == 1 or not _SEVERAL_CLAIMS.search(statements[index].text)
                else []
            ),
        )
        settled = {
            index: _shared(whole[0], len(parts[index]))
            for index, whole in enumerate(wholes)
            if whole and (len(parts[index]) == 1 or whole[0].label == Label.ENTAILMENT)
        }
        apart = self._prove(
            statements, lambda index: [] if index in settled else [one.text for one in parts[index]]
        )
        return [
            _checked(statement.text, parts[index], settled.get(index, apart[index]))
            for index, statement in enumerate(statements)
        ]

    def _prove(
        self, statements: Sequence[Statement], texts: Callable[[int], list[str]]
    ) -> list[list[Outcome]]:
        """For each statement, the outcomes of its `texts`."""
        wanted = [texts(index) for index in range(len(statements))]
        if (finder := self.finder) is None:
            return [[UNKNOWN] * len(own) for own in wanted]
        goals = [
            Goal(
                text,
                steps_for(finder, text, one.given) if one.steps is None else (*one.given, *one.steps),
                refutable=one.refutable,
            )
            for one, own in zip(statements, wanted, strict=True)
            for text in own
        ]
        outcomes = iter(prove(goals, finder, self.read))
        return [[next(outcomes) for _ in own] for own in wanted]


def _shared(whole: Outcome, sub_facts: int) -> list[Outcome]:
    if sub_facts == 1:
        return [whole]
    return [
        replace(whole, note="; ".join(filter(None, ["read within the whole statement", whole.note])))
    ] * sub_facts


def _checked(text: str, sub_facts: Sequence[SubFact], outcomes: Sequence[Outcome]) -> Checked:
    label = gravest(outcome.label for outcome in outcomes)
    deciding = min(
        (outcome for outcome in outcomes if outcome.label == label),
        key=lambda one: one.probabilities[0] - one.probabilities[2],
    )
    return Checked(text, tuple(map(_row, sub_facts, outcomes)), deciding)


def _row(sub_fact: SubFact, outcome: Outcome) -> ScoredSubFact:
    return ScoredSubFact(
        **{field.name: getattr(sub_fact, field.name) for field in fields(SubFact)},
        scores=Scores(rounded(outcome.probabilities[0]), 0.0, rounded(outcome.coverage)),
        support=_support(outcome),
        evidence=cite(outcome.chain, rounded(outcome.probabilities.max())),
        note=outcome.note,
    )


def _support(outcome: Outcome) -> Support:
    if outcome.label != Label.ENTAILMENT:
        return Support.NONE if outcome.label == Label.NEUTRAL else Support.CONTRADICTED
    stored = [bool(step.facts) for step in outcome.chain]
    return Support.KNOWLEDGE if all(stored) else Support.BOTH if any(stored) else Support.PREMISE
