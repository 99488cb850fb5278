"""Sub-facts say what their statement does, no more and no less."""

from collections.abc import Sequence

from nsqa.logic.checker.step import require
from nsqa.logic.checker.words import beyond
from nsqa.records import Label, ScoredSubFact, Support


def labels_of(rows: Sequence[ScoredSubFact]) -> set[Label]:
    """What they may add up to. A stored fact that only agrees with a row counts for some models alone."""
    supports = {row.support for row in rows}
    if Support.CONTRADICTED in supports:
        return {Label.CONTRADICTION}
    if Support.NONE in supports or not rows:
        return {Label.NEUTRAL}
    is_unsettled = any(row.support == Support.KNOWLEDGE and not row.by for row in rows)
    return {Label.ENTAILMENT, Label.NEUTRAL} if is_unsettled else {Label.ENTAILMENT}


def check_cover(sentence: str, rows: Sequence[ScoredSubFact], statement: str) -> None:
    """A row may take words from elsewhere in the statement, such as a heading."""
    said = " ".join(row.text for row in rows)
    require(not (lost := beyond(sentence, said)), f"no sub-fact has its words {lost}")
    require(not (new := beyond(said, statement)), f"its sub-facts add the words {new}")


def check_spans(statement: str, rows: Sequence[ScoredSubFact]) -> None:
    """The sub-facts of a list item or a table's row each span all of it."""
    for number, row in enumerate(rows, 1):
        is_inside = all(0 <= start < end <= len(statement) for start, end in row.spans)
        spanned = [] if "\n" in statement else [statement[start:end] for start, end in row.spans]
        is_own = not beyond(" ".join([*spanned, row.subject, row.predicate, row.object]), row.text)
        require(is_inside and is_own, f"the spans or the parts of sub-fact {number} are not its words")
