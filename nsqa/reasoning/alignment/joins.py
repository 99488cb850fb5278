"""Quotes from different places join on an entity: never on a shared value, or on "the project"."""

import re
from collections.abc import Sequence
from itertools import permutations
from typing import Protocol

from nsqa.language.words import all_words, content_words
from nsqa.reasoning.alignment.entities import subject_of
from nsqa.reasoning.alignment.tokens import name_tokens
from nsqa.reasoning.sentences import OPENING_PRONOUN
from nsqa.records import Passage

_BARE_DEFINITE = re.compile(r"[Tt]he ([a-z]+)\b")


class Quoted(Protocol):
    @property
    def passage(self) -> Passage: ...
    @property
    def text(self) -> str: ...


def false_join(statement: str, quotes: Sequence[Quoted]) -> str | None:
    """Why the statement cannot rest on all these together."""
    words = set(content_words(statement))
    for one, other in permutations(quotes, 2):
        ours, theirs = one.passage, other.passage
        if ours.columns and (ours.columns[:1], ours.headings) == (theirs.columns[:1], theirs.headings):
            if not _is_meant(ours, words, other.text):
                return "it would take cells from the rows of two different things"
        elif ours.source.file != theirs.source.file and OPENING_PRONOUN.match(other.text):
            return "a pronoun does not reach into another passage"
        elif (ours.source.file, ours.headings) != (theirs.source.file, theirs.headings):
            # What both headings say in the same place, as "Project" does, links nothing.
            pairs = zip(*(" ".join(own.headings).split() for own in (ours, theirs)), strict=False)
            common = {word for a, b in pairs if a == b for word in all_words(a)}
            if not _names(one.text) & _names(other.text) - common and _parts_subject(statement, one, other):
                return "it would take what one section says for the subject of another"
    return None


def _parts_subject(statement: str, one: Quoted, other: Quoted) -> bool:
    """Whether each has a "the project" of its own, or only one's heading has the name, beside the other's."""
    if subject := _BARE_DEFINITE.match(statement):
        return all(re.search(rf"\b[Tt]he {subject[1]}\b", own.text) for own in (one, other))
    ours, theirs = one.passage.headings, other.passage.headings
    is_beside = len(ours) == len(theirs) > 0 and ours[:-1] == theirs[:-1]
    return is_beside and bool(subject_of(statement) & _names(ours[-1]) - _names(other.text))


def _is_meant(row: Passage, words: set[str], other: str) -> bool:
    """Whether the statement, or the other row, names the row by its first cell that is no serial number."""
    cells = [set(content_words(one.completed or row.quote(one))) for one in row.sentences[:2]]
    elsewhere = set(content_words(other))
    keys = cells if any(map(str.isdigit, "".join(cells[0]))) else cells[:1]
    return any((key - elsewhere) & words or key <= words or key <= elsewhere for key in keys if key)


def _names(text: str) -> set[str]:
    return {token.key for token in name_tokens(text) if token.is_marked and token.key.isalpha()}
