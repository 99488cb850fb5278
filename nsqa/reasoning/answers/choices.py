"""`ask` with choices: rank them by their facts, then prove the winner from the facts that ranked it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain

import numpy as np
from threadpoolctl import threadpool_limits

from nsqa.kb.index.finder import FactFinder
from nsqa.language.questions import QuestionForm
from nsqa.models.neural import Floats, softmax
from nsqa.models.scorer import Scorer, plausibility
from nsqa.reasoning.claims import Checker, Statement
from nsqa.reasoning.evidence import rounded
from nsqa.reasoning.statements import Settled
from nsqa.reasoning.strategies.search.gathering import ChoiceFacts, posed, readings
from nsqa.reasoning.strategies.search.steps import cite, given_steps
from nsqa.records import Answer, Label, Question, ScoredChoice, Support
from nsqa.runtime.batching import chunks
from nsqa.runtime.scheduler import aside

_DETACHED = 3.0  # odds of twenty to one against
_GROUP = 16  # questions

_Asked = tuple[str, Sequence[str]]
"""A question and its choices."""


@dataclass(frozen=True, slots=True)
class Ranking:
    readings: Sequence[ChoiceFacts]
    signals: Floats
    """(choices, 2): the scorer's plausibility and the selector's relevance."""


def rank(questions: Sequence[_Asked], finder: FactFinder | None, scorer: Scorer) -> list[Ranking]:
    """The scorer reads one group's facts while the next group's are gathered."""

    def scored(group: list[tuple[_Asked, list[ChoiceFacts]]]) -> list[Ranking]:
        pairs = [
            posed(stem, *one) for (stem, choices), own in group for one in zip(choices, own, strict=True)
        ]
        scores = iter(plausibility(scorer.read(pairs)))
        return [
            Ranking(own, np.array([(next(scores), one.relevance) for one in own], np.float32))
            for _, own in group
        ]

    gathered = ((asked, readings(finder, scorer.selector, *asked)) for asked in questions)
    with threadpool_limits(1):  # gathering multiplies small matrices, and idle BLAS threads spin
        return list(chain.from_iterable(aside(scored, chunks(gathered, _GROUP), 1)))


def chances_of(scorer: Scorer, form: QuestionForm, ranking: Ranking) -> list[float]:
    logits = ranking.signals @ scorer.selector["shares"] - [
        _DETACHED * one.detached for one in ranking.readings
    ]
    return [rounded(chance) for chance in softmax(-logits if form.excepting else logits)]


def choose(
    questions: Sequence[Question], forms: Sequence[QuestionForm], checker: Checker, scorer: Scorer
) -> list[Answer]:
    """For "which is NOT", the question is asked without its "not", and the least likely choice wins."""
    texts = [[choice.text for choice in question.choices] for question in questions]
    rankings = rank(
        [(form.affirmed, own) for form, own in zip(forms, texts, strict=True)], checker.finder, scorer
    )
    chances = [chances_of(scorer, *one) for one in zip(forms, rankings, strict=True)]
    winners = [own.index(max(own)) for own in chances]

    def statement(number: int, choice: int, *, affirmed: bool = False) -> Statement:
        text = forms[number].statement(texts[number][choice], affirmed=affirmed)
        steps = rankings[number].readings[choice].steps if forms[number].states(texts[number][choice]) else ()
        return Statement(text, given_steps(forms[number].context), steps, refutable=False)

    answers = []
    for number, checked in enumerate(checker.check(list(map(statement, range(len(winners)), winners)))):
        question, winner = questions[number], winners[number]
        proofs = [checked]
        if forms[number].excepting and checked.label == Label.NEUTRAL:  # then by elimination
            found = checker.check([statement(number, n, affirmed=True) for n in range(len(texts[number]))])
            if found.pop(winner).label != Label.ENTAILMENT and all(map(is_supported, found)):
                proofs = found
        choices = (
            ScoredChoice(choice.label, choice.text, chance, cite(reading.steps, chance))
            for choice, chance, reading in zip(
                question.choices, chances[number], rankings[number].readings, strict=True
            )
        )
        answers.append(
            Answer(
                id=question.id,
                statement=checked.text,
                sub_facts=tuple(row for proof in proofs for row in proof.rows),
                answer=question.choices[winner].label,
                supported=all(map(is_supported, proofs)),
                choices=tuple(choices),
            )
        )
    return answers


def is_supported(checked: Settled) -> bool:
    return checked.label == Label.ENTAILMENT and any(row.support != Support.PREMISE for row in checked.rows)
