"""The order of reading. A gutter is a strip of white between columns of text, or of a table with no rules."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import groupby, pairwise

from nsqa.documents.pdf.grids import cell_text
from nsqa.documents.pdf.pieces import GUTTER, Piece, PlacedTable, common_size, flows, lines_of, rows_of
from nsqa.documents.typeset.boxes import Box, bands, edges, stacks
from nsqa.documents.typeset.runs import without_marker

Item = Piece | PlacedTable
Region = list[Piece] | PlacedTable
"""The lines of one column, or a table."""

_NARROWEST_COLUMN = 7  # ems
_LEFT, _RIGHT, _BOTH = 1, 2, 3


@dataclass
class _Band(Box):
    items: list[Item]

    def sides(self, x: float, em: float) -> int:
        """On which sides of the gutter that ends at x it has text. 0 if it crosses the gutter."""
        if any(item.left < x and item.right > x + 1 - GUTTER * em for item in self.items):
            return 0
        return _LEFT * (self.left < x) + _RIGHT * (self.right > x)


def in_reading_order(items: list[Item]) -> Iterator[Region]:
    pending: list[list[Item] | PlacedTable] = [items]
    while pending:
        part = pending.pop()
        if isinstance(part, PlacedTable):
            yield part
        elif parts := _cut(part):
            pending += [part for part in reversed(parts) if part]
        else:
            ordered = sorted(part, key=lambda item: item.top)
            for is_text, group in groupby(ordered, key=lambda item: isinstance(item, Piece)):
                run = list(group)
                yield from (
                    [lines_of(_pieces(run))] if is_text else (t for t in run if isinstance(t, PlacedTable))
                )


def _pieces(items: list[Item]) -> list[Piece]:
    return [item for item in items if isinstance(item, Piece)]


def _items(rows: list[_Band]) -> list[Item]:
    return [item for row in rows for item in row.items]


def _cut(items: list[Item]) -> list[list[Item] | PlacedTable]:
    """At the tallest gutter that parts columns: what is above it, beside it and below it."""
    rows = [_Band(*edges(band), band) for band in bands(items)]
    em = common_size(_pieces(items)) or 10
    # A gutter ends where text starts, in a row of several parts or next to one: centred lines differ.
    lefts = [[math.floor(stack[0].left) for stack in stacks(row.items)] for row in rows]
    near = [row for at, own in enumerate(lefts) if len(own) > 1 for row in lefts[max(at - 1, 0) : at + 2]]
    starts = {x for row in near for x in row}
    found = [(x, *span) for x in starts for span in _spans(rows, x, em)]
    for x, start, first, last, end in sorted(found, key=lambda f: (rows[f[2]].top - rows[f[3]].bottom, f[0])):
        beside = _items(rows[start:end])
        left, right = [item for item in beside if item.left < x], [item for item in beside if item.left >= x]
        core = _items(rows[first : last + 1])
        pairs = sum(len({p.left < x for p in row}) > 1 for row in rows_of(_pieces(core)))
        gap = min(item.left for item in right) - max(item.right for item in left)
        if 0 < pairs < 4 and gap < 1.5 * em and len(core) < 12:
            continue  # wide spaces of justified lines that happen to meet
        if _are_columns(left, right, pairs, em) or len(_pieces(core)) < len(core):
            return [_items(rows[:start]), left, right, _items(rows[end:])]
        if pairs > 1:
            # A header may leave the first column empty, and so does the second line of a cell.
            while (
                first > start
                and rows[first - 1].left >= x
                and rows[first].top - rows[first - 1].bottom < 2 * em
            ):
                first -= 1
            while last + 1 < end and rows[last + 1].left >= x and rows[last + 1].top - rows[last].bottom < em:
                last += 1
            return [
                _items(rows[:first]),
                _table(_pieces(_items(rows[first : last + 1]))),
                _items(rows[last + 1 :]),
            ]
    return []


def _spans(rows: list[_Band], x: float, em: float) -> Iterator[tuple[int, int, int, int]]:
    """Each run of rows beside a gutter: its start, the first and last row with two sides, and its end."""
    sides = [row.sides(x, em) for row in rows]
    gaps = [0, *((row.top - above.bottom) / em for above, row in pairwise(rows)), 0]
    runs: list[list[int]] = [[]]
    for at, row in enumerate(rows):
        is_large = any(piece.font.size > 1.1 * em for piece in _pieces(row.items))
        is_heading = sides[at : at + 2] == [_LEFT, _BOTH] and gaps[at] > 1.2 and is_large
        is_under_header = at == 1 and all(abs(item.left - x) > em for item in rows[0].items)
        usual = max(gaps[at - 1], *gaps[at + 1 : at + 4]) or gaps[at]
        is_apart = sides[at] == _BOTH and gaps[at] > max(2 if is_under_header else 3, 1.5 * usual)
        if not sides[at] or is_heading or is_apart:
            runs.append([])
        if sides[at]:
            runs[-1].append(at)
    for run in runs:
        lefts, rights = ([at for at in run if sides[at] & side] for side in (_LEFT, _RIGHT))
        if lefts and rights and (first := max(lefts[0], rights[0])) <= (last := min(lefts[-1], rights[-1])):
            # Rows on one side only may belong to the text above or below: the widest gap parts them.
            start = max(range(run[0], first + 1), key=gaps.__getitem__) if run[0] else 0
            end = max(range(last + 1, run[-1] + 2), key=gaps.__getitem__)
            yield start, first, last, end if run[-1] + 1 < len(rows) else len(rows)


def _are_columns(left: list[Item], right: list[Item], pairs: int, em: float) -> bool:
    """`pairs` counts the baselines that have text on both sides."""
    sides = [lines_of(_pieces(side)) for side in (left, right)]
    narrow, wide = sorted(Box(*edges(side)).width for side in (left, right))
    if 2 * pairs <= min(map(len, sides)) or all(
        sum(without_marker(line.text) != line.text for line in side) > 1 for side in sides
    ):
        return True
    prose = [side for side in sides if flows(side)]
    if len(prose) == 1:  # a table's other column has fewer lines, or is narrow
        is_last_line = prose[0] is sides[0] and len(prose[0]) > 2 and pairs == 1
        are_line_numbers = (
            pairs > 5 and pairs >= 0.8 * len(prose[0]) and all(one.text.isdigit() for one in sides[0])
        )
        return is_last_line or are_line_numbers or (len(prose[0]) > 5 and narrow > 0.6 * wide)
    return bool(prose) and narrow > _NARROWEST_COLUMN * em


def _table(pieces: list[Piece]) -> PlacedTable:
    """The fullest rows show the columns. A line that fills few of them goes on with the row above."""
    rows = rows_of(pieces)
    usual = sorted(map(len, rows))[len(rows) * 2 // 3]
    columns = [
        Box(*edges(stack)) for stack in stacks(piece for row in rows if len(row) >= usual for piece in row)
    ]
    strays = [p for p in pieces if not any(c.left < p.right and p.left < c.right for c in columns)]
    columns = [Box(*edges(stack)) for stack in stacks([*columns, *strays])]
    grid: list[list[list[Piece]]] = []
    for above, row in zip([rows[0], *rows], rows, strict=False):
        cells = [lines_of(p for p in row if c.left < p.right and p.left < c.right) for c in columns]
        is_near = row[0].bottom - above[0].bottom < 1.5 * row[0].font.size
        goes_on = all(piece.text[0].islower() for piece in row) and not all(cells)
        if grid and is_near and (goes_on or (not cells[0] and len(row) == 1)):
            grid[-1] = [cell + more for cell, more in zip(grid[-1], cells, strict=True)]
        else:
            grid.append(cells)
    return PlacedTable(*edges(pieces), [[cell_text(cell) for cell in row] for row in grid])
