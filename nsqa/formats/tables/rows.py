"""Rows with named fields, from JSON, Parquet, TSV, CSV or an Excel workbook, one at a time.

A row that cannot be read comes as its error, so that a reader may go on. A fault of the whole file is raised.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any, NamedTuple

from nsqa.errors import InputError
from nsqa.formats.names import field_name, listed
from nsqa.formats.tables.cells import WideCell
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import Cells, filled
from nsqa.formats.tables.grid import Grid, read_grid
from nsqa.formats.tables.headers import Layout
from nsqa.formats.tables.json_items import Item, json_items
from nsqa.formats.tables.kinds import TableFormat, kind_of
from nsqa.formats.tables.parquet import parquet_items
from nsqa.formats.text import Text


class Row(NamedTuple):
    line: int
    fields: dict[str, Any]
    named: bool = True
    """False if the file does not name its fields, and the names are a layout's."""


Rows = Iterator[Row | InputError]

_OPENING_OBJECTS = 100  # an object may leave out a key that it has no value for


def read_rows(text: Text, columns: Columns, layout: Layout) -> Rows:
    match kind_of(text):
        case TableFormat.JSON:
            if columns.last_number:
                raise InputError("JSON has no order of columns. In --columns, name each key.", text.name)
            return object_rows(json_items(text), columns, text.name)
        case TableFormat.PARQUET:
            return object_rows(parquet_items(text.content), columns, text.name)
    grid = read_grid(text, columns, layout)
    return named_rows(grid._replace(rows=_without_sections(grid, text)) if layout.sections else grid, columns)


def object_rows(items: Iterator[Item | InputError], columns: Columns, file: str) -> Rows:
    rows = (item if isinstance(item, InputError) else _object(*item, file) for item in items)
    if not columns.rivals:
        yield from rows
        return
    first = list(islice(rows, _OPENING_OBJECTS))
    names = list(dict.fromkeys(name for row in first if isinstance(row, Row) for name in row.fields))
    if names and (missing := columns.missing(names)) is not None:
        raise InputError(f"there is no column {missing!r}. The rows have: {listed(names)}.", file)
    for row in chain(first, rows):
        if isinstance(row, Row):
            values = list(row.fields.values())
            picked = {name: values[at] for name, at in columns.picks(list(row.fields))}
            row = Row(row.line, dict.fromkeys(columns.places) | picked)
        yield row


def _object(line: int, item: object, file: str) -> Row | InputError:
    if not isinstance(item, dict):
        return InputError("expected a JSON object, {...}.", file, line)
    fields = {field_name(key): value for key, value in item.items()}
    if len(fields) < len(item):
        for key, value in item.items():
            if value != fields[field_name(key)]:
                return InputError(f"two keys are called {field_name(key)!r:.60}. Rename one.", file, line)
    return Row(line, fields)


def named_rows(grid: Grid, columns: Columns) -> Rows:
    names, header_line = grid.header.names, grid.header.line
    picks = [(name or f"column_{at + 1}", at) for name, at in columns.picks(names) if name or any(names)]
    if repeated := [name for name, count in Counter(name for name, _ in picks).items() if count > 1]:
        name = columns.places.get(repeated[0], repeated[0])
        cause = f"two columns are called {name!r:.60}. Rename one, or give --columns their numbers."
        raise InputError(cause, grid.file, header_line)
    for row in grid.fitted():
        if isinstance(row, InputError):
            yield row
        else:
            line, cells = row
            fields = {name: cells[at] for name, at in picks if at < len(cells)}
            yield Row(line, fields, bool(header_line or columns.places))


_PARTS = "section|part|chapter|unit|round|topic|week|lesson|module"
_NUMBERED = re.compile(rf"(?i:{_PARTS}) (?:[\d.]*\d|[A-Z]|[IVX]+)(?:$| ?[-–—:.)] )")
_TITLE = re.compile(r"[A-Z][A-Za-z'-]+(?: (?:and |& |of |the )*[A-Z][A-Za-z'-]+){0,3}:?")
_ASKS_OR_STATES = re.compile(
    r"(?i)\?|__|[.!…][\"'”)]?$|^(?:wh(?:at|ich|o|y|en|ere)|how|name|define|explain|describe|list|give|state)\b"
)
_DOUBT = "is taken for a section's heading, and passed over. If it is data, end it with ? or a full stop."


def _without_sections(grid: Grid, text: Text) -> Iterator[Cells | InputError]:
    """Less the rows that head a part of the table, such as "Section 1: Physics"."""
    has_full_rows = any(len(filled(cells)) > 2 for line, cells in grid.opening if line > grid.header.line)

    def is_heading(cell: str) -> bool:
        """An open question may also be all that its row has, so a lone cell needs more signs."""
        numbered = _NUMBERED.match(cell.strip())
        words = cell.strip()[numbered.end() if numbered else 0 :]
        is_banner = isinstance(cell, WideCell) and len(filled(grid.header.cells[cell.columns])) > 1
        signs = bool(numbered) + bool(not words or _TITLE.fullmatch(words)) + has_full_rows
        return (is_banner or signs > 1) and not _ASKS_OR_STATES.search(words)

    for row in grid.rows:
        if not isinstance(row, InputError) and len(cells := filled(row[1])) == 1 and is_heading(cells[0]):
            text.doubt(row[0], f"{cells[0]!r:.60} {_DOUBT}", "section")
        else:
            yield row
