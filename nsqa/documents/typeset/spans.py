"""A table's merged cells, and what they say of its header."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import TypeVar

Cell = TypeVar("Cell")


def merged_grid(rows: Iterable[Iterable[tuple[Cell, bool, bool]]]) -> list[list[Cell]]:
    """The cell that shows at each place. Each comes with whether it goes on from the left, and from above."""
    grid: list[list[Cell]] = [[]]
    for row in rows:
        above, cells = grid[-1], list[Cell]()
        for at, (cell, from_left, from_above) in enumerate(row):
            cells.append(
                cells[-1] if from_left and at else above[at] if from_above and at < len(above) else cell
            )
        grid.append(cells)
    return grid[1:]


def spanned_header_rows(grid: Sequence[Sequence[object]]) -> int | None:
    """A first cell that reaches down beside one that reaches across makes a header of as many rows.

    A merged cell is the same object in each of its places.
    """
    if not grid or not any(cell is following for cell, following in pairwise(grid[0])):
        return None
    rows = sum(any(cell is top for cell, top in zip(row, grid[0], strict=False)) for row in grid)
    return rows if 1 < rows < len(grid) else None
