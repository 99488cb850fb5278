"""A query on a table, as plain data and in words. A column is given by its place in the header."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum

from nsqa.language.words import all_words
from nsqa.logic.tables.values import compare, read_value
from nsqa.records.grids import Grid

CITED_ROWS = 20
"""Of each selection, a proof quotes the first so many rows. The checker finds the others in the source."""


class Relation(StrEnum):
    IS = "is"
    IS_NOT = "is not"
    BELOW = "is below"
    AT_MOST = "is at most"
    ABOVE = "is above"
    AT_LEAST = "is at least"
    BLANK = "is blank"
    FILLED = "is filled"


class Operation(StrEnum):
    LIST = "list"
    COUNT = "count"
    DISTINCT = "count of different"
    SUM = "sum"
    AVERAGE = "average"
    MEDIAN = "median"


@dataclass(frozen=True)
class Filter:
    """It compares a cell with those `given`, with the result of a `query`, or with the row's `other` cell."""

    column: int
    relation: Relation = Relation.IS
    given: tuple[str, ...] = ()
    query: "Query | None" = None
    other: int | None = None


@dataclass(frozen=True)
class Pick:
    """The rows or groups in the places from `start` to `end`. Those that tie share a place."""

    column: int | None
    """None for the order of the rows, or for the result of each group."""
    is_highest: bool
    start: int = 1
    end: int = 1


@dataclass(frozen=True)
class Query:
    operation: Operation
    column: int | None
    filters: tuple[Filter, ...] = ()
    pick: Pick | None = None
    group: int | None = None
    """The operation is done for each of this column's values. With a `pick`, the result is those values."""
    keep: Filter | None = None
    """The result is the values of those groups whose own result passes."""
    shift: int = 0
    """1 for the row after the one that the filters select, and -1 for the row before it."""
    minus: "Query | None" = None
    """The result is how far this one's lies from its own."""
    test: Filter | None = None
    """The result is "yes" if all its items pass, and "no" if none does."""
    whole: "Query | None" = None
    """The result is its own as a percentage of this one's."""
    times: int | None = None
    """In a sum, each cell is multiplied by its row's in this column."""

    @property
    def columns(self) -> set[int | None]:
        """Those that it reads, but for its groups'."""
        ranked = self.pick.column if self.pick else None
        return {self.column, self.times, ranked, *(one.column for one in self.filters)}


def described(query: Query, header: Sequence[str]) -> str:
    """Such as: sum of Amount where Customer is Acme."""
    name = "rows" if query.column is None else header[query.column]
    name += "" if query.times is None else f" times {header[query.times]}"
    words = f"{query.operation}{' of' * (query.operation is not Operation.DISTINCT)} {name}"
    words = name if query.operation is Operation.LIST else words
    if query.shift:
        words += f" in the row {'after' if query.shift > 0 else 'before'} that"
    if query.filters:
        conditions = (f"{header[one.column]} {_condition(one, header)}" for one in query.filters)
        words += f" where {' and '.join(conditions)}"
    if pick := query.pick:
        end = ("first", "last", "lowest", "highest")[
            2 * (pick.column is not None or query.group is not None) + pick.is_highest
        ]
        end += f" (places {pick.start} to {pick.end})" * ((pick.start, pick.end) != (1, 1))
        if query.group is not None:
            words = f"{header[query.group]} with the {end} {words}"
        else:
            words += f", in the {end} row" if pick.column is None else f", at the {end} {header[pick.column]}"
    elif query.group is not None and query.keep:
        words = f"{header[query.group]} whose {words} {_condition(query.keep, header)}"
    elif query.group is not None:
        words += f", for each {header[query.group]}"
    if query.minus:
        words = f"difference between ({words}) and ({described(query.minus, header)})"
    if query.whole:
        words = f"({words}) as a share of ({described(query.whole, header)})"
    return f"whether ({words}) {_condition(query.test, header)}" if query.test else words


def _condition(one: Filter, header: Sequence[str]) -> str:
    others = [f"({described(one.query, header)})"] if one.query else []
    others += [] if one.other is None else [f"its {header[one.other]}"]
    return f"{one.relation} {' or '.join([*one.given, *others])}".rstrip()


def concluded(operation: str, items: Sequence[str], rows: int) -> str:
    """The text of a proof's step."""
    shown = "; ".join(items[:CITED_ROWS]) + f"; and {len(items) - CITED_ROWS:,} more" * (
        len(items) > CITED_ROWS
    )
    return f"{operation[:1].upper()}{operation[1:]}: {shown} ({rows:,} row{'s' * (rows != 1)})."


def named(grids: Sequence[Grid], header: Sequence[str], join: Sequence[int]) -> str:
    """The table that a query is on, or the two with their key."""
    tables = [
        f'the table "{one.headings[-1]}"' if one.headings else "the table"
        for one in (own.first for own in grids)
    ]
    return " joined with ".join(tables) + (f" on {header[join[0]]}" if join else "")


def says(choice: str, items: Sequence[str]) -> bool:
    """Whether a choice is those items, in words or by value."""

    def is_same(text: str, item: str) -> bool:
        ours, theirs = read_value(text), read_value(item)
        if ours is None or theirs is None:
            return all_words(text) == all_words(item)
        return compare(ours, theirs) == compare(theirs, ours) == 0

    parts = [choice.rstrip(".")] if len(items) == 1 else re.split(r",? and |[,;] ", choice.rstrip("."))
    return len(parts) == len(items) and all(any(is_same(part, item) for part in parts) for item in items)
