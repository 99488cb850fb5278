"""A table step, worked out again row by row from the source's own cells.

It shares with the prover how cells, claims and queries are worded, but nothing that selects or computes.
"""

import operator
from collections.abc import Sequence
from decimal import Decimal, localcontext
from statistics import median
from typing import Any, NamedTuple

from pydantic import TypeAdapter

from nsqa.logic.checker.step import PlacedStep, UnsoundError, require
from nsqa.logic.tables.grammar import parses
from nsqa.logic.tables.layout import UNKNOWN, layout_of, same_cell, unit_columns
from nsqa.logic.tables.mentions import Sentence
from nsqa.logic.tables.query import (
    CITED_ROWS,
    Filter,
    Operation,
    Pick,
    Query,
    Relation,
    concluded,
    described,
    named,
)
from nsqa.logic.tables.schema import Schema
from nsqa.logic.tables.table import Table
from nsqa.logic.tables.values import (
    DIGITS,
    Number,
    Period,
    Value,
    compare,
    read_column,
    read_value,
    rounded_mean,
    scale_of,
    size_in,
    written_like,
)
from nsqa.records import Passage, Support
from nsqa.records.grids import Grid, grids_of

_ORDERS = {
    Relation.IS: operator.eq,
    Relation.IS_NOT: operator.ne,
    Relation.BELOW: operator.lt,
    Relation.AT_MOST: operator.le,
    Relation.ABOVE: operator.gt,
    Relation.AT_LEAST: operator.ge,
}
_KEYS = {"tables", "join", "query", "result", "rows", "claim"}


class _Cell(NamedTuple):
    text: str
    value: Value | None = None


class _Result(NamedTuple):
    items: list[_Cell]
    rows: list[int]
    cited: Sequence[int] = ()


def check_table(placed: PlacedStep) -> None:
    step, form = placed.step, placed.step.form
    require(form.keys() == _KEYS and not placed.grounds, "it is no table step")
    found = [_found(placed, one) for one in form["tables"]]
    grids = [grid for grid, _ in found]
    header, rows, places = _items(found, form["join"])
    query = TypeAdapter(Query).validate_python(form["query"])
    result = recomputed(query, header, rows)
    items = [one.text for one in result.items]
    require(items == list(form["result"]), f"the table gives {', '.join(items[:CITED_ROWS])}")
    require(len(result.rows) == form["rows"], f"it is of {len(result.rows)} rows")
    operation = f"{described(query, header)}, in {named(grids, header, form['join'])}"
    require(step.by == operation, f"its operation is: {operation}")
    require(step.text == concluded(operation, items, len(result.rows)), "its text is not its result")
    used = list({id(one): one for at in result.cited or [0] for one in places[at]}.values())
    require(len(used) == len(placed.quotes), "it does not quote the rows that it rests on")
    for row, quote in zip(used, placed.quotes, strict=True):
        is_there = not quote.source or quote.source.line == row.source.line
        require(is_there and quote.text.endswith(row.body), f"it does not quote the row: {row.text}")

    require(form["tables"][0]["quote"] == 0, "its first quote is not of its table")
    if concludes := placed.concludes:
        require(concludes.text == (form["claim"] or step.text), "it is the proof of another statement")
        is_tested = query in _tests(form["claim"], grids, form["join"]) if form["claim"] else not query.test
        require(is_tested, "it does not test its claim")
        is_refuted = bool(query.test) and items == ["no"]
        require(concludes.support != Support.NONE, "its row has no verdict")
        require((concludes.support == Support.CONTRADICTED) == is_refuted, "its row has the other verdict")
        require(list(placed.answers) in ([], items) or query.test, "the answer is not its result")


def _tests(claim: str, grids: Sequence[Grid], join: Sequence[int]) -> list[Query]:
    """The queries that the claim's own words make."""
    table, *others = filter(None, map(Table.of, grids))
    schema = Schema(table.joined(join[0], others[0], join[1]) if join else table)
    return [one.meaning.query for one in parses(Sentence(claim), [schema], is_claim=True)]


def _found(placed: PlacedStep, table: dict[str, Any]) -> tuple[Grid, dict[int, Passage]]:
    quote = placed.quotes[table["quote"]]
    passages = placed.source(quote.source and quote.source.file, quote.passage)
    for grid in grids_of(passages):
        place = grid.first.source
        if [place.line, list(place.section), list(grid.header)] == [
            table["line"],
            list(table["section"]),
            list(table["header"]),
        ]:
            return grid, {one.id: one for one in passages}
    raise UnsoundError(f"its source has no such table at line {table['line']}")


def _items(
    found: Sequence[tuple[Grid, dict[int, Passage]]], join: Sequence[int]
) -> tuple[list[str], list[list[str]], list[list[Passage]]]:
    """The header; the rows but for the totals, each with its partner's cells; and their passages."""
    layouts = [layout_of(grid.header, grid.rows) for grid, _ in found]
    tables = [
        [([*row], [passages[grid.ids[at]]]) for at, row in layout.items.items()]
        for (grid, passages), layout in zip(found, layouts, strict=True)
    ]
    require(len(tables) == 1 + bool(join), "its tables are not joined")
    if join:
        own, key = join
        partners = {same_cell(row[key]): (row, place) for row, place in tables[1]}
        require(
            len(partners) == len(tables[1]) and "" not in partners, "the key does not tell the rows apart"
        )
        for row, place in tables[0]:
            cells, passage = partners.get(same_cell(row[own]), (["?"] * len(layouts[1].header), []))
            row += cells
            place += passage
    header = [name for one in layouts for name in one.header]
    return header, [row for row, _ in tables[0]], [place for _, place in tables[0]]


def recomputed(query: Query, header: Sequence[str], rows: Sequence[Sequence[str]]) -> _Result:
    """Raises `UnsoundError` where the rows do not settle it."""
    columns = []
    for name, cells in zip(header, zip(*rows, strict=True), strict=True):
        firsts = {same_cell(cell): cell for cell in reversed(cells)} | {"": ""}
        spellings = list(dict.fromkeys(firsts[same_cell(cell)] for cell in ("", *cells)))
        values = dict(zip(spellings, read_column(name, spellings), strict=True))
        columns.append([_Cell(text := firsts[same_cell(cell)], values[text]) for cell in cells])
    with localcontext(prec=DIGITS):
        return _Sheet(header, columns).result(query)


def _passes(cell: _Cell, relation: Relation, others: Sequence[_Cell], *, by_value: bool) -> bool | None:
    """None if that is not known."""
    if not cell.text:
        return relation is Relation.BLANK
    is_equality = relation in (Relation.IS, Relation.IS_NOT)
    if by_value:
        require(is_equality or len(others) == 1, "an order needs one value")
        orders = [compare(cell.value, one.value) for one in others]
        order = 0 if 0 in orders else None if None in orders else orders[0]
        return None if order is None else bool(_ORDERS[relation](order, 0))
    is_given = same_cell(cell.text) in [same_cell(one.text) for one in others]
    require(is_equality or relation not in _ORDERS, "texts have no order")
    if same_cell(cell.text) in UNKNOWN and not is_given:
        return None
    return is_given == (relation is Relation.IS) if is_equality else relation is Relation.FILLED


def _placed(pick: Pick, keys: Sequence[Any]) -> list[int]:
    """The indices of the keys that are in its places."""
    order = sorted(keys, reverse=pick.is_highest)
    places = {key: at for at, key in reversed(list(enumerate(order, 1)))}
    found = [at for at, key in enumerate(keys) if pick.start <= places[key] <= pick.end]
    require(found, "no row is in that place")
    return found


class _Sheet:
    def __init__(self, header: Sequence[str], columns: Sequence[Sequence[_Cell]]) -> None:
        self._header, self._columns = header, columns

    def result(self, query: Query) -> _Result:
        inner = {one: self.result(one.query) for one in (*query.filters, query.test) if one and one.query}
        given = {
            one: inner[one].items if one.query else [_Cell(text, read_value(text)) for text in one.given]
            for one in filter(None, (*query.filters, query.test))
        }
        require(not any(one.column for one in (query.test, query.keep) if one), "a result has no columns")
        rows = self._selected(query.filters, given)
        if query.shift:
            require(len(rows) == 1 and 0 <= rows[0] + query.shift < len(self._columns[0]), "no such row")
            rows = [rows[0] + query.shift]
        if query.group is not None:
            items, rows, _ = self._grouped(query, query.group, rows)
        else:
            items, rows, _ = self._applied(query, self._picked(query.pick, rows) if query.pick else rows)
        others = list(inner.values())
        if query.minus:
            others.append(self.result(query.minus))
            require(len(items) == len(others[-1].items) == 1, "a difference needs two amounts")
            ours, theirs = _amounts([*items, *others[-1].items])
            size = rounded_mean(abs(ours.size - theirs.size), 1)
            items = [_Cell(written_like(size, items[0].text, ours.unit), Number(size, ours.unit))]
        if query.whole:
            others.append(self.result(query.whole))
            ours, theirs = _amounts([*items, *others[-1].items])
            require(0 <= ours.size <= theirs.size != 0, "it is no part of that")
            items = [
                _Cell(share := f"{rounded_mean(100 * ours.size / theirs.size, 1):f}%", read_value(share))
            ]
        for column in {query.column, *(one.column for one in query.filters if one.query)} if others else ():
            if column is not None:
                self._in_one_unit(column, [*rows, *(row for one in others for row in one.rows)])
        if test := query.test:
            exact = (
                one._replace(value=read_value(one.text))
                if one.text in test.given and one.value is not None
                else one
                for one in items
            )
            passed = {
                _passes(one, test.relation, given[test], by_value=one.value is not None) for one in exact
            }
            require(passed in ({True}, {False}), "the table does not settle it")
            items = [_Cell("yes" if True in passed else "no", True in passed)]
        cited = [*rows[:CITED_ROWS], *(row for one in others for row in one.cited)]
        return _Result(items, rows, list(dict.fromkeys(cited)))

    def _selected(self, filters: Sequence[Filter], given: dict[Filter, list[_Cell]]) -> list[int]:
        verdicts = [self._verdicts(one, given[one]) for one in filters]
        rows = [at for at in range(len(self._columns[0])) if all(own[at] is not False for own in verdicts)]
        require(all(own[at] for own in verdicts for at in rows), "a cell cannot be compared")
        for one in filters:
            if one.relation in _ORDERS and one.other is None:
                self._in_one_unit(one.column, rows)
        return rows

    def _verdicts(self, one: Filter, given: list[_Cell]) -> list[bool | None]:
        cells = self._columns[one.column]
        if one.other is not None:
            pairs = zip(cells, self._columns[one.other], strict=True)
            return [
                bool(other.text) and _passes(own, one.relation, [other], by_value=True)
                for own, other in pairs
            ]
        by_value = all(any(cell.value is not None for cell in own) for own in (cells, given))
        return [_passes(cell, one.relation, given, by_value=by_value) for cell in cells]

    def _in_one_unit(self, column: int, rows: Sequence[int]) -> None:
        if sample := next(
            (one.value for one in self._columns[column] if isinstance(one.value, Number)), None
        ):
            cells = (dict.fromkeys(cell.text for cell in own) for own in self._columns)
            for at in unit_columns(self._header, cells, column, sample):
                require(len({self._columns[at][row].text for row in rows}) < 2, "the units differ")

    def _picked(self, pick: Pick, rows: list[int]) -> list[int]:
        keys: list[Any] = list(rows)
        if pick.column is not None:
            rows = [at for at in rows if self._columns[pick.column][at].text]
            self._in_one_unit(pick.column, rows)
            keys = [self._columns[pick.column][at].value for at in rows]
            require(None not in keys and len(set(map(scale_of, keys))) == 1, "the cells have no order")
            if isinstance(first := keys[0], Number):
                keys = [size_in(one, first.unit) for one in keys]
            elif isinstance(first, Period):
                keys = [(one.first, one.second) for one in keys]
        return [rows[at] for at in _placed(pick, keys)]

    def _applied(self, query: Query, rows: list[int]) -> _Result:
        require((query.column is None) == (query.operation is Operation.COUNT), "only a count has no column")
        if query.column is None:
            return _Result([_Cell(str(len(rows)), Number(Decimal(len(rows))))], rows)
        rows = [at for at in rows if self._columns[query.column][at].text]
        cells = [self._columns[query.column][at] for at in rows]
        require(all(one.text != "?" for one in cells), "a cell is not known")
        different = list({one.text: one for one in cells}.values())
        if query.operation is Operation.DISTINCT:
            return _Result([_Cell(str(len(different)), Number(Decimal(len(different))))], rows)
        require(cells, "no row has a value")
        if query.operation is Operation.LIST:
            return _Result(different, rows)
        self._in_one_unit(query.column, rows)
        amounts = _amounts(cells)
        sizes = [one.size for one in amounts]
        if query.times is not None:
            factors = _amounts([self._columns[query.times][at] for at in rows])
            require(not factors[0].unit, "it multiplies by no bare number")
            sizes = [size * one.size for size, one in zip(sizes, factors, strict=True)]
        size = shown = median(sizes) if query.operation is Operation.MEDIAN else sum(sizes, Decimal())
        if query.operation is Operation.AVERAGE:
            size, shown = size / len(cells), rounded_mean(size, len(cells))
        unit = amounts[0].unit
        return _Result([_Cell(written_like(shown, cells[0].text, unit), Number(size, unit))], rows)

    def _grouped(self, query: Query, column: int, rows: list[int]) -> _Result:
        groups: dict[str, list[int]] = {cell.text: [] for cell in self._columns[column]}
        for at in rows:
            groups[self._columns[column][at].text].append(at)
        groups = {name: own for name, own in groups.items() if name and own}
        require(groups and UNKNOWN.isdisjoint(map(same_cell, groups)), "a row's group is not known")
        results = {name: self._applied(query, own).items for name, own in groups.items()}
        require(all(len(items) == 1 for items in results.values()), "a group has several values")
        if not (query.pick or query.keep):
            listed = [_Cell(f"{name}: {items[0].text}") for name, items in results.items()]
            return _Result(listed, sorted(at for own in groups.values() for at in own))
        if query.column is not None:
            self._in_one_unit(query.column, [at for own in groups.values() for at in own])
        sizes = [one.size for one in _amounts([items[0] for items in results.values()])]
        if query.pick:
            names = [list(groups)[at] for at in _placed(query.pick, sizes)]
        elif keep := query.keep:
            bound = [_Cell(text, read_value(text)) for text in keep.given]
            passed = {
                name: _passes(own[0], keep.relation, bound, by_value=True) for name, own in results.items()
            }
            names = [name for name in passed if passed[name]]
            require(names and None not in passed.values(), "no group is known to pass")
        return _Result(list(map(_Cell, names)), sorted(at for name in names for at in groups[name]))


def _amounts(cells: Sequence[_Cell]) -> list[Number]:
    amounts = [one.value for one in cells if isinstance(one.value, Number)]
    require(
        len(amounts) == len(cells) and len({one.unit for one in amounts}) == 1, "they are not in one unit"
    )
    return amounts
