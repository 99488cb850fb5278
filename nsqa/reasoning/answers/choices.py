"""`ask` with choices: rank them by their facts, then prove the winner from the facts that ranked it."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, zip_longest

import numpy as np
from threadpoolctl import threadpool_limits

from nsqa.kb.index.finder import FactFinder
from nsqa.language.questions import QuestionForm
from nsqa.models.neural import Floats, softmax
from nsqa.models.scorer import Scorer, plausibility
from nsqa.reasoning.derivation import Derivation, rounded
from nsqa.reasoning.prove import Prover
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.step import read
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.search.gathering import ChoiceFacts, posed, readings
from nsqa.reasoning.strategies.search.steps import Chain, cite
from nsqa.records import Answer, Label, Question, ScoredChoice
from nsqa.runtime.batching import chunks
from nsqa.runtime.scheduler import aside

_DETACHED = 3.0  # odds of twenty to one against
_PROVED = 6.0  # added to the logit of a choice that a passage proves, and taken from one that it denies
_GROUP = 16  # questions

_Asked = tuple[str, Sequence[str]]
"""A question and its choices."""


@dataclass(frozen=True, slots=True)
class Ranking:
    readings: Sequence[ChoiceFacts]
    signals: Floats
    """(choices, 2): the scorer's plausibility and the selector's relevance."""


def rank(
    questions: Sequence[_Asked],
    finder: FactFinder | None,
    scorer: Scorer,
    given: Sequence[Sequence[Chain]] = (),
) -> list[Ranking]:
    """The scorer reads one group's facts while the next group's are gathered.

    `given` has, for each choice of each question, the sentences of its context that are read with the facts.
    """

    def gather(asked: _Asked, sentences: Sequence[Chain] | None) -> list[ChoiceFacts]:
        own = readings(finder, scorer.selector, *asked)
        if not sentences:
            return own
        return [
            ChoiceFacts((*more, *one.steps), one.relevance) for one, more in zip(own, sentences, strict=True)
        ]

    def scored(group: list[tuple[_Asked, list[ChoiceFacts]]]) -> list[Ranking]:
        pairs = [
            posed(stem, *one) for (stem, choices), own in group for one in zip(choices, own, strict=True)
        ]
        scores = iter(plausibility(scorer.read(pairs)))
        return [
            Ranking(own, np.array([(next(scores), one.relevance) for one in own], np.float32))
            for _, own in group
        ]

    gathered = ((asked, gather(asked, own)) for asked, own in zip_longest(questions, given))
    with threadpool_limits(1):  # gathering multiplies small matrices, and idle BLAS threads spin
        return list(chain.from_iterable(aside(scored, chunks(gathered, _GROUP), 1)))


def chances_of(
    scorer: Scorer, form: QuestionForm, ranking: Ranking, labels: Sequence[Label] = ()
) -> list[float]:
    """`labels` say what passages make of each choice."""
    logits = ranking.signals @ scorer.selector["shares"] - [
        _DETACHED * one.detached for one in ranking.readings
    ]
    if labels:
        logits += [_PROVED * ((one == Label.ENTAILMENT) - (one == Label.CONTRADICTION)) for one in labels]
    return [rounded(chance) for chance in softmax(-logits if form.excepting else logits)]


def choose(
    questions: Sequence[Question], forms: Sequence[QuestionForm], prover: Prover, scorer: Scorer
) -> list[Answer]:
    """For "which is NOT", the question is asked without its "not", and the least likely choice wins."""
    texts = [[choice.text for choice in question.choices] for question in questions]
    asked = [(form.affirmed, own) for form, own in zip(forms, texts, strict=True)]
    given = [
        [prover.sources.given(one.context, "", f"{stem} {text}") for text in own if one.context]
        for one, (stem, own) in zip(questions, asked, strict=True)
    ]
    rankings = rank(asked, prover.sources.finder, scorer, given)
    labels = _read_choices(questions, forms, prover.sources.library)
    chances = [chances_of(scorer, *one) for one in zip(forms, rankings, labels, strict=True)]
    winners = [own.index(max(own)) for own in chances]

    def statement(number: int, choice: int, *, affirmed: bool = False) -> Statement:
        form, answer = forms[number], texts[number][choice]
        text, is_stated = form.statement(answer, affirmed=affirmed), form.states(answer)
        steps = tuple(one for one in rankings[number].readings[choice].steps if one.facts and is_stated)
        context = questions[number].context if is_stated else ""
        return Statement(
            text, context, setting=form.context, steps=steps, refutable=False, by_reading=is_stated
        )

    answers = []
    for number, checked in enumerate(prover.prove(list(map(statement, range(len(winners)), winners)))):
        question, winner = questions[number], winners[number]
        proofs = [checked]
        if forms[number].excepting and checked.label == Label.NEUTRAL:  # then by elimination
            found = prover.prove([statement(number, n, affirmed=True) for n in range(len(texts[number]))])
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


def _read_choices(
    questions: Sequence[Question], forms: Sequence[QuestionForm], library: Library
) -> list[list[Label]]:
    goals = [
        [
            Statement(
                form.statement(one.text, affirmed=True),
                question.context,
                subject=one.text,
                search=form.affirmed,
            )
            for one in question.choices
        ]
        if library.shelves(question.context) and all(form.states(one.text) for one in question.choices)
        else []
        for question, form in zip(questions, forms, strict=True)
    ]
    found = iter(read(list(chain(*goals)), library, is_cited=False))
    return [[next(found).label for _ in own] for own in goals]


def is_supported(checked: Derivation) -> bool:
    """Not by the question's own sentences alone."""
    cited = (one for row in checked.rows for one in row.evidence)
    return checked.label == Label.ENTAILMENT and any(one.source or one.span for one in cited)
