"""Claims on tables: a query is tried first, and a reading of single rows proves nothing of several."""

from collections.abc import Callable, Sequence
from itertools import compress

from nsqa.language.clauses.sub_facts import whole
from nsqa.logic.tables.lexicon import WORDS, words_of
from nsqa.reasoning.derivation import Derivation
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.tables.answers import Settled, by_table
from nsqa.reasoning.tables.single_rows import are_unlinked, is_from_rows, misread, overreaches
from nsqa.records import Label

_OF_ROWS = "it speaks of several rows, and no query on a table accounts for all its words"


def with_tables(
    sentences: Sequence[Statement],
    settle: Callable[[Sequence[Statement]], list[Derivation]],
    library: Library,
) -> list[Derivation]:
    shelves = [_shelves(one, library) for one in sentences]
    queried = list(map(_queried, sentences, shelves))
    is_read = [not found or found.yields for found in queried]
    read = iter(settle(list(compress(sentences, is_read))))
    settled = []
    for one, own, found, was_read in zip(sentences, shelves, queried, is_read, strict=True):
        reading = next(read) if was_read else None
        if found and (not reading or reading.is_open or is_from_rows(reading.cited, own)):
            settled.append(Derivation.of_parts(one.text, [found.derivation]))
        elif reading:
            settled.append(_guarded(reading, own))
    return settled


def _shelves(sentence: Statement, library: Library) -> list[Shelf]:
    """A premise of one line of prose holds no table, and is not read for one."""
    if sentence.is_premise and "\n" not in sentence.context and "{" not in sentence.context:
        return []
    return library.shelves(sentence.context)[: 1 if sentence.is_premise else None]


def _queried(sentence: Statement, shelves: Sequence[Shelf]) -> Settled | None:
    if not shelves or sentence.setting or not WORDS.pronouns.isdisjoint(words_of(sentence.text)[:1]):
        return None
    return by_table(sentence.text, shelves, is_claim=True)


def _guarded(found: Derivation, shelves: Sequence[Shelf]) -> Derivation:
    stands = found.label == Label.NEUTRAL or any(step.proof for step in found.steps())
    if stands or not shelves:
        return found
    is_joined = any(are_unlinked(one.evidence, shelves) for one in found.rows)
    is_beyond = is_joined or overreaches(found.text, found.cited, shelves, is_claim=True)
    parts = [(found.text, found.cited), *((one.text, one.evidence) for one in found.rows)]
    doubts = (misread(*one, shelves, is_denied=found.label == Label.CONTRADICTION) for one in parts)
    if not (note := _OF_ROWS if is_beyond else next(filter(None, doubts), None)):
        return found
    row = Derivation(found.text, sub_fact=whole(found.text, (0, len(found.text))), note=note)
    return Derivation.of_parts(found.text, [row])
