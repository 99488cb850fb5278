"""Ordinary spreadsheets: delimited text, and every visible sheet of a workbook."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile

from nsqa.documents.blocks import Block, Heading, Table
from nsqa.errors import InputError
from nsqa.formats.names import listed
from nsqa.formats.tables.cells import FormulaCell
from nsqa.formats.tables.delimited import Cells, filled, split_rows, trimmed
from nsqa.formats.tables.grid import openings_of
from nsqa.formats.tables.headers import usual_width
from nsqa.formats.tables.kinds import TableFormat, binary_kind
from nsqa.formats.tables.workbooks import sheets_of
from nsqa.formats.text import Text

_CURE = "Name every column in a header row, or remove the stray separator."
_SHEET_LEVEL = 2  # a sheet's name is not the document's title


def read(text: Text) -> Iterator[Block | InputError]:
    if binary_kind(text) != TableFormat.WORKBOOK:
        yield from _tables(list(_delimited(text)))
        return
    for name, rows in sheets_of(text.content, comments=False, as_seen=True).items():
        yield Heading(rows[0][0], name, _SHEET_LEVEL)
        yield from _tables([_calculated(row, text) for row in rows])


def _calculated(row: Cells, text: Text) -> Cells | InputError:
    formula = next((cell for cell in row[1] if isinstance(cell, FormulaCell)), None)
    return InputError(f"a cell {formula.fault.format(formula)}", text.name, row[0]) if formula else row


def _delimited(text: Text) -> Iterator[Cells | InputError]:
    """A row with more cells than the table has columns is a fault: its cells may have shifted."""
    openings = {way: [row for row in rows if len(row[1]) > 1] for way, rows in openings_of(text).items()}
    way = max(openings, key=lambda way: _fit(openings[way], way))
    if not _fit(openings[way], way)[0]:  # one column, whose commas are those of prose
        yield from split_rows(text, "\t")
        return
    usual = usual_width(openings[way], padded=False)
    top, header = next(row for row in openings[way] if len(row[1]) >= usual)
    rows = list(split_rows(text, way, width=len(header)))
    for at, row in enumerate(rows):
        if isinstance(row, InputError):
            yield row
            continue
        if row[0] > top and len(trimmed(row[1])) > len(header) and _opens_table(rows[at - 1 : at + 2]):
            header = row[1]
        if row[0] > top and (found := len(trimmed(row[1]))) > len(header):
            cause = f"expected {len(header)} columns ({listed(header)}) but found {found}. {_CURE}"
            yield InputError(cause, text.name, row[0])
        elif not re.fullmatch("sep=.?", way.join(row[1])):
            yield row


def _opens_table(around: Sequence[Cells | InputError]) -> bool:
    """Whether the middle one of three rows follows an empty line, and is as wide as the last."""
    if len(rows := [row for row in around if not isinstance(row, InputError)]) < 3:
        return False
    return rows[1][0] > rows[0][0] + 1 and len(rows[1][1]) == len(rows[2][1]) and not _has_number(rows[1][1])


def _has_number(cells: Sequence[str]) -> bool:
    return any(re.match(r"\W*\d", cell) for cell in cells)


def _fit(rows: Sequence[Cells], way: str) -> tuple[int, int]:
    """How many rows the delimiter cuts into the usual number of cells, and that number."""
    usual = usual_width(rows, padded=False)
    even = [cells for _, cells in rows if len(cells) == usual]
    is_prose = way != "\t" and all(cells[-1].endswith(".") and " " in cells[0] for cells in even)
    return (0, 0) if is_prose else (len(even), usual)


def _tables(found: Sequence[Cells | InputError]) -> Iterator[Block | InputError]:
    yield from (row for row in found if isinstance(row, InputError))
    for rows in _side_by_side([row for row in found if not isinstance(row, InputError)]):
        yield from _stacked(rows)


def _side_by_side(rows: list[Cells]) -> Iterator[list[Cells]]:
    """An empty column parts two tables, if each has several columns and the right one opens with names."""
    titles = list(takewhile(lambda row: len(set(filled(row[1]))) == 1 and row[1][0], rows))
    body = rows[len(titles) :]
    used = sorted({at for _, cells in body for at, cell in enumerate(cells) if cell.strip()})
    start = 0
    for left, right in pairwise(used[1:-1]):
        if right > left + 1 > start + 1 and right + 1 in used:
            names = filled([cells[right] for _, cells in body if right < len(cells)])
            if len(names) > 1 and not _has_number(names[1:]):
                yield [*titles, *_within(body, start, right)]
                start = right
    yield [*titles, *_within(body, start, None)]


def _within(rows: Sequence[Cells], start: int, end: int | None) -> list[Cells]:
    return [(line, part) for line, cells in rows if filled(part := cells[start:end])]


def _stacked(rows: list[Cells]) -> Iterator[Table]:
    """After an empty row, names between rows with numbers are the header of another table."""
    is_lone = [len(set(filled(cells))) == 1 for _, cells in rows]
    numeric = [_has_number(cells) for _, cells in rows]
    start, last = 0, -1  # the last row of several cells
    for at in (at for at in range(len(rows) - 1) if not is_lone[at]):
        gaps = [after for after in range(last + 1, at + 1) if rows[after][0] > rows[after - 1][0] + 1]
        if last >= 0 and gaps and numeric[last] and not numeric[at] and len(filled(rows[at][1])) > 1:
            is_full = len(filled(rows[at][1])) >= len(filled(rows[at + 1][1]))
            if is_full and numeric[at + 1]:
                yield Table(rows[start : gaps[-1]])
                start = gaps[-1]
        last = at
    yield Table(rows[start:])
