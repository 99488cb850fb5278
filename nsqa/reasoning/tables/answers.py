"""Settling a question or a claim by a query."""

from collections.abc import Sequence
from dataclasses import asdict
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

from nsqa.language.clauses.sub_facts import whole
from nsqa.logic.tables.evaluation import Outcome
from nsqa.logic.tables.grammar import Parse, parses
from nsqa.logic.tables.lexicon import stems_of, words_of
from nsqa.logic.tables.mentions import Sentence
from nsqa.logic.tables.query import CITED_ROWS, Operation, concluded, described, named
from nsqa.logic.tables.schema import Schema
from nsqa.logic.tables.table import Table
from nsqa.models.neural import CERTAIN
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.tables.doubts import sure_outcome
from nsqa.records import ProofStep, StepKind
from nsqa.records.grids import Grid

_TITLED = 0.2  # just more than a word for the rows costs, beside a column's name
_MOST_JOINED = 12  # tables, of those that the sentence has a word of


class Settled(NamedTuple):
    items: tuple[str, ...]
    derivation: Derivation
    yields: bool
    """Whether prose is to be read first: a context's, or any where the query is of a whole column.

    The offices in a staff sheet need not be all the offices.
    """


def by_table(text: str, shelves: Sequence[Shelf], *, is_claim: bool) -> Settled | None:
    """From the first shelf with a table that accounts for all its words, if every way to read them agrees."""
    for shelf in (one for one in shelves if one.grids):
        is_sole = shelf.is_given and len(shelf.grids) == 1 and not (is_claim or _has_prose(shelf))
        sentence, schemas = Sentence(text, has_sole_table=is_sole), schemas_of(shelf)
        found = list(parses(sentence, schemas, is_claim=is_claim))
        if found := found or list(parses(sentence, _joins(sentence, schemas), is_claim=is_claim)):
            least = min(map(_cost, found))
            best = [one for one in found if _cost(one) == least]
            outcome, *others = map(sure_outcome, best)
            if not outcome or not all(one and one.items == outcome.items for one in others):
                return None
            people = (one for one in best[0].cut.mentions if one.heading and one.heading.is_of_people)
            if any(has_namesake(cell, sentence, schemas) for one in people for cell in one.cells):
                return None
            query = best[0].meaning.query
            is_general = query.operation in (Operation.LIST, Operation.COUNT, Operation.DISTINCT)
            is_general &= not (query.filters or query.pick or query.group is not None) and _has_prose(shelf)
            proof = _derivation(text * is_claim, best[0], outcome, shelf)
            return Settled(outcome.items, proof, is_general or shelf is not shelves[0])
    return None


def _cost(parse: Parse) -> float:
    """A table called "Customers" is more about customers than one that has such a column."""
    is_titled = any(stems_of(one.words) in parse.schema.nouns for one in parse.cut.mentions)
    return round(parse.cut.cost - _TITLED * is_titled, 2)


def has_namesake(cell: str, sentence: Sentence, schemas: Sequence[Schema]) -> bool:
    """Whether the sentence shortens that name to one that another person has, in any of the tables."""
    name = words_of(cell)
    short = tuple(one for one in name if one in sentence.words)
    columns = [one.person for one in schemas if one.person] if short != name else []
    cells = (own for one in columns for end in (True, False) for own in one.ends.get((end, short), []))
    return any(sorted(words_of(one)) != sorted(name) for one in cells)


def _has_prose(shelf: Shelf) -> bool:
    return shelf.size() > sum(len(one.rows) + len(one.doubted) for one in shelf.grids)


def schemas_of(shelf: Shelf) -> tuple[Schema, ...]:
    return _schemas(shelf.grids)


@lru_cache(maxsize=8)
def _schemas(grids: tuple[Grid, ...]) -> tuple[Schema, ...]:
    return tuple(Schema(table) for table in map(Table.of, grids) if table)


def _joins(sentence: Sentence, schemas: Sequence[Schema]) -> list[Schema]:
    near = [one for one in schemas if one.shares_a_word(sentence.words)] if len(schemas) > 1 else []
    pairs = permutations(near, 2) if len(near) <= _MOST_JOINED else ()
    return [joined for ours, theirs in pairs for joined in ours.joined_with(theirs)]


def _derivation(claim: str, parse: Parse, outcome: Outcome, shelf: Shelf) -> Derivation:
    table, query = parse.schema.table, parse.meaning.query
    join = table.join
    grids, keys = [table.grid, *([join.other.grid] if join else [])], [join.own, join.key] if join else []
    cited: dict[int, Grid] = {}
    for row in outcome.cited or [0]:
        cited[table.grid.ids[table.rows[row]]] = table.grid
        if join and join.partners[row] >= 0:
            cited[join.other.grid.ids[join.other.rows[join.partners[row]]]] = join.other.grid
    evidence = tuple(shelf.cited(shelf.numbered(number)[0], 1.0)[0] for number in cited)
    places = [
        {
            "quote": [*cited.values()].index(one),
            "line": one.first.source.line,
            "section": list(one.first.source.section),
            "header": list(one.header),
        }
        for one in grids
    ]
    rows, items = len(outcome.rows), list(outcome.items)
    operation = f"{described(query, table.header)}, in {named(grids, table.header, keys)}"
    form = {
        "tables": places,
        "join": keys,
        "query": asdict(query),
        "result": items,
        "rows": rows,
        "claim": claim,
    }
    step = ProofStep(
        concluded(operation, items, rows), StepKind.TABLE, operation, form, (), (*range(len(cited)),)
    )
    doubted = table.is_doubted[outcome.rows].sum()
    assumed = " and ".join(" ".join(one.words) for one in parse.cut.mentions if one.is_assumed)
    is_amount = query.column is not None and len(outcome.items) == 1 and rows > 0
    units = table.units_of(query.column or 0) if is_amount else []
    notes = [
        *(f"{one.name}: {one.cells[one.codes[outcome.rows[0]]]}" for one in units),
        f"takes for granted that the table is about {assumed}" * bool(assumed),
        f"{doubted:,} marked as cancelled or the like taken in" * bool(doubted),
        f"{outcome.blanks:,} with a blank cell left out" * bool(outcome.blanks),
        f"the first {CITED_ROWS} of {rows:,} rows are quoted" * (rows > CITED_ROWS),
    ]
    text = claim or step.text
    return Derivation(
        text,
        CERTAIN[::-1].copy() if claim and items == ["no"] else CERTAIN.copy(),
        Method.TABLE,
        evidence,
        sub_fact=whole(text, (0, len(text))),
        note="; ".join(filter(None, notes)) or None,
        lookup=1.0,
        proof=(step,),
    )
