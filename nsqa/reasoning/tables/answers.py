"""Settling a question or a claim by a query."""

from collections.abc import Sequence
from dataclasses import asdict, replace
from functools import lru_cache
from itertools import permutations
from typing import NamedTuple

import numpy as np

from nsqa.language.clauses.sub_facts import whole
from nsqa.logic.tables.evaluation import Outcome, evaluate
from nsqa.logic.tables.grammar import Parse, parses
from nsqa.logic.tables.mentions import Sentence
from nsqa.logic.tables.query import CITED_ROWS, Operation, Query, Relation, concluded, described, named
from nsqa.logic.tables.schema import Schema
from nsqa.logic.tables.table import Table
from nsqa.logic.tables.values import Number, compare, read_value
from nsqa.models.neural import CERTAIN
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.records import ProofStep, StepKind
from nsqa.records.grids import Grid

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
            least = min(one.cut.cost for one in found)
            best = [one for one in found if one.cut.cost == least]
            outcome, *others = map(_outcome, best)
            if not outcome or not all(one and one.items == outcome.items for one in others):
                return None
            query = best[0].meaning.query
            is_general = query.operation in (Operation.LIST, Operation.COUNT, Operation.DISTINCT)
            is_general &= not (query.filters or query.pick or query.group is not None) and _has_prose(shelf)
            proof = _derivation(text * is_claim, best[0], outcome, shelf)
            return Settled(outcome.items, proof, is_general or shelf is not shelves[0])
    return None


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


def _outcome(parse: Parse) -> Outcome | None:
    table, meaning = parse.schema.table, parse.meaning
    query = meaning.query
    outcome = evaluate(query, table)
    if not outcome or (meaning.is_single and len(outcome.items) > 1):
        return None
    if outcome.blanks and any(one.relation is Relation.IS_NOT for one in query.filters):
        return None  # a blank may or may not be "not that"
    if meaning.given and not ((given := evaluate(meaning.given, table)) and given.items == ("yes",)):
        return None
    if query.test:
        is_sure = not outcome.blanks and (meaning.may_deny or outcome.items == ("yes",))
        if not is_sure or _is_rounding(query, table):
            return None
    return (
        None
        if _rests_on_doubt(query, outcome, parse.schema) or _differs_from_total(query, outcome, table)
        else outcome
    )


def _is_rounding(query: Query, table: Table) -> bool:
    """Whether a claim gives an average with fewer digits. That is neither true nor false."""
    mean = evaluate(replace(query, test=None), table) if query.operation is Operation.AVERAGE else None
    if not (mean and query.test and query.test.given) or mean.items == query.test.given:
        return False
    exact, said = mean.values[0], read_value(query.test.given[0])
    return (
        isinstance(exact, Number)
        and isinstance(said, Number)
        and exact.size != said.size == exact.size.quantize(said.size)
    )


def _rests_on_doubt(query: Query, outcome: Outcome, schema: Schema) -> bool:
    """A rejected row is one of the rows, but its cells may not hold. A former employee may not be one."""
    table, numbers = schema.table, (query.column, query.group, *(one.column for one in query.filters))
    used = [schema.at[one] for one in numbers if one in schema.at]
    if any(one.is_about(["status"]) for one in used):
        return False
    is_past = any(np.isin(table.columns[at].codes[outcome.rows], cells).any() for at, cells in schema.ended)
    if is_past and (query.test or not any(schema.at[one.column] is schema.key for one in query.filters)):
        return True
    if not table.grid.doubted or query.operation is not Operation.LIST or query.group is not None:
        return False
    sure = outcome.rows[~table.is_doubted[outcome.rows]]
    codes = table.columns[query.column or 0].codes
    is_named = any(one.kind == "TRUTHS" or one.is_identifier for one in used)
    return not is_named and not np.isin(codes[outcome.rows], codes[sure]).all()


def _differs_from_total(query: Query, outcome: Outcome, table: Table) -> bool:
    """The table's own total may take in tax, or rows that it does not show."""
    if query.operation is not Operation.SUM or query.filters or query.group is not None or not table.totals:
        return False
    column = query.column or 0
    stated = [read_value(table.grid.rows[at][column]) for at in table.totals]
    summed = evaluate(replace(query, test=None), table)
    return any(stated) and all(
        compare(read_value(summed.items[0]) if summed else None, one) != 0 for one in stated
    )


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
    operation = f"{described(query, table.header)}, in {named(grids, keys)}"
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
    notes = [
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
