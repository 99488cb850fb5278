"""What a table's merged cells say of its header."""

from collections.abc import Sequence
from itertools import pairwise


def spanned_header_rows(grid: Sequence[Sequence[object]]) -> int | None:
    """A first cell that reaches down beside one that reaches across makes a header of as many rows.

    A merged cell is the same object in each of its places.
    """
    if not grid or not any(cell is following for cell, following in pairwise(grid[0])):
        return None
    rows = sum(any(cell is top for cell, top in zip(row, grid[0], strict=False)) for row in grid)
    return rows if 1 < rows < len(grid) else None
