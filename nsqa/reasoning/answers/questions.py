"""`ask`: tell the kinds of question apart, and answer those that need no ranking."""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.language.questions import QuestionForm, QuestionKind, read_questions
from nsqa.models.scorer import Scorer
from nsqa.reasoning.answers.candidates import candidate_answers
from nsqa.reasoning.answers.choices import choose, is_supported
from nsqa.reasoning.claims import Checker, Statement
from nsqa.reasoning.evidence import rounded
from nsqa.reasoning.statements import Settled
from nsqa.reasoning.strategies.search.gathering import steps_around
from nsqa.reasoning.strategies.search.steps import given_steps
from nsqa.records import Answer, Label, Question, ScoredChoice

_CANDIDATES = 16
_REPLIES = {Label.ENTAILMENT: "yes", Label.CONTRADICTION: "no"}
_TRUTHS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}


def answer(questions: Sequence[Question], checker: Checker, scorer: Scorer) -> list[Answer]:
    forms = read_questions([question.stem for question in questions], checker.decomposer.parser)
    answers: dict[int, Answer] = {}
    polar = [n for n, question in enumerate(questions) if _is_polar(question, forms[n])]
    claims = checker.check([Statement(forms[n].statement(), given_steps(forms[n].context)) for n in polar])
    for n, checked in zip(polar, claims, strict=True):
        if checked.label != Label.NEUTRAL or not questions[n].choices:
            answers[n] = _yes_or_no(questions[n], checked)
    ranked = [n for n, question in enumerate(questions) if question.choices and n not in answers]
    chosen = choose([questions[n] for n in ranked], [forms[n] for n in ranked], checker, scorer)
    answers.update(zip(ranked, chosen, strict=True))
    return [answers.get(n) or _open(question, forms[n], checker) for n, question in enumerate(questions)]


def _truth(text: str) -> str | None:
    """Of "Yes" and "No, it is not", but not of "no one"."""
    return _TRUTHS.get(text.partition(",")[0].strip(" .!").lower())


def _is_polar(question: Question, form: QuestionForm) -> bool:
    if not question.choices:
        return form.is_claim and bool(form.statement())
    truths = sorted(filter(None, (_truth(one.text) for one in question.choices)))
    return form.kind is not QuestionKind.WH and truths == ["no", "yes"] and bool(form.statement())


def _yes_or_no(question: Question, checked: Settled) -> Answer:
    reply = _REPLIES.get(checked.label)
    stored = any(evidence.source for row in checked.rows for evidence in row.evidence)
    found = Answer(question.id, checked.text, checked.rows, reply, reply is not None and stored, ())
    if not question.choices:
        return found
    true, _, false = checked.probabilities
    chances = {"yes": true / (true + false), "no": false / (true + false), None: 0}
    choices = [
        ScoredChoice(one.label, one.text, rounded(chances[_truth(one.text)]), ()) for one in question.choices
    ]
    label = next(one.label for one in question.choices if _truth(one.text) == reply)
    return replace(found, answer=label, choices=tuple(choices))


def _open(question: Question, form: QuestionForm, checker: Checker) -> Answer:
    """The likeliest phrase of the matching facts that makes a statement which can be proved."""
    given = given_steps(form.context)
    steps = steps_around(checker.finder, question.stem) if checker.finder else []
    facts = list(dict.fromkeys(fact for step in steps for fact in step.facts))
    phrases = list(filter(form.states, candidate_answers(form, facts, _CANDIDATES)))
    for batch in (phrases[:1], phrases[1:5], phrases[5:]):  # the first is mostly right
        statements = [Statement(form.statement(one), given, refutable=False) for one in batch]
        for phrase, checked in zip(batch, checker.check(statements), strict=True):
            if is_supported(checked):
                return Answer(question.id, checked.text, checked.rows, phrase, True, ())
    return Answer(question.id, "", (), None, False, ())
