"""Ordinary spreadsheets: delimited text, and every visible sheet of a workbook."""

import re
from collections import defaultdict
from collections.abc import Collection, Iterator, Sequence
from itertools import islice, pairwise, takewhile

from nsqa.documents.blocks import Block, Heading, Table
from nsqa.documents.structure.tables import TOTAL
from nsqa.errors import InputError
from nsqa.formats.names import listed
from nsqa.formats.tables.cells import FormulaCell
from nsqa.formats.tables.delimited import Cells, filled, split_rows, trimmed
from nsqa.formats.tables.grid import openings_of
from nsqa.formats.tables.headers import usual_width
from nsqa.formats.tables.kinds import TableFormat, binary_kind
from nsqa.formats.tables.workbooks import sheets_of
from nsqa.formats.text import Text

_CURE = "Name every column in a header row, or look for a stray or missing separator."
_SHEET_LEVEL = 2  # a sheet's name is not the document's title


def read(text: Text, *, strict: bool = False) -> Iterator[Block | InputError]:
    """A row that does not fit its header is read whole, under none. With `strict` it is a bad row."""
    if binary_kind(text) == TableFormat.WORKBOOK:
        for name, sheet in sheets_of(text.content, comments=False, as_seen=True).items():
            faults = {line: fault for line, cells in sheet if (fault := _uncalculated(line, cells, text))}
            yield Heading(sheet[0][0], name, _SHEET_LEVEL)
            yield from faults.values()
            hidden = [line for line, cells in sheet if not cells]
            for line in hidden[:1]:
                text.doubt(
                    line, f"hidden rows of {name!r} are not read, so their table is not counted. Show them."
                )
            yield from _tables(
                [row for row in sheet if row[1] and row[0] not in faults], lost=[*hidden, *faults]
            )
        return
    rows, faults = _delimited(text)
    if not faults or strict or (text.reading and text.reading.skip_bad):
        yield from faults.values()
        yield from _tables([row for row in rows if row[0] not in faults])
        return
    cells, lines = dict(rows), ["", *(line for _, line in text.lines())]
    for line, end in pairwise([*sorted({*cells, *faults}), len(lines)]):
        if line in faults:
            text.doubt(line, f"{faults[line].cause} The row is read as it stands, under no header.", "row")
            cells[line] = [" ".join(lines[line:end])]
    yield from _tables(sorted(cells.items()), faults.keys())


def _uncalculated(line: int, cells: Sequence[str], text: Text) -> InputError | None:
    formula = next((cell for cell in cells if isinstance(cell, FormulaCell)), None)
    return InputError(f"a cell {formula.fault.format(formula)}", text.name, line) if formula else None


def _delimited(text: Text) -> tuple[list[Cells], dict[int, InputError]]:
    """Its rows, and by line the faults of those that cannot be split or whose cells may have shifted."""
    openings = {way: [row for row in rows if len(row[1]) > 1] for way, rows in openings_of(text).items()}
    way = max(openings, key=lambda way: _fit(openings[way], way))
    if _fit(openings[way], way)[0]:
        usual = usual_width(openings[way], padded=False)
        top, header = next(row for row in openings[way] if len(row[1]) >= usual)
    else:  # one column, whose commas are those of prose
        way, top, header = "\t", 0, []
    found = list(split_rows(text, way, width=len(header)))
    faults = {row.line or 0: row for row in found if isinstance(row, InputError)}
    rows = [row for row in found if not isinstance(row, InputError)]
    for before, (line, cells), after in zip(rows, rows[1:], [*rows[2:], (0, [])], strict=False):
        width = len(trimmed(cells))
        if not 0 < top < line:
            continue
        if (
            width > len(header)
            and line > before[0] + 1
            and len(cells) == len(after[1])
            and not _has_number(cells)
        ):
            header = cells  # of another table
        near = [own for at, own in (before, after) if abs(at - line) == 1 and own != header]
        if width > len(header) or _lacks_cell(cells, near, len(header)):
            cause = f"expected {len(header)} columns ({listed(header)}) but found {width}. {_CURE}"
            faults[line] = InputError(cause, text.name, line)
    return [row for row in rows if not re.fullmatch("sep=.?", way.join(row[1]))], dict(sorted(faults.items()))


def _lacks_cell(cells: Sequence[str], near: Sequence[Sequence[str]], width: int) -> bool:
    """Whether a row is short, and not only at its end: its numbers are not under those of the rows `near`."""
    if not (near and 1 < len(filled(cells)) <= len(cells) < width):
        return False
    return all(
        len(own) == width
        and any(a and b and _has_number([a]) != _has_number([b]) for a, b in zip(cells, own, strict=False))
        for own in near
    )


def _has_number(cells: Sequence[str]) -> bool:
    return any(re.match(r"\W*\d", cell) for cell in cells)


def _fit(rows: Sequence[Cells], way: str) -> tuple[int, int]:
    """How many rows the delimiter cuts into the usual number of cells, and that number."""
    usual = usual_width(rows, padded=False)
    even = [cells for _, cells in rows if len(cells) == usual]
    is_prose = way != "\t" and all(cells[-1].endswith(".") and " " in cells[0] for cells in even)
    return (0, 0) if is_prose else (len(even), usual)


def _tables(rows: list[Cells], loose: Collection[int] = (), lost: Collection[int] = ()) -> Iterator[Table]:
    """`lost` are the lines of rows that are left out."""
    for part in (part for side in _side_by_side(rows) for part in _stacked(side) if part):
        is_whole = not any(part[0][0] < line <= part[-1][0] + 1 for line in lost)
        yield Table(part, loose=loose, is_whole=is_whole)


def _side_by_side(rows: list[Cells]) -> Iterator[list[Cells]]:
    """Each table has several columns."""
    titles = list(takewhile(lambda row: len(set(filled(row[1]))) == 1 and row[1][0], rows))
    body = rows[len(titles) :]
    columns: dict[int, dict[int, str]] = defaultdict(dict)  # the filled cells, by column and by row
    for row, (_, cells) in enumerate(body):
        for at in (at for at, cell in enumerate(cells) if cell.strip()):
            columns[at][row] = cells[at]
    start, beside = 0, list[dict[int, str]]()
    for left, right in pairwise(sorted(columns)):
        beside.append(columns[left])
        if (
            len(beside) > 1
            and right + 1 in columns
            and _opens_beside(beside, columns[right], right > left + 1)
        ):
            yield [*titles, *_within(body, start, right)]
            start, beside = right, []
    yield [*titles, *_within(body, start, None)]


def _opens_beside(left: Sequence[dict[int, str]], column: dict[int, str], has_gap: bool) -> bool:
    """Whether the header starts again at the column, or the table on its left ends while it goes on.

    After an empty column, it is enough that it holds names.
    """
    if 0 in column and column[0] == left[0].get(0) != left[-1].get(0) and not _has_number([column[0]]):
        return True
    below = {row: cell for row, cell in islice(column.items(), 1, None) if not TOTAL.fullmatch(cell)}
    end = max(next(reversed(one)) for one in left)
    is_longer = max(below, default=0) > end and len(left[0]) > end
    has_names = bool(below) and (has_gap or is_longer) and not _has_number(list(below.values()))
    return (is_longer or has_names) if has_gap else (has_names and end > 1)


def _within(rows: Sequence[Cells], start: int, end: int | None) -> list[Cells]:
    return [(line, part) for line, cells in rows if filled(part := cells[start:end])]


def _stacked(rows: list[Cells]) -> Iterator[list[Cells]]:
    """After an empty row, names between rows with numbers are the header of another table."""
    is_lone = [len(set(filled(cells))) == 1 for _, cells in rows]
    numeric = [_has_number(cells) for _, cells in rows]
    start, last = 0, -1  # the last row of several cells
    for at in (at for at in range(len(rows) - 1) if not is_lone[at]):
        gaps = [after for after in range(last + 1, at + 1) if rows[after][0] > rows[after - 1][0] + 1]
        if last >= 0 and gaps and numeric[last] and not numeric[at] and len(filled(rows[at][1])) > 1:
            is_full = len(filled(rows[at][1])) >= len(filled(rows[at + 1][1]))
            if is_full and numeric[at + 1]:
                yield rows[start : gaps[-1]]
                start = gaps[-1]
        last = at
    yield rows[start:]
