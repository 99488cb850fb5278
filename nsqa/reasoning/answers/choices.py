"""`ask` with choices: rank them by their facts, then prove the winner from the facts that ranked it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import chain, zip_longest
from typing import NamedTuple

import numpy as np
from threadpoolctl import threadpool_limits

from nsqa.kb.index.finder import FactFinder
from nsqa.language.questions import QuestionForm
from nsqa.language.questions.combinations import Combination, combinations
from nsqa.models.neural import Floats, softmax
from nsqa.models.scorer import Scorer, plausibility
from nsqa.reasoning.alignment.referents import resolved
from nsqa.reasoning.derivation import Derivation, rounded
from nsqa.reasoning.prove import Prover
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.step import read
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.from_sentences import by_sentences
from nsqa.reasoning.strategies.search.gathering import ChoiceFacts, posed, readings
from nsqa.reasoning.strategies.search.steps import Chain, cite
from nsqa.records import Answer, Label, Question, ScoredChoice
from nsqa.runtime.batching import chunks
from nsqa.runtime.scheduler import aside

_DETACHED = 3.0  # odds of twenty to one against
_PROVED = 6.0  # added to the logit of a choice that a passage surely proves, or taken if it surely denies it
_EVEN_ODDS = -1.0  # a plausibility between those of right and of wrong choices, on OpenBookQA train
_FINDINGS = (Label.ENTAILMENT, Label.CONTRADICTION)
_SIGNS = dict(zip(_FINDINGS, (1, -1), strict=True))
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
        scores = iter(plausibility(scorer.read_choices(pairs)))
        return [
            Ranking(own, np.array([(next(scores), one.relevance) for one in own], np.float32))
            for _, own in group
        ]

    gathered = ((asked, gather(asked, own)) for asked, own in zip_longest(questions, given))
    with threadpool_limits(1):  # gathering multiplies small matrices, and idle BLAS threads spin
        return list(chain.from_iterable(aside(scored, chunks(gathered, _GROUP), 1)))


def chances_of(scorer: Scorer, form: QuestionForm, ranking: Ranking) -> list[float]:
    return _chances(_logits(scorer, form, ranking))


def _chances(logits: Floats) -> list[float]:
    return [rounded(chance) for chance in softmax(logits)]


def _logits(scorer: Scorer, form: QuestionForm, ranking: Ranking, found: Sequence[Derivation] = ()) -> Floats:
    """`found` is what passages make of each choice."""
    logits: Floats = ranking.signals @ scorer.selector["shares"] - [
        _DETACHED * one.detached for one in ranking.readings
    ]
    if found:
        logits += [_PROVED * _SIGNS.get(one.label, 0) * one.probabilities.max() for one in found]
    return -logits if form.excepting else logits


class _Ranked(NamedTuple):
    """A question with its plain choices alone."""

    question: Question
    form: QuestionForm
    ranking: Ranking
    read: Sequence[Derivation]

    def statement(self, choice: int, *, affirmed: bool = False) -> Statement:
        form, answer = self.form, self.question.choices[choice].text
        text, is_stated = form.statement(answer, affirmed=affirmed), form.states(answer)
        steps = tuple(one for one in self.ranking.readings[choice].steps if one.facts and is_stated)
        context = self.question.context if is_stated else ""
        text = resolved(text, form.context) if self.read else text  # only where there are passages
        return Statement(
            text, context, setting=form.context, steps=steps, refutable=False, by_reading=is_stated
        )

    def proofs(self, prover: Prover) -> list[Derivation]:
        """Of each choice, as an answer to the question without any "not"."""
        return prover.prove([self.statement(n, affirmed=True) for n in range(len(self.question.choices))])

    def scored(self, question: Question, chances: Sequence[float]) -> tuple[ScoredChoice, ...]:
        steps = {
            one.label: read.steps
            for one, read in zip(self.question.choices, self.ranking.readings, strict=True)
        }
        return tuple(
            ScoredChoice(one.label, one.text, chance, cite(steps.get(one.label, ()), chance))
            for one, chance in zip(question.choices, chances, strict=True)
        )


def choose(
    questions: Sequence[Question], forms: Sequence[QuestionForm], prover: Prover, scorer: Scorer
) -> list[Answer]:
    """For "which is NOT", the question is asked without its "not", and the least likely choice wins."""
    combined = list(map(combinations, questions))
    plain = [
        replace(question, choices=tuple(one for one in question.choices if one.label not in own))
        for question, own in zip(questions, combined, strict=True)
    ]
    ranked = _ranked(plain, forms, prover, scorer)
    simple = [one for one, own in zip(ranked, combined, strict=True) if not own]
    answers = _winners(simple, prover, scorer)
    return [
        _among_combinations(question, own, one, prover, scorer) if own else next(answers)
        for question, own, one in zip(questions, combined, ranked, strict=True)
    ]


def _ranked(
    questions: Sequence[Question], forms: Sequence[QuestionForm], prover: Prover, scorer: Scorer
) -> list[_Ranked]:
    texts = [[choice.text for choice in question.choices] for question in questions]
    asked = [(form.affirmed, own) for form, own in zip(forms, texts, strict=True)]
    given = [
        [prover.sources.given(one.context, "", f"{stem} {text}") for text in own if one.context]
        for one, (stem, own) in zip(questions, asked, strict=True)
    ]
    rankings = rank(asked, prover.sources.finder, scorer, given)
    found = _read_choices(questions, forms, prover.sources.library)
    return [_Ranked(*one) for one in zip(questions, forms, rankings, found, strict=True)]


def _winners(ranked: Sequence[_Ranked], prover: Prover, scorer: Scorer) -> Iterator[Answer]:
    chances = [_chances(_logits(scorer, one.form, one.ranking, one.read)) for one in ranked]
    winners = [own.index(max(own)) for own in chances]
    statements = list(map(_Ranked.statement, ranked, winners))
    proved = by_sentences(statements, list(map(max, chances)), prover.prove(statements), prover.sources)
    for one, own, winner, checked in zip(ranked, chances, winners, proved, strict=True):
        proofs = [checked]
        if one.form.excepting and checked.label == Label.NEUTRAL:  # then by elimination
            found = one.proofs(prover)
            if found.pop(winner).label != Label.ENTAILMENT and all(map(is_supported, found)):
                proofs = found
        choices, rows = one.scored(one.question, own), tuple(row for proof in proofs for row in proof.rows)
        supported = all(map(is_supported, proofs))
        yield Answer(one.question.id, checked.text, rows, choices[winner].label, supported, choices)


def _among_combinations(
    question: Question, combined: Mapping[str, Combination], ranked: _Ranked, prover: Prover, scorer: Scorer
) -> Answer:
    """Each choice says that some plain choices are right and no other is, so its log-odds are their sum.

    It is supported if all that it says is proved, and no plain choice that it leaves out is.
    """
    names = [one.label for one in ranked.question.choices]
    proofs = dict(zip(names, ranked.proofs(prover), strict=True))
    cited = [one if _is_cited(one) else Derivation(one.text) for one in proofs.values()]
    sign, right, wrong = (-1, *_FINDINGS[::-1]) if ranked.form.excepting else (1, *_FINDINGS)
    # The selector's relevance only compares choices, so it counts from the best of them.
    even = np.array([_EVEN_ODDS, ranked.ranking.signals[:, 1].max()]) @ scorer.selector["shares"]
    logits = _logits(scorer, ranked.form, ranked.ranking, cited) - sign * even
    odds = dict(zip(names, logits, strict=True))
    found = {name: one.label for name, one in zip(names, cited, strict=True)}
    meanings = [combined.get(one.label, Combination((one.label,))) for one in question.choices]
    chances = _chances(np.array([sum(odds[name] for name in one.affirmed) for one in meanings], np.float64))
    winner, choices = chances.index(max(chances)), ranked.scored(question, chances)
    affirmed, denied = meanings[winner]
    is_proved = all(found[name] == wrong for name in denied) and all(
        (found[name] == right) == (name in affirmed) for name in names
    )
    shown = [proofs[name] for name in (*affirmed, *denied)]
    is_denial = bool(denied) != ranked.form.excepting
    statement = "Each of these is false: " * is_denial + " ".join(one.text for one in shown)
    rows = tuple(row for one in shown for row in one.rows)
    return Answer(question.id, statement, rows, choices[winner].label, is_proved, choices)


def _read_choices(
    questions: Sequence[Question], forms: Sequence[QuestionForm], library: Library
) -> list[list[Derivation]]:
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
    return [[next(found) for _ in own] for own in goals]


def is_supported(checked: Derivation) -> bool:
    return checked.label == Label.ENTAILMENT and _is_cited(checked)


def _is_cited(checked: Derivation) -> bool:
    """Not settled by the question's own sentences alone."""
    return any(one.source or one.span for row in checked.rows for one in row.evidence)
