"""A table whose rows are all at hand. A count or a sum over less than that would be false."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby

from nsqa.records.passages import Passage, Stance


@dataclass(frozen=True, eq=False)
class Grid:
    first: Passage
    """Its first row, which has its header, its place and its headings."""
    ids: Sequence[int]
    """Of each row's passage."""
    rows: Sequence[Sequence[str]]
    doubted: frozenset[int]
    """The rows that are not asserted, such as those whose status is "rejected"."""

    @property
    def header(self) -> tuple[str, ...]:
        return self.first.grid.header if self.first.grid else ()


def whole_grid(first: Passage, rows: Sequence[tuple[int, str, int, Sequence[str]]]) -> Grid | None:
    """From each row's id, stance, number and cells. None if any row is missing."""
    if not first.grid or [number for _, _, number, _ in rows] != list(range(first.grid.size)):
        return None
    doubted = frozenset(number for _, stance, number, _ in rows if stance != Stance.ASSERTED)
    return Grid(first, [row[0] for row in rows], [row[3] for row in rows], doubted)


def grids_of(passages: Iterable[Passage]) -> Iterator[Grid]:
    opened = 0

    def table(passage: Passage) -> int:
        nonlocal opened
        opened += bool(passage.grid and passage.grid.header)
        return opened

    for _, group in groupby((one for one in passages if one.grid), table):
        own = list(group)
        rows = [(one.id, one.stance, one.grid.number, one.grid.cells) for one in own if one.grid]
        if grid := whole_grid(own[0], rows):
            yield grid
