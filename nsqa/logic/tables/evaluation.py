"""Running a query. The solver decides which rows pass and which come first; sums are worked out exactly.

Rows that stand alike to every filter are one class for the solver, and values are their ranks. So a program
has a few dozen atoms, however long the table is.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from decimal import Decimal, localcontext
from statistics import median

import numpy as np

from nsqa.logic.solver import Atoms, Numbers, Program
from nsqa.logic.tables.layout import same_cell
from nsqa.logic.tables.query import CITED_ROWS, Filter, Operation, Pick, Query, Relation
from nsqa.logic.tables.table import (
    ABOVE,
    BELOW,
    EMPTY,
    EQUAL,
    NO_PARTNER,
    OTHER,
    UNREAD,
    Column,
    Indices,
    Table,
    place_of,
)
from nsqa.logic.tables.values import (
    CLOCK,
    DIGITS,
    NO_YEAR,
    Number,
    Period,
    Value,
    read_value,
    rounded_mean,
    written_like,
)

_SELECTION = f"""
    fails(K) :- at(K, F, P), not passes(F, P), P < {EMPTY}.
    fails(K) :- at(K, F, {EMPTY}), asks_filled(F).
    empty(K) :- at(K, F, {EMPTY}), not passes(F, {EMPTY}), not fails(K).
    unread(K) :- at(K, F, {UNREAD}), not fails(K), not empty(K).
    chosen(K) :- class(K, _), not fails(K), not empty(K), not unread(K).
    left_out(N) :- N = #sum {{ Rows, K : empty(K), class(K, Rows) }}.
    #show chosen/1. #show unread/1. #show left_out/1.
"""
_PICK = """
    ahead(R, N) :- rank(R, _), N = #sum { Rows, S : rank(S, Rows), S > R }.
    picked(R) :- ahead(R, N), places(Start, End), Start <= N + 1, N + 1 <= End.
    #show picked/1.
"""
_PASSING = {
    Relation.IS: (EQUAL,),
    Relation.IS_NOT: (BELOW, ABOVE, OTHER),
    Relation.BELOW: (BELOW,),
    Relation.AT_MOST: (BELOW, EQUAL),
    Relation.ABOVE: (ABOVE,),
    Relation.AT_LEAST: (EQUAL, ABOVE),
    Relation.BLANK: (EMPTY,),
    Relation.FILLED: (OTHER,),
}
_PLACES = UNREAD + 1
_MOST_FILTERS = 6


class _UndecidedError(Exception):
    """The table does not settle it: a cell cannot be read, or units differ, or nothing is selected."""


@dataclass(frozen=True)
class Outcome:
    items: tuple[str, ...]
    values: tuple[Value | None, ...]
    rows: Indices
    """Those that the result is of."""
    blanks: int = 0
    """How many were left out because a cell is blank."""
    cited: tuple[int, ...] = ()


def evaluate(query: Query, table: Table) -> Outcome | None:
    try:
        with localcontext(prec=DIGITS):
            return _outcome(query, table)
    except _UndecidedError:
        return None


def _need(holds: object) -> None:
    if not holds:
        raise _UndecidedError


def _solved(program: str, facts: Atoms) -> dict[str, list[Numbers]]:
    """Neither program has a choice, so each has just one answer set."""
    return defaultdict(list, Program(program, facts).model() or {})


def _outcome(query: Query, table: Table) -> Outcome:
    inner = {one: _outcome(one.query, table) for one in (*query.filters, query.test) if one and one.query}
    rows, blanks = _selected(query.filters, inner, table)
    if query.shift:
        _need(len(rows) == 1 and 0 <= rows[0] + query.shift < len(table.rows))
        rows = rows + query.shift
    if query.group is not None:
        found = _grouped(query, table, rows)
    else:
        if query.pick:
            rows, unranked = _picked_rows(query.pick, table, rows)
            blanks += unranked
        found = _applied(query, table, rows)
    others = [*inner.values()]
    if query.minus:
        others.append(_outcome(query.minus, table))
        ours, theirs = _two_amounts(found, others[-1])
        gap = ours._replace(size=rounded_mean(abs(ours.size - theirs.size), 1))
        found = replace(found, items=(written_like(gap.size, found.items[0], gap.unit),), values=(gap,))
    if query.whole:
        others.append(_outcome(query.whole, table))
        ours, theirs = _two_amounts(found, others[-1])
        _need(0 <= ours.size <= theirs.size != 0 and not found.blanks)
        share = f"{rounded_mean(100 * ours.size / theirs.size, 1):f}%"
        found = replace(found, items=(share,), values=(read_value(share),))
    for column in {query.column, *(one.column for one in query.filters if one.query)} if others else ():
        if column is not None:  # what is compared must be in one unit too
            _in_one_unit(table, column, np.concatenate([found.rows, *(one.rows for one in others)]))
    if query.test:
        found = _tested(found, query, inner.get(query.test))
    cited = [*found.rows[:CITED_ROWS].tolist(), *(row for one in others for row in one.cited)]
    blanks += found.blanks + sum(one.blanks for one in others)
    return replace(found, blanks=blanks, cited=tuple(dict.fromkeys(cited)))


def _selected(filters: Sequence[Filter], inner: dict[Filter, Outcome], table: Table) -> tuple[Indices, int]:
    rows, blanks = _passing(
        filters, [_places(one, inner.get(one), table) for one in filters], len(table.rows)
    )
    for one in filters:
        if one.relation not in (Relation.BLANK, Relation.FILLED) and one.other is None:
            _in_one_unit(table, one.column, rows)
    return rows, blanks


def _passing(filters: Sequence[Filter], places: Sequence[Indices], size: int) -> tuple[Indices, int]:
    """Those that pass every filter, and how many others fail only by a blank."""
    _need(len(filters) <= _MOST_FILTERS)
    keys = sum((own * _PLACES**number for number, own in enumerate(places)), np.zeros(size, np.intp))
    sizes = np.bincount(keys)
    classes = np.flatnonzero(sizes).tolist()
    facts: Atoms = {
        "class": [(key, int(sizes[key])) for key in classes],
        "at": [(key, n, key // _PLACES**n % _PLACES) for key in classes for n in range(len(filters))],
        "passes": [(n, place) for n, one in enumerate(filters) for place in _PASSING[one.relation]],
        "asks_filled": [(n,) for n, one in enumerate(filters) if one.relation is Relation.FILLED],
    }
    model = _solved(_SELECTION, facts)
    _need(not model["unread"])
    is_chosen = np.zeros(len(sizes), bool)
    is_chosen[[key for (key,) in model["chosen"]]] = True
    return np.flatnonzero(is_chosen[keys]), model["left_out"][0][0]


def _places(one: Filter, inner: Outcome | None, table: Table) -> Indices:
    """Where each row's cell stands."""
    column = table.columns[one.column]
    if one.other is not None:
        other = table.columns[one.other]
        pairs, codes = np.unique(column.codes * len(other.cells) + other.codes, return_inverse=True)
        both = (divmod(pair, len(other.cells)) for pair in pairs.tolist())
        return np.array([place_of(column.values[a], other.values[b]) if a and b else EMPTY for a, b in both])[
            codes
        ]
    cells = inner.items if inner else one.given
    values = inner.values if inner else [read_value(cell) for cell in cells]
    is_ordered = one.relation not in (Relation.IS, Relation.IS_NOT, Relation.BLANK, Relation.FILLED)
    _need(not is_ordered or (len(values) == 1 and column.sample is not None))
    if column.sample is None or not any(value is not None for value in values):
        _need(not is_ordered)
        return column.among(cells)[column.codes]
    places = column.against(values[0])
    for value in values[1:]:
        places = np.where(
            (more := column.against(value)) == EQUAL,
            EQUAL,
            np.where(places == EQUAL, EQUAL, np.maximum(places, more)),
        )
    return places[column.codes]


def _in_one_unit(table: Table, column: int, rows: Indices) -> None:
    _need(all(_are_alike(one.codes[rows]) for one in table.units_of(column)))


def _are_alike(numbers: Indices) -> bool:
    return not len(numbers) or numbers.min() == numbers.max()


def _picked_rows(pick: Pick, table: Table, rows: Indices) -> tuple[Indices, int]:
    if pick.column is None:
        return rows[_picked(pick, rows)], 0
    column = table.columns[pick.column]
    filled = rows[column.codes[rows] > 0]
    ranks = column.ranking.ranks[column.codes[filled]]
    _need(len(ranks) and ranks.min() >= 0 and _are_alike(column.ranking.scales[ranks]))
    value = column.ranking.values[ranks[0]]
    _need(not (isinstance(value, Period) and value.first.year == NO_YEAR))  # a season may cross New Year
    _in_one_unit(table, pick.column, filled)
    return filled[_picked(pick, ranks)], len(rows) - len(filled)


def _picked(pick: Pick, ranks: Indices) -> Indices:
    """The solver is given only as many ranks as there are places."""
    _need(len(ranks))
    ranks = ranks if pick.is_highest else ranks.max() - ranks
    sizes = np.bincount(ranks)
    best = np.flatnonzero(sizes)[-pick.end :].tolist()
    facts = {"rank": [(rank, int(sizes[rank])) for rank in best], "places": [(pick.start, pick.end)]}
    picked = [rank for (rank,) in _solved(_PICK, facts)["picked"]]
    _need(picked)
    return np.flatnonzero((ranks >= min(picked)) & (ranks <= max(picked)))


def _applied(query: Query, table: Table, rows: Indices) -> Outcome:
    if query.column is None:
        return _counted(len(rows), rows, 0)
    column = table.columns[query.column]
    filled = rows[column.codes[rows] > 0]
    codes, blanks = column.codes[filled], len(rows) - len(filled)
    _need(column.numbers.get(NO_PARTNER, -1) not in codes)
    if query.operation is Operation.DISTINCT:
        return _counted(int(np.count_nonzero(np.bincount(codes))), filled, blanks)
    _need(len(filled))
    if query.operation is Operation.LIST:
        listed = dict.fromkeys(codes.tolist())
        items, values = tuple(column.cells[at] for at in listed), tuple(column.values[at] for at in listed)
        return Outcome(items, values, filled, blanks)
    first = column.values[codes[0]]
    if not isinstance(first, Number) or first.unit == CLOCK or not _are_alike(column.units[codes]):
        raise _UndecidedError
    _in_one_unit(table, query.column, filled)
    sizes = column.sizes[codes]
    if query.times is not None:
        factors = table.columns[query.times]
        _need(
            all(
                isinstance(one := factors.values[at], Number) and not one.unit
                for at in set(factors.codes[filled])
            )
        )
        sizes = sizes * factors.sizes[factors.codes[filled]]
    size = shown = median(sizes) if query.operation is Operation.MEDIAN else sizes.sum()
    if query.operation is Operation.AVERAGE:
        size, shown = size / len(codes), rounded_mean(size, len(codes))
    written = written_like(shown, column.cells[codes[0]], first.unit)
    return Outcome((written,), (first._replace(size=size),), filled, blanks)


def _counted(count: int, rows: Indices, blanks: int) -> Outcome:
    return Outcome((str(count),), (Number(Decimal(count)),), rows, blanks)


def _grouped(query: Query, table: Table, rows: Indices) -> Outcome:
    column: Column = table.columns[query.group or 0]
    named = rows[column.codes[rows] > 0]
    _need(len(named) and UNREAD not in column.among(())[column.codes[named]])
    ordered = named[np.argsort(column.codes[named], stable=True)]
    groups = np.split(ordered, np.flatnonzero(np.diff(column.codes[ordered])) + 1)
    results = [_applied(query, table, own) for own in groups]
    _need(all(len(one.items) == 1 for one in results))
    names = [column.cells[column.codes[own[0]]] for own in groups]
    blanks = len(rows) - len(named) + sum(one.blanks for one in results)
    if not (query.pick or query.keep):
        items = tuple(f"{name}: {one.items[0]}" for name, one in zip(names, results, strict=True))
        return Outcome(items, (None,) * len(items), named, blanks)
    amounts = [value for one in results if isinstance(value := one.values[0], Number)]
    _need(len(amounts) == len(results) and len({one.unit for one in amounts}) == 1)
    if query.column is not None:
        _in_one_unit(table, query.column, named)
    if query.pick:
        rank_of = {size: rank for rank, size in enumerate(sorted({one.size for one in amounts}))}
        best = _picked(query.pick, np.array([rank_of[one.size] for one in amounts])).tolist()
    elif keep := query.keep:
        places = np.array([place_of(one, read_value(keep.given[0])) for one in amounts])
        best = _passing([keep], [places], len(places))[0].tolist()
    _need(best)
    kept = np.sort(np.concatenate([groups[at] for at in best]))
    return Outcome(tuple(names[at] for at in best), (None,) * len(best), kept, blanks)


def _two_amounts(found: Outcome, other: Outcome) -> tuple[Number, Number]:
    _need(len(found.values) == len(other.values) == 1)
    ours, theirs = found.values[0], other.values[0]
    if not (isinstance(ours, Number) and isinstance(theirs, Number) and ours.unit == theirs.unit != CLOCK):
        raise _UndecidedError
    return ours, theirs


def _tested(found: Outcome, query: Query, inner: Outcome | None) -> Outcome:
    test = query.test or Filter(0)
    cells = inner.items if inner else test.given
    others = inner.values if inner else [read_value(cell) for cell in cells]
    passed = set()
    for item, value in zip(found.items, found.values, strict=True):
        if value is None:
            _need(
                test.relation in (Relation.IS, Relation.IS_NOT)
                and UNREAD not in Column("", [item]).among(cells)
            )
            place = EQUAL if same_cell(item) in map(same_cell, cells) else OTHER
        else:
            _need(len(others) == 1)
            place = EQUAL if item in test.given else place_of(value, others[0])  # an average is shown rounded
        _need(place != UNREAD)
        passed.add(place in _PASSING[test.relation])
    _need(len(passed) == 1)
    return replace(found, items=("yes" if (holds := passed.pop()) else "no",), values=(holds,))
