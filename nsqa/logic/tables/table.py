"""A table as typed columns. A column holds each different cell once, and ranks them: that is its index."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cached_property
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nsqa.logic.tables.layout import UNKNOWN, layout_of, same_cell, unit_columns
from nsqa.logic.tables.values import Number, Period, Value, compare, read_column, scale_of, size_in
from nsqa.records.grids import Grid

Indices = NDArray[np.intp]

BELOW, EQUAL, ABOVE, OTHER, EMPTY, UNREAD = range(6)
"""Where a cell stands to what a filter compares it with."""
NO_PARTNER = "?"
"""The cells of a joined table, in a row whose key that table lacks."""


class _Ranking(NamedTuple):
    ranks: Indices
    """Of each cell; -1 for one that has no value."""
    values: list[Value]
    """By rank. Those of one scale stand together."""
    scales: Indices
    """By rank. Only values of one scale, such as one currency, have an order."""


class Column:
    def __init__(self, name: str, written: Sequence[str]) -> None:
        self.name = name
        firsts: dict[str, tuple[int, str]] = {"": (0, "")}
        numbers = {
            cell: firsts.setdefault(same_cell(cell), (len(firsts), cell))[0]
            for cell in dict.fromkeys(written)
        }
        self.cells = [cell for _, cell in firsts.values()]
        """The different cells, each in its first spelling. The blank one comes first."""
        self.numbers = {same: number for same, (number, _) in firsts.items()}
        self.codes: Indices = np.fromiter(map(numbers.__getitem__, written), np.intp, len(written))
        """For each row, its cell's place in `cells`."""

    @cached_property
    def values(self) -> list[Value | None]:
        return read_column(self.name, self.cells)

    @cached_property
    def sample(self) -> Value | None:
        """One of its values. None for a column of text."""
        return next((one for one in self.values if one is not None), None)

    @property
    def is_numbering(self) -> bool:
        """Whether its first rows are numbered 1, 2, 3."""
        return [self.cells[at].lstrip("0").rstrip(".") for at in self.codes[:3]] == ["1", "2", "3"]

    @cached_property
    def sizes(self) -> NDArray[np.object_]:
        return np.array([one.size if isinstance(one, Number) else Decimal() for one in self.values], object)

    @cached_property
    def units(self) -> Indices:
        """A number for each cell's unit; -1 for a cell that is no amount."""
        known: dict[object, int] = {}
        found = (
            known.setdefault(one.unit, len(known)) if isinstance(one, Number) else -1 for one in self.values
        )
        return np.fromiter(found, np.intp)

    @cached_property
    def ranking(self) -> _Ranking:
        units = {scale_of(one): one.unit for one in reversed(self.values) if isinstance(one, Number)}

        def key(value: Value) -> tuple[str, object]:
            scale = scale_of(value)
            if isinstance(value, Number):
                return scale, size_in(value, units[scale])
            return scale, (value.first, value.second) if isinstance(value, Period) else value

        keyed = sorted((key(one), code) for code, one in enumerate(self.values) if one is not None)
        ranks, values, scales = [-1] * len(self.cells), list[Value](), dict[str, int]()
        numbers = []
        for (scale, _), group in groupby(keyed, lambda one: one[0]):
            for _, code in group:
                ranks[code], value = len(values), self.values[code]
            assert value is not None
            values.append(value)
            numbers.append(scales.setdefault(scale, len(scales)))
        return _Ranking(np.array(ranks, np.intp), values, np.array(numbers, np.intp))

    def among(self, cells: Sequence[str]) -> Indices:
        """For each cell, whether it is one of those."""
        places = np.full(len(self.cells), OTHER, np.intp)
        places[[self.numbers[one] for one in UNKNOWN if one in self.numbers]] = UNREAD
        places[[self.numbers[one] for one in map(same_cell, cells) if one in self.numbers]] = EQUAL
        places[0] = EMPTY
        return places

    def against(self, value: Value | None) -> Indices:
        """For each cell, where its value stands to that one. Amounts are found by bisection."""
        ranks, values, scales = self.ranking
        by_rank = np.full(len(values) + 1, UNREAD, np.intp)
        if isinstance(value, Number) and isinstance(self.sample, Number):
            for scale in range(scales[-1] + 1):
                start, end = scales.searchsorted([scale, scale + 1]).tolist()
                if compare(values[start], value) is not None:
                    low, high = (
                        find(values, 0, start, end, key=lambda one: compare(one, value) or 0)
                        for find in (bisect_left, bisect_right)
                    )
                    by_rank[start:low], by_rank[low:high], by_rank[high:end] = BELOW, EQUAL, ABOVE
        else:
            by_rank[:-1] = [place_of(one, value) for one in values]
        places = by_rank[ranks]
        places[0] = EMPTY
        return places


def place_of(value: Value | None, other: Value | None) -> int:
    return UNREAD if (order := compare(value, other)) is None else EQUAL + order


@dataclass(frozen=True, eq=False)
class Table:
    """The items of a grid: its rows but for the totals. Those of a second grid may be joined to them."""

    grid: Grid
    rows: Indices
    """Their numbers in the grid."""
    columns: Sequence[Column]
    has_results: bool = False
    """Whether a row may be worked out from others."""
    join: "Join | None" = None
    _units: dict[int, list[Column]] = field(default_factory=dict, init=False)

    @classmethod
    def of(cls, grid: Grid) -> "Table | None":
        header, items, has_results = layout_of(grid.header, grid.rows)
        if not items:
            return None
        columns = [Column(*one) for one in zip(header, zip(*items.values(), strict=True), strict=True)]
        return cls(grid, np.fromiter(items, np.intp), columns, has_results)

    @property
    def header(self) -> list[str]:
        return [one.name for one in self.columns]

    @cached_property
    def totals(self) -> list[Sequence[str]]:
        return [self.grid.rows[at] for at in np.delete(np.arange(len(self.grid.rows)), self.rows).tolist()]

    def units_of(self, column: int) -> list[Column]:
        """The columns that say what its numbers are in."""
        if column not in self._units:
            sample, cells = self.columns[column].sample, (one.cells for one in self.columns)
            found = unit_columns(self.header, cells, column, sample) if isinstance(sample, Number) else ()
            self._units[column] = [self.columns[at] for at in found]
        return self._units[column]

    @cached_property
    def is_doubted(self) -> NDArray[np.bool_]:
        return np.isin(self.rows, list(self.grid.doubted))

    def joined(self, own: int, other: "Table", key: int) -> "Table":
        """Each row with the cells of the one row of `other` whose `key` is its `own` cell."""
        theirs, ours = other.columns[key], self.columns[own]
        row_of = dict(zip(theirs.codes.tolist(), range(len(other.rows)), strict=True))
        found = [row_of.get(theirs.numbers.get(same, -1), -1) if same else -1 for same in ours.numbers]
        partners = np.array(found, np.intp)[ours.codes]
        added = [
            Column(
                one.name,
                np.array([*(one.cells[at] for at in one.codes), NO_PARTNER], object)[partners].tolist(),
            )
            for one in other.columns
        ]
        return replace(self, columns=[*self.columns, *added], join=Join(own, other, key, partners))


class Join(NamedTuple):
    own: int
    other: Table
    key: int
    partners: Indices
    """For each row, that of `other`, or -1."""
