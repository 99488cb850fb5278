"""A result hangs together: its verdict or answer follows from its rows, and those say what was asked."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial
from math import isclose

from nsqa.formats.datasets.tasks import Problem
from nsqa.formats.predictions.saved import SavedResult
from nsqa.language.verbatim import wording
from nsqa.logic.checker.answers import check_answer
from nsqa.logic.checker.quotes import Quotes
from nsqa.logic.checker.rows import check_cited, check_row
from nsqa.logic.checker.sources import Originals
from nsqa.logic.checker.statements import check_cover, check_spans, labels_of
from nsqa.logic.checker.step import naming, require
from nsqa.records import Answer, Claim, Label, Pair, Question, ScoredSubFact, Verdict
from nsqa.records.proof import under_sentences

_LIST_MARK = re.compile(r"(?m)^[\s>*#]*\(?\w{1,4}[.)]|\[[ xX]\]")

_Group = tuple[str, Sequence[ScoredSubFact]]
"""A sentence and its rows."""


def check_result(saved: SavedResult, problem: Problem | None, originals: Originals) -> Counter[str]:
    """Raises `UnsoundError` at the first thing that does not hold. Gives the number of steps of each sort."""
    result, counts = saved.result, Counter[str]()
    is_early = "passages" not in saved.fields
    quotes = Quotes(originals, problem, is_early=is_early)
    is_answer, is_asked = isinstance(result, Answer), isinstance(problem, Question)
    require(problem is None or is_answer == is_asked, "the input with its id is of another task")
    groups = _sentences(result) if isinstance(result, Verdict) else [(result.statement, result.sub_facts)]
    answers = result.answers if isinstance(result, Answer) and not result.choices else ()
    for number, (sentence, row) in enumerate(((text, row) for text, rows in groups for row in rows), 1):
        with naming(f"sub-fact {number}", row.text):
            counts += check_row(row, sentence, quotes, answers)
    check_cited(result.passages, quotes)
    if isinstance(result, Verdict):
        require(result.sentences or "sentences" not in saved.fields, "its sentences are missing")
        _check_verdict(result, groups, problem)
        counts["set aside"] += sum(not rows for _, rows in groups)
    else:
        check_answer(result, problem if isinstance(problem, Question) else None, is_early=is_early)
        for choice in result.choices:
            check_cited(choice.evidence, quotes)
    for name, made in result.to_dict().items():
        is_same = _agrees(saved.fields.get(name, made), made, in_all_keys=name == "proof" and not is_early)
        require(is_same, f"its `{name}` does not agree with the rest")
    return counts


def _sentences(verdict: Verdict) -> list[_Group]:
    if len(verdict.sentences) < 2:
        return [(verdict.statement, verdict.sub_facts)]
    rows = [{"spans": row.spans, "row": row} for row in verdict.sub_facts]
    groups = under_sentences([{"span": one.span, "text": one.text} for one in verdict.sentences], rows)
    return [(sentence["text"], [one["row"] for one in own]) for sentence, own in groups if sentence]


def _deciding(rows: Sequence[ScoredSubFact]) -> Sequence[ScoredSubFact]:
    """A row for the whole sentence overrules those before it, and so must have all their words."""
    at = max((at for at, row in enumerate(rows) if (row.note or "").startswith("read as a whole")), default=0)
    return rows[at:]


def _check_verdict(verdict: Verdict, groups: Sequence[_Group], problem: Problem | None) -> None:
    statement, chances = verdict.statement, verdict.probabilities
    if isinstance(problem, Pair | Claim):
        asked = problem.hypothesis if isinstance(problem, Pair) else problem.text
        require(
            wording(statement.strip()) == wording(asked.strip()), "its statement is not that of the input"
        )
    deciding = [row for _, rows in groups for row in _deciding(rows)]
    require(verdict.label in labels_of(deciding), f"its sub-facts do not add up to {verdict.label}")
    require(verdict.label == Label.NEUTRAL or not verdict.conditions, "it is settled, yet has conditions")
    is_whole = chances.keys() == set(Label) and isclose(sum(chances.values()), 1, abs_tol=1e-3)
    require(
        is_whole and chances[verdict.label] == max(chances.values()), "its probabilities do not fit its label"
    )
    check_spans(statement, verdict.sub_facts)
    for number, (sentence, rows) in enumerate(groups, 1):
        with naming(f"sentence {number}", sentence):
            if rows:
                check_cover(sentence, rows, statement)
                check_cover(sentence, _deciding(rows), statement)
            if verdict.sentences:
                _check_sentence(verdict, number - 1, rows)
    if verdict.sentences:
        scores = [one.score for one in verdict.sentences]
        require(chances[Label.ENTAILMENT] in scores, "its probability is that of none of its sentences")
        rest = list(statement)
        for start, end in (one.span for one in verdict.sentences):
            rest[start:end] = " " * (end - start)
        require(not re.search(r"[^\W_]", _LIST_MARK.sub("", "".join(rest))), "its sentences leave words out")


def _check_sentence(verdict: Verdict, at: int, rows: Sequence[ScoredSubFact]) -> None:
    """One with no rows was set aside, as a heading or a greeting is."""
    own = verdict.sentences[at]
    start, end = own.span
    require(
        0 <= start < end <= len(verdict.statement) and verdict.statement[start:end] == own.text,
        "it does not stand at its span",
    )
    labels = labels_of(_deciding(rows)) if rows else {Label.ENTAILMENT} if own.note else set()
    require(own.label in labels, f"its sub-facts do not add up to {own.label}")
    require(own.label == verdict.label or verdict.sentences[1:], "its label is not that of the whole")
    cited = {one for row in rows for one in row.evidence if own.label != Label.NEUTRAL}
    require(set(own.evidence) == cited, "its evidence is not that of its sub-facts")


def _agrees(saved: object, made: object, *, in_all_keys: bool) -> bool:
    """Another release may save other keys."""
    agree = partial(_agrees, in_all_keys=in_all_keys)
    if isinstance(saved, Mapping) and isinstance(made, Mapping):
        is_alike = not in_all_keys or saved.keys() == made.keys()
        return is_alike and all(agree(saved[key], made[key]) for key in saved.keys() & made.keys())
    if isinstance(saved, list | tuple) and isinstance(made, list | tuple):
        return len(saved) == len(made) and all(map(agree, saved, made))
    return saved == made
