"""An answer is what its statement says, and that statement is the question's."""

from collections.abc import Sequence
from math import isclose

from nsqa.language.negation import NEGATIONS, has_negation
from nsqa.language.questions.combinations import combinations
from nsqa.language.questions.stems import plain, split_stem
from nsqa.language.words import all_words, content_words
from nsqa.logic.checker.statements import check_cover, check_order, check_spans, labels_of
from nsqa.logic.checker.step import require
from nsqa.logic.checker.words import beyond, has_swap
from nsqa.logic.tables.query import says
from nsqa.records import Answer, Choice, Label, Question, ScoredSubFact, StepKind

_REPLIES = {"yes": Label.ENTAILMENT, "no": Label.CONTRADICTION}
_TRUTHS = {**_REPLIES, "true": Label.ENTAILMENT, "false": Label.CONTRADICTION}
_DENIAL = "Each of these is false: "
_FRAMING = "true false yes no not answer"


def check_answer(answer: Answer, question: Question | None, *, is_early: bool) -> None:
    """An early result did not call an answer supported if it rests on the question's own sentences."""
    labels, own = labels_of(answer.sub_facts), tuple(Choice(one.label, one.text) for one in answer.choices)
    require(not question or own == question.choices, "its choices are not those of the input")
    check_spans(None if answer.choices else answer.statement, answer.sub_facts)
    if answer.choices:
        _check_ranking(answer, question)
    elif answer.answer is None:
        require(not (answer.supported or answer.answers) and Label.NEUTRAL in labels, "it lacks its answer")
    else:
        require(answer.supported or is_early, "without choices, only a supported answer may be given")
    if answer.supported:
        require(not answer.conditions, "it is supported, yet has conditions")
        label = _of_choice(answer, question) if answer.choices else _of_text(answer)
        require(label in labels, f"its sub-facts do not add up to {label}")
        if question and not _is_operation(answer):
            _check_asked(answer, question)


def _check_ranking(answer: Answer, question: Question | None) -> None:
    """A combination of choices stays a guess while another choice is proved too."""
    require((answer.answer,) == answer.best[:1] == answer.answers, "it is not the likeliest choice")
    is_whole = isclose(sum(one.probability for one in answer.choices), 1, abs_tol=1e-3)
    scores = (cited.score == one.probability for one in answer.choices for cited in one.evidence)
    require(is_whole and all(scores), "the probabilities of its choices do not agree")
    is_cited = any(one.source or one.span for one in answer.cited)
    is_proved = is_cited and labels_of(answer.sub_facts) == {Label.ENTAILMENT}
    is_combined = combinations(question or Question("", "", answer.choices))
    require(answer.supported or is_combined or not is_proved, "it is proved, yet called a guess")


def _is_operation(answer: Answer) -> bool:
    """Whether its statement is a table step's, whose own check holds the items to the table."""
    lasts = (row.steps[-1] for row in answer.sub_facts if row.steps)
    return any((one.kind, one.text) == (StepKind.TABLE, answer.statement) for one in lasts)


def _of_text(answer: Answer) -> Label:
    """Gives what the statement must be, for that answer."""
    text, statement = answer.answer or "", answer.statement
    check_cover(statement, answer.sub_facts, statement)
    is_joined = all(one in text for one in answer.answers) and not beyond(text, *answer.answers)
    require(is_joined, "its `answers` are not the items of its answer")
    if text in _REPLIES and all_words(statement)[-1:] != [text] and not _is_operation(answer):
        return _REPLIES[text]
    require(_is_operation(answer) or not beyond(text, statement), "its statement does not give its answer")
    return Label.ENTAILMENT


def _of_choice(answer: Answer, question: Question | None) -> Label:
    texts, rows = {one.label: one.text for one in answer.choices}, answer.sub_facts
    statement, label = answer.statement.removeprefix(_DENIAL), answer.answer or ""
    if _is_operation(answer):
        require(says(texts[label], rows[-1].steps[-1].form["result"]), "it is not the table's result")
        return Label.ENTAILMENT
    truths = {name: _TRUTHS.get(text.partition(",")[0].strip(" .!").lower()) for name, text in texts.items()}
    if (truth := truths[label]) and set(truths.values()) >= set(_REPLIES.values()):
        _check_own_rows(statement, rows)
        return truth
    combined = combinations(question or Question("", "", answer.choices)).get(label)
    meant = [texts[one] for one in ([*combined.affirmed, *combined.denied] if combined else [label])]
    require(not beyond(" ".join(meant), statement), "its statement does not give its answer")
    others = " ".join(text for name, text in texts.items() if name != label)
    is_odd_one_out = has_negation(statement) and len(rows) >= len(texts) - 1 and not combined
    if is_odd_one_out and not beyond(others, *(row.text for row in rows)):  # each other choice is proved
        check_cover(others, rows, " ".join([statement, others, question.stem if question else ""]))
    else:
        _check_own_rows(statement, rows)
    return Label.ENTAILMENT if statement == answer.statement else Label.CONTRADICTION


def _check_own_rows(statement: str, rows: Sequence[ScoredSubFact]) -> None:
    check_cover(statement, rows, statement)
    for row in (one for one in rows if not beyond(statement, one.text)):
        check_order(statement, row)


def _check_asked(answer: Answer, question: Question) -> None:
    """Several rows may lead to it through what a quote names, as "the manager of Osprey" does."""
    links = [one.text for one in answer.cited if answer.sub_facts[1:]]
    known = [question.stem, *(one.text for one in question.choices), *answer.answers, *links]
    new = beyond(answer.statement, *known, _FRAMING)
    require(not new, f"its statement adds {new} to the question")
    if answer.answer in _REPLIES:
        asking = plain(split_stem(question.stem).asking)
        lost = beyond(asking, answer.statement, _FRAMING)
        require(not lost, f"its statement lacks the question's {lost}")
        ours, theirs = (
            [word for word in content_words(one) if word not in NEGATIONS]
            for one in (answer.statement, asking)
        )
        require(not has_swap(ours, theirs), "its statement has the question's words in another order")
