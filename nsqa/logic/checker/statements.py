"""Sub-facts say what their statement does, no more and no less."""

from collections.abc import Sequence

from nsqa.language.negation import has_negation
from nsqa.language.words import all_words
from nsqa.logic.checker.step import require
from nsqa.logic.checker.words import beyond, has_swap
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


def check_spans(statement: str | None, rows: Sequence[ScoredSubFact]) -> None:
    """None where they may be of other choices' statements. Those of a list item or a row span all of it."""
    for number, row in enumerate(rows, 1):
        parts = " ".join([row.subject, row.predicate, row.object])
        is_own = not beyond(parts, row.text) and (has_negation(row.text) or not row.negated)
        require(is_own, f"the parts of sub-fact {number} are not its words")
        if statement is not None:
            spanned = " ".join(statement[start:end] for start, end in row.spans)
            is_own = "\n" in statement or not (beyond(spanned, row.text) or beyond(row.text, spanned))
            is_inside = all(0 <= start < end <= len(statement) for start, end in row.spans)
            require(is_inside and is_own, f"the spans of sub-fact {number} are not its words")
            if "\n" not in statement:
                check_order(spanned, row)


def check_order(statement: str, row: ScoredSubFact) -> None:
    is_swapped = has_swap(all_words(row.text), all_words(statement))
    require(not is_swapped, f"the sub-fact {row.text!r:.80} has the statement's words in another order")
