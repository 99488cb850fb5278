"""Tables whose cells are parted by rules."""

import re
from bisect import bisect
from collections.abc import Iterator
from itertools import pairwise

import networkx as nx
import numpy as np

from nsqa.documents.pdf.pieces import Piece, PlacedTable, Word, lines_of, pieces_of
from nsqa.documents.typeset.boxes import Box, edges
from nsqa.documents.typeset.spans import merged_grid, spanned_header_rows

_SLACK = 3.0  # points between rules that still meet
_MOST_RULES = 2_000  # a page with more is a map or a plan
_NUMBER = re.compile(r"[^\w\s]{0,2} ?\d[\d.,:/ -]*[%€]?")

_Cell = list[Word]


def ruled_tables(words: list[Word], rules: list[Box]) -> tuple[list[PlacedTable], list[Word]]:
    """The tables, and the words outside them."""
    tables = []
    for flat, tall in sorted(_networks(rules), key=lambda network: Box(*edges(network[0])).width):
        frame = Box(*edges(flat + tall))
        xs = _positions([frame.left, frame.right, *(rule.centre[0] for rule in tall)])
        ys = _positions([frame.top, frame.bottom, *(rule.centre[1] for rule in flat)])
        if len(xs) < 3 or len(ys) < 3:
            continue
        grid = _cells(xs, ys, flat, tall)
        inside = [word for word in words if frame.holds(*word.centre)]
        for word in inside:
            x, y = word.centre
            grid[bisect(ys[1:-1], y)][bisect(xs[1:-1], x)].append(word)
        if table := _table(grid, frame):
            tables.append(table)
            words = [word for word in words if not frame.holds(*word.centre)]
    return tables, words


def _networks(rules: list[Box]) -> Iterator[tuple[list[Box], list[Box]]]:
    """The horizontal and the vertical rules of each group that hangs together."""
    flat = _merged([rule for rule in rules if rule.width > rule.height])
    turned = _merged([Box(r.top, r.left, r.bottom, r.right) for r in rules if r.width <= r.height])
    tall = [Box(r.top, r.left, r.bottom, r.right) for r in turned]
    if not flat or not tall or len(flat + tall) > _MOST_RULES:
        return
    left, top, right, bottom = np.array([(r.left, r.top, r.right, r.bottom) for r in flat + tall]).T
    reaches = (left[:, None] <= right + _SLACK) & (top[:, None] <= bottom + _SLACK)
    touching = nx.from_edgelist(np.argwhere(np.triu(reaches & reaches.T)).tolist())
    for group in map(sorted, nx.connected_components(touching)):
        across, down = [flat[at] for at in group if at < len(flat)], group[-1] >= len(flat)
        if across and down:
            yield across, [tall[at - len(flat)] for at in group[len(across) :]]


def _merged(flat: list[Box]) -> list[Box]:
    """Many programs draw a rule cell by cell."""
    merged: list[Box] = []
    for rule in sorted(flat, key=lambda rule: (round(rule.centre[1]), rule.left)):
        if (
            merged
            and abs(merged[-1].centre[1] - rule.centre[1]) < 1
            and merged[-1].left <= rule.left <= merged[-1].right + _SLACK
        ):
            merged[-1] = Box(*edges([merged[-1], rule]))
        else:
            merged.append(rule)
    return merged


def _positions(values: list[float]) -> list[float]:
    return [value for before, value in pairwise([-np.inf, *sorted(values)]) if value - before > _SLACK]


def _cells(xs: list[float], ys: list[float], flat: list[Box], tall: list[Box]) -> list[list[_Cell]]:
    """Places with no rule between them share one cell."""
    walls = [[rule for rule in tall if abs(rule.centre[0] - x) <= 2 * _SLACK] for x in xs]

    def places(top: float, bottom: float) -> Iterator[tuple[_Cell, bool, bool]]:
        roofs = [rule for rule in flat if abs(rule.centre[1] - top) <= 2 * _SLACK]
        for (left, right), own in zip(pairwise(xs), walls, strict=False):
            has_wall = any(rule.top < (top + bottom) / 2 < rule.bottom for rule in own)
            yield [], not has_wall, not any(rule.left < (left + right) / 2 < rule.right for rule in roofs)

    return merged_grid(map(places, ys, ys[1:]))


def _table(grid: list[list[_Cell]], frame: Box) -> PlacedTable | None:
    """None for a chart's grid or a page's frames, which have few filled cells."""
    lines = {id(cell): lines_of(pieces_of(cell)) for row in grid for cell in row}
    grid = [row for row in grid if any(row)]
    columns = [at for at, column in enumerate(zip(*grid, strict=True)) if any(column)]
    grid = [[row[at] for at in columns] for row in grid]
    filled = [len({id(cell) for cell in row if cell}) for row in grid]
    if len(grid) < 2 or max(filled) < 2 or sum(filled) < max(3, 0.2 * len(lines)):
        return None
    rows = [
        text
        for row in grid
        for text in _rows([lines[id(cell)] for cell in row], is_whole_body=len(grid) == 2 and row is grid[1])
    ]
    return PlacedTable(*edges([frame]), rows, spanned_header_rows(grid))


def _rows(cells: list[list[Piece]], *, is_whole_body: bool) -> list[list[str]]:
    """Rules may part only groups of rows. Stacked numbers show that, and so does a body with no rule."""
    stacked = [cell for cell in cells if len(cell) > 1]
    leaders = [cell for cell in stacked if all(_NUMBER.fullmatch(line.text) for line in cell)]
    if is_whole_body and len(cells[0]) > 1 and not any(line.text[0].islower() for line in cells[0]):
        leaders.append(cells[0])
    starts = [line.bottom for line in max(leaders, key=len, default=[])]
    aligned = [
        cell for cell in stacked if all(any(abs(line.bottom - y) < 2 for line in cell) for y in starts)
    ]
    if not starts or len({id(cell) for cell in aligned}) < 2:
        return [[cell_text(cell) for cell in cells]]
    rows: list[list[list[Piece]]] = [[[] for _ in cells] for _ in starts]
    for column, cell in enumerate(cells):
        is_for_all = len(cell) == 1 and (column == 0 or all(abs(cell[0].bottom - y) >= 2 for y in starts))
        for line in cell:
            for row in rows if is_for_all else [rows[bisect(starts[1:], line.bottom + 2)]]:
                row[column].append(line)
    return [[cell_text(cell) for cell in row] for row in rows]


def cell_text(lines: list[Piece]) -> str:
    """Line breaks stay until the whole document is known, for its spelling settles the hyphens."""
    return "\n".join(line.text for line in lines)
