"""What must agree between a statement and its quotes, whatever a model makes of them."""

import html
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from nsqa.language.negation import has_negation
from nsqa.language.words import all_words
from nsqa.parsing import Parser, Tree
from nsqa.reasoning.alignment.amounts import (
    NO_CLAIM,
    YEAR_WORDS,
    amount_gaps,
    is_compared,
    is_ruled_out,
    loose,
)
from nsqa.reasoning.alignment.entities import EntityGap, entity_gaps, subject_of
from nsqa.reasoning.alignment.frequencies import frequency_gaps, shown_frequencies
from nsqa.reasoning.alignment.names import is_coined
from nsqa.reasoning.alignment.referents import other_referents
from nsqa.reasoning.alignment.roles import (
    anchors,
    changed_roles,
    lost_limits,
    may_anchor,
    may_change_roles,
    may_lose_limits,
)
from nsqa.reasoning.alignment.scope import Misreading, dropped_status, lost_scope, may_lose_scope
from nsqa.reasoning.alignment.times import check_times
from nsqa.reasoning.alignment.tokens import has_any, lemmas

__all__ = ["Alignment", "Misreading", "align", "misreadings"]


@dataclass(frozen=True, slots=True)
class Alignment:
    entities: list[str]
    """All those of the statement."""
    gaps: list[EntityGap]
    amounts: list[str]
    """Those that the quotes lack."""
    has_rival_amount: bool
    """Whether the main sentence has an amount that rules one of the statement's out."""
    has_subject: bool
    """Whether the quotes have the names of its subject, as a denial must."""

    @property
    def fault(self) -> str | None:
        """Why the quotes cannot support the statement."""
        if rival := next((gap for gap in self.gaps if gap.rival), None):
            return f'the source has "{rival.rival}", not "{rival.name}"'
        missing = [*(gap.name for gap in self.gaps), *self.amounts]
        return f'the source does not have "{missing[0]}" there' if missing else None

    @property
    def unnamed(self) -> list[str]:
        """The names that the quotes lack, if that is the only fault, and nothing displaces them."""
        is_harmless = not self.amounts and not any(gap.rival or gap.is_displaced for gap in self.gaps)
        return [gap.name for gap in self.gaps] if is_harmless else []

    @property
    def lacks_year(self) -> bool:
        return any(map(YEAR_WORDS.fullmatch, self.amounts))

    @property
    def has_coined_words(self) -> bool:
        return any(is_coined(name) for name in self.entities)


def align(statement: str, main: str, quotes: str, *, is_paraphrase: bool = False) -> Alignment:
    """`main` is the part of `quotes` that makes the point: one sentence, with its headings.

    In a paraphrase, the opening capital marks no name, a term has other forms, and amounts are `loose`.
    """
    written, statement = statement, statement[:1].lower() + statement[1:] if is_paraphrase else statement
    rest, times, has_rival_time = check_times(NO_CLAIM.sub(";", html.unescape(statement)), main, quotes)
    for shown in shown_frequencies(rest, main):
        rest = rest.replace(shown, ";")
    gaps, entities = entity_gaps(rest, main, quotes)
    gaps = [gap for gap in gaps if gap.ends_alike or not is_compared(gap.name, rest, quotes)]
    rates = frequency_gaps(statement, quotes) if not has_negation(statement) else []
    amounts = [*times, *(amount_gaps(rest, quotes) or rates)]
    lacking = (*(gap.name for gap in gaps), *times, *filter(YEAR_WORDS.fullmatch, amounts))
    has_subject = not any(subject_of(statement).issuperset(all_words(name)) for name in lacking)
    has_subject &= not any(has_any(gap.rival, "numbered_things") for gap in gaps)
    if is_paraphrase:
        first, free = statement.partition(" ")[0].lower(), loose(statement, quotes)
        gaps = [one for one in gaps if not one.name.islower() or (one.rival and one.name == first)]
        gaps = [
            one._replace(name=written[: len(one.name)]) if statement.startswith(one.name) else one
            for one in gaps
        ]
        amounts = [one for one in amounts if one not in free and not re.fullmatch("[a-z ]+", one)] or rates
    return Alignment(entities, gaps, amounts, has_rival_time or is_ruled_out(rest, main), has_subject)


def misreadings(pairs: Sequence[tuple[str, Sequence[str]]], parser: Parser) -> list[Misreading | None]:
    """For each statement and the sentences that seem to entail it, a fault of scope or of roles."""

    def parsed(texts: list[str]) -> dict[str, Sequence[Tree]]:
        return dict(zip(unique := dict.fromkeys(texts), parser.parse(unique), strict=True))

    suspects = {
        n: (statement, sentences)
        for n, (statement, sentences) in enumerate(pairs)
        if any(
            may_lose_scope(statement, one)
            or may_change_roles(statement, one)
            or may_lose_limits(statement, one)
            for one in sentences
        )
    }
    trees = parsed([statement for statement, _ in suspects.values()])
    anchored = {
        n: may_anchor(trees[statement][0], sentences)
        for n, (statement, sentences) in suspects.items()
        if len(trees[statement]) == 1
    }
    trees |= parsed([one for own in anchored.values() for one in own if one not in trees])
    found = []
    for n, (statement, sentences) in enumerate(pairs):
        faults = list(_by_anchor(statement, anchored.get(n, []), sentences, trees))
        nearest = max(sentences, key=lambda one: len(lemmas(one) & lemmas(statement)), default="")
        unparsed = next(other_referents(statement, "\n".join(sentences)), dropped_status(statement, nearest))
        found.append(faults[0] if faults and all(faults) else unparsed)
    return found


def _by_anchor(
    statement: str, anchored: Sequence[str], sentences: Sequence[str], trees: dict[str, Sequence[Tree]]
) -> Iterator[Misreading | None]:
    """The first fault, if any, of each anchor."""
    for text in anchored:
        said = trees[statement][0]
        for tree in trees[text]:
            start, end = tree.words[0].start, tree.words[-1].end
            others = [text[:start], text[end:], *(one for one in sentences if one != text)]
            for word in anchors(said, tree):
                faults = [
                    *lost_scope(statement, said, text, tree, word, others),
                    *changed_roles(said, tree, word),
                    *lost_limits(said, tree, word, " ".join(others)),
                ]
                yield next(iter(faults), None)
