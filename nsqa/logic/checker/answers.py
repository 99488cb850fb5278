"""An answer is what its statement says, and that statement is the question's."""

from nsqa.language.questions.combinations import combinations
from nsqa.language.questions.stems import plain, split_stem
from nsqa.language.words import all_words
from nsqa.logic.checker.statements import check_cover, check_spans, labels_of
from nsqa.logic.checker.step import require
from nsqa.logic.checker.words import beyond
from nsqa.records import Answer, Label, Question

_REPLIES = {"yes": Label.ENTAILMENT, "no": Label.CONTRADICTION}
_TRUTHS = {**_REPLIES, "true": Label.ENTAILMENT, "false": Label.CONTRADICTION}
_DENIAL = "Each of these is false: "
_FRAMING = "true false yes no not answer"


def check_answer(answer: Answer, question: Question | None) -> None:
    """A guess claims nothing, so it need only be the likeliest choice."""
    if question:
        given, own = ([(one.label, one.text) for one in each.choices] for each in (question, answer))
        require(given == own, "its choices are not those of the input")
    if answer.choices:
        require((answer.answer,) == answer.best[:1] == answer.answers, "it is not the likeliest choice")
    else:
        require(answer.supported == (answer.answer is not None), "only a supported answer may be given")
        require(answer.supported or not answer.answers, "it has items, but no answer")
    if not answer.supported:
        require(answer.choices or Label.NEUTRAL in labels_of(answer.sub_facts), "its sub-facts settle it")
        return
    require(not answer.conditions, "it is supported, yet has conditions")
    label = _of_choice(answer, question) if answer.choices else _of_text(answer)
    require(label in labels_of(answer.sub_facts), f"its sub-facts do not add up to {label}")
    if question:
        _check_asked(answer, question)


def _of_text(answer: Answer) -> Label:
    """Gives what the statement must be, for that answer."""
    text, statement = answer.answer or "", answer.statement
    check_spans(statement, answer.sub_facts)
    check_cover(statement, answer.sub_facts, statement)
    is_joined = all(one in text for one in answer.answers) and not beyond(text, *answer.answers)
    require(is_joined, "its `answers` are not the items of its answer")
    if text in _REPLIES and all_words(statement)[-1:] != [text]:
        return _REPLIES[text]
    require(not beyond(text, statement), "its statement does not give its answer")
    return Label.ENTAILMENT


def _of_choice(answer: Answer, question: Question | None) -> Label:
    texts, rows = {one.label: one.text for one in answer.choices}, answer.sub_facts
    statement, label = answer.statement.removeprefix(_DENIAL), answer.answer or ""
    truths = {name: _TRUTHS.get(text.partition(",")[0].strip(" .!").lower()) for name, text in texts.items()}
    if (truth := truths[label]) and set(truths.values()) >= set(_REPLIES.values()):
        check_cover(statement, rows, statement)
        return truth
    combined = combinations(question or Question("", "", answer.choices)).get(label)
    meant = [texts[one] for one in ([*combined.affirmed, *combined.denied] if combined else [label])]
    require(not beyond(" ".join(meant), statement), "its statement does not give its answer")
    others = " ".join(text for name, text in texts.items() if name != label)
    is_odd_one_out = len(rows) >= len(texts) - 1 and not beyond(others, *(row.text for row in rows))
    if not is_odd_one_out:
        check_cover(statement, rows, statement)
    return Label.ENTAILMENT if statement == answer.statement else Label.CONTRADICTION


def _check_asked(answer: Answer, question: Question) -> None:
    """Several rows may lead to it through what a quote names, as "the manager of Osprey" does."""
    links = [one.text for one in answer.cited if answer.sub_facts[1:]]
    known = [question.stem, *(one.text for one in question.choices), *answer.answers, *links]
    require(
        not (new := beyond(answer.statement, *known, _FRAMING)), f"its statement adds {new} to the question"
    )
    if answer.answer in _REPLIES:
        lost = beyond(plain(split_stem(question.stem).asking), answer.statement, _FRAMING)
        require(not lost, f"its statement lacks the question's {lost}")
