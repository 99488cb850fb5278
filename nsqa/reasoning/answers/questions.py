"""`ask`: tell the kinds of question apart, and answer those that need no ranking."""

import re
from collections.abc import Callable, Sequence
from dataclasses import replace

from nsqa.language.questions import QuestionForm, QuestionKind, read_questions
from nsqa.logic.tables.query import says
from nsqa.models.scorer import Scorer
from nsqa.reasoning.answers.choices import choose
from nsqa.reasoning.answers.open_answers import answer_open
from nsqa.reasoning.derivation import Derivation, rounded
from nsqa.reasoning.prove import Prover
from nsqa.reasoning.rules.answers import by_rules
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.tables.answers import Settled, by_table
from nsqa.reasoning.tables.single_rows import is_from_rows
from nsqa.records import Answer, Label, Question, ScoredChoice

_REPLIES = {Label.ENTAILMENT: "yes", Label.CONTRADICTION: "no"}
_TRUTHS = {"yes": "yes", "true": "yes", "no": "no", "false": "no"}
_UNKNOWN = re.compile(
    r"(?i)unknown|uncertain|undetermined|neither|maybe|(?:not enough|insufficient) information|"
    r"(?:it )?can(?:not|'t) (?:be determined|tell|say)"
)


def answer(questions: Sequence[Question], prover: Prover, scorer: Callable[[], Scorer]) -> list[Answer]:
    forms = read_questions([question.stem for question in questions], prover.decomposer.parser)
    library = prover.sources.library
    shelves = [library.shelves(one.context) for one in questions]
    queried = {
        n: found
        for n, one in enumerate(questions)
        if not _is_polar(one, forms[n]) and (found := by_table(one.stem, shelves[n], is_claim=False))
    }
    by_query = {n: given for n, one in queried.items() if (given := _from_table(questions[n], one))}
    answers = {n: one for n, one in by_query.items() if one.choices or not queried[n].yields}
    polar = [n for n, question in enumerate(questions) if _is_polar(question, forms[n])]
    claims = prover.prove([_claim(questions[n], forms[n]) for n in polar])
    for n, checked in zip(polar, claims, strict=True):
        if checked.label != Label.NEUTRAL or not questions[n].choices or _unknown(questions[n]):
            answers[n] = _yes_or_no(questions[n], checked)
    for n in (n for n in range(len(questions)) if n not in polar):
        if n not in answers and (ruled := by_rules(questions[n], forms[n], prover.rules)):
            answers[n] = ruled
    if ranked := [n for n, question in enumerate(questions) if question.choices and n not in answers]:
        chosen = choose([questions[n] for n in ranked], [forms[n] for n in ranked], prover, scorer())
        answers.update(zip(ranked, chosen, strict=True))
    rest = [n for n in range(len(questions)) if n not in answers]
    answers.update(
        zip(rest, answer_open([questions[n] for n in rest], [forms[n] for n in rest], prover), strict=True)
    )
    answers |= {
        n: one
        for n, one in by_query.items()
        if not answers[n].supported or is_from_rows(answers[n].cited, shelves[n])
    }
    unknown = [n for n, one in answers.items() if one.answer is None]
    queries = [(questions[n].context, f"{forms[n].context} {_asking(forms[n])}".strip()) for n in unknown]
    for n, nearest in zip(unknown, prover.sources.nearest(queries), strict=True):
        answers[n] = replace(answers[n], passages=nearest)
    return [answers[n] for n in range(len(questions))]


def _from_table(question: Question, found: Settled) -> Answer | None:
    """With choices, the result must be one of them."""
    proof = found.derivation
    given = Answer(question.id, proof.text, proof.rows, ", ".join(found.items), True, (), found.items)
    if not question.choices:
        return given
    right = [one.label for one in question.choices if says(one.text, found.items)]
    choices = [
        ScoredChoice(
            one.label,
            one.text,
            (one.label in right) / max(len(right), 1),
            (),
        )
        for one in question.choices
    ]
    return replace(given, answer=right[0], answers=(), choices=tuple(choices)) if right else None


def _asking(form: QuestionForm) -> str:
    return form.posed() if form.kind is QuestionKind.YES_NO else form.asking


def _claim(question: Question, form: QuestionForm) -> Statement:
    """A statement that is put as a question, as in "True or false: ...", is judged as strictly as a claim."""
    is_asked = form.kind is QuestionKind.YES_NO and not form.wraps_statement
    return Statement(
        form.statement(), question.context, setting=form.context, question=form.posed() if is_asked else ""
    )


def _truth(text: str) -> str | None:
    """Of "Yes" and "No, it is not", but not of "no one"."""
    return _TRUTHS.get(text.partition(",")[0].strip(" .!").lower())


def _unknown(question: Question) -> str | None:
    """The label of a choice such as "Cannot be determined"."""
    return next((one.label for one in question.choices if _UNKNOWN.fullmatch(one.text.strip(" .!"))), None)


def _is_polar(question: Question, form: QuestionForm) -> bool:
    if not question.choices:
        return form.is_claim and bool(form.statement())
    truths = sorted(filter(None, (_truth(one.text) for one in question.choices)))
    return form.kind is not QuestionKind.WH and truths == ["no", "yes"] and bool(form.statement())


def _yes_or_no(question: Question, checked: Derivation) -> Answer:
    reply = _REPLIES.get(checked.label)
    found = Answer(
        question.id,
        checked.text,
        checked.rows,
        reply,
        reply is not None,
        (),
        conditions=checked.open_conditions,
    )
    if not question.choices:
        return found
    if reply is None:
        label = _unknown(question)
        unsettled = (
            ScoredChoice(one.label, one.text, float(one.label == label), ()) for one in question.choices
        )
        return replace(found, answer=label, choices=tuple(unsettled))
    true, _, false = checked.probabilities
    chances = {"yes": true / (true + false), "no": false / (true + false), None: 0}
    choices = [
        ScoredChoice(one.label, one.text, rounded(chances[_truth(one.text)]), ()) for one in question.choices
    ]
    label = next(one.label for one in question.choices if _truth(one.text) == reply)
    return replace(found, answer=label, answers=(label,), choices=tuple(choices))
