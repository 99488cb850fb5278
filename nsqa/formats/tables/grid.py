"""The header and the rows of cells of delimited text or an Excel workbook."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from nsqa.errors import InputError
from nsqa.formats.names import field_name, listed
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import DELIMITERS, Cells, Uncommented, split_rows, trimmed
from nsqa.formats.tables.headers import (
    OPENING_ROWS,
    Header,
    Layout,
    Openings,
    check_header,
    check_headerless,
    find_header,
    likeliest_delimiter,
    no_header,
    usual_width,
)
from nsqa.formats.tables.json_items import opening
from nsqa.formats.tables.kinds import TableFormat, binary_kind
from nsqa.formats.tables.workbooks import only_sheet, padded, sheets_of
from nsqa.formats.text import Text

_STRAY_SEPARATOR = "Look for a missing or stray separator or line break."


class Grid(NamedTuple):
    """A table with no header has one on line 0. `opening` is the file's first rows, with any titles."""

    file: str
    header: Header
    rows: Iterable[Cells | InputError]
    opening: Sequence[Cells] = ()

    @property
    def titles(self) -> int:
        return sum(line < self.header.line for line, _ in self.opening)

    def fitted(self, least: int | None = None, cure: str = _STRAY_SEPARATOR) -> Iterator[Cells | InputError]:
        """The rows, with an error for each that does not fit the header.

        With `least`, a row may end after so many cells, or go on with empty ones. Otherwise, empty cells
        past the header of a CSV betray a comma that was not quoted.
        """
        way, line, cells = self.header
        names = trimmed(self.header.names)
        width = len(names) or len(cells)
        may_be_padded = least or (way == "\t" and len(cells) > 1)
        for row in self.rows:
            if isinstance(row, InputError):
                yield row
                continue
            found = len(trimmed(row[1]) if may_be_padded else row[1])
            if found > (width if least else len(cells)) or (found := len(row[1])) < (least or width):
                expected = f"expected {width} columns{f' ({listed(names)})' if names else ''}"
                yield InputError(f"{expected} but found {found}. {cure}", self.file, row[0])
            elif not (line and _repeats(row[1], names)):  # joined files repeat their header
                yield row


def read_grid(text: Text, columns: Columns, layout: Layout) -> Grid:
    return (_workbook if binary_kind(text) == TableFormat.WORKBOOK else _delimited)(text, columns, layout)


def openings_of(text: Text) -> Openings:
    """The first rows under each reading, for a look at a table before it is read."""
    if binary_kind(text) == TableFormat.WORKBOOK:
        sheets = sheets_of(text.content, comments=isinstance(text, Uncommented))
        return {name: _opening(padded(rows)) for name, rows in sheets.items()}
    return {way: _opening(split_rows(text, way)) for way in DELIMITERS}


def _workbook(text: Text, columns: Columns, layout: Layout) -> Grid:
    sheets = sheets_of(text.content, comments=isinstance(text, Uncommented))
    if not sheets:
        return Grid(text.name, Header("", 0, []), ())
    openings = {name: _opening(padded(rows)) for name, rows in sheets.items()}
    headers = {name: find_header({name: rows}, columns, layout) for name, rows in openings.items()}
    headed = [name for name, header in headers.items() if header]
    if not (headed or layout.delimiters or columns.are_numbered):
        raise no_header(openings, columns, layout._replace(headerless=()), text.name)
    name = only_sheet(headed or list(sheets), sheets, text)
    if header := headers[name]:
        check_header(header, {name: openings[name]}, columns, layout, text.name)
    else:
        header = _stand_in(name, openings, columns, layout, text.name)
    rows = (row for row in padded(sheets[name]) if row[0] > header.line)
    return Grid(text.name, header, rows, openings[name])


def _delimited(text: Text, columns: Columns, layout: Layout) -> Grid:
    ways = "\t" if "\t" in opening(text) and not layout.delimiters else DELIMITERS
    openings = {way: _opening(split_rows(text, way)) for way in ways}
    one_line = False
    if header := find_header(openings, columns, layout):
        check_header(header, openings, columns, layout, text.name)
    elif not any(openings.values()):
        header = Header("\t", 0, [])
    else:
        way = _headerless_delimiter(text, openings, columns, layout)
        # SciTail's quotes are text, and so are those in a list of lines.
        one_line = usual_width(openings[way], padded=False) < 2 if layout.delimiters else not columns.places
        openings[way] = _opening(split_rows(text, way, one_line=one_line))
        header = _stand_in(way, openings, columns, layout, text.name)
    rows = split_rows(text, header.way, below=header.line, width=len(header.cells), one_line=one_line)
    return Grid(text.name, header, rows, openings[header.way])


def _opening(rows: Iterator[Cells | InputError]) -> list[Cells]:
    """Under a wrong delimiter, quotes need not make sense."""
    return [row for row in islice(rows, OPENING_ROWS) if not isinstance(row, InputError)]


def _headerless_delimiter(text: Text, openings: Openings, columns: Columns, layout: Layout) -> str:
    if columns.are_numbered:
        wanted = {line for rows in openings.values() for line, _ in rows}
        lines = {number: line for number, line in islice(text.lines(), max(wanted)) if number in wanted}
        return likeliest_delimiter(openings, lines, columns.last_number)
    if layout.delimiters and layout.headerless:
        width = len(layout.headerless[0])
        return max(layout.delimiters, key=lambda way: sum(len(cells) >= width for _, cells in openings[way]))
    # Prose has commas too, so only rows that are certain show another delimiter than the tab.
    sure = (
        way for way, rows in openings.items() if 2 * sum(layout.is_row(row) for _, row in rows) > len(rows)
    )
    return next(sure, "\t")


def _stand_in(way: str, openings: Openings, columns: Columns, layout: Layout, file: str) -> Header:
    """For the header that a table lacks: no names where columns are given by number, or else the layout's."""
    first, names = openings[way], None
    width = usual_width(first, padded=not columns.are_numbered)
    if columns.are_numbered:
        names = [""] * width if width >= columns.last_number else None
    elif not (columns.places or columns.header):
        fitting = [list(names) for names in layout.headerless if len(names) == width]
        names = next(iter(fitting or map(list, layout.headerless if layout.delimiters else ())), None)
    if names is None:
        raise no_header(openings, columns, layout, file)
    if columns.header is None and not layout.delimiters:
        places = [at for name, at in columns.picks(names) if name]
        check_headerless([row for row in first if len(trimmed(row[1])) > max(places)], places, layout, file)
    return Header(way, 0, names)


def _repeats(cells: Sequence[str], names: Sequence[str]) -> bool:
    return all(
        len(cell) < len(name) + 100 and field_name(cell) == name
        for cell, name in zip(cells, names, strict=False)
    ) and len(trimmed(cells)) == len(names)
