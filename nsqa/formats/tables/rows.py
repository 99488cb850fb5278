"""Rows with named fields, from JSON, Parquet, TSV, CSV or an Excel workbook, one at a time.

A row that cannot be read comes as its error, so that a reader may go on. A fault of the whole file is raised.
"""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from enum import Enum, auto
from itertools import chain, islice
from typing import Any, NamedTuple

from nsqa.errors import InputError
from nsqa.formats.names import field_name, listed
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import DELIMITERS, Cells, split_rows, trimmed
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
from nsqa.formats.tables.json_items import Item, json_items, opening
from nsqa.formats.tables.parquet import parquet_items
from nsqa.formats.tables.workbooks import only_sheet, padded, sheets_of
from nsqa.formats.text import Text


class Row(NamedTuple):
    line: int
    fields: dict[str, Any]
    named: bool = True
    """False if the file does not name its fields, and the names are a layout's."""


Rows = Iterator[Row | InputError]


class TableFormat(Enum):
    DELIMITED = auto()
    JSON = auto()
    PARQUET = auto()
    WORKBOOK = auto()


_OPENING_OBJECTS = 100  # an object may leave out a key that it has no value for


def binary_kind(text: Text) -> TableFormat | None:
    """By the first bytes, or else by the ending, so that a damaged file is refused as what it was."""
    start, suffix = text.content.open().read(8), text.content.suffix
    if start.startswith(b"\xd0\xcf\x11\xe0") or suffix in (".ods", ".numbers", ".xls"):
        raise InputError(
            "this kind of workbook is not read. Save it as .xlsx or CSV, with no password.", text.name
        )
    if start.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".xlsm"):
        return TableFormat.WORKBOOK
    if start.startswith(b"PAR1\x15") or suffix == ".parquet":
        return TableFormat.PARQUET
    return None


def kind_of(text: Text) -> TableFormat:
    if kind := binary_kind(text):
        return kind
    suffix, first = text.content.suffix, opening(text)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return TableFormat.JSON
    is_json = suffix not in (".tsv", ".csv") and first.startswith(("{", "[")) and "\t" not in first
    return TableFormat.JSON if is_json else TableFormat.DELIMITED


def read_rows(text: Text, columns: Columns, layout: Layout) -> Rows:
    match kind_of(text):
        case TableFormat.JSON:
            if columns.last_number:
                raise InputError("JSON has no order of columns. In --columns, name each key.", text.name)
            return _objects(json_items(text), columns, text.name)
        case TableFormat.PARQUET:
            return _objects(parquet_items(text.content), columns, text.name)
        case TableFormat.WORKBOOK:
            return _workbook(text, columns, layout)
        case TableFormat.DELIMITED:
            return _delimited(text, columns, layout)


def _objects(items: Iterator[Item | InputError], columns: Columns, file: str) -> Rows:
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


def _workbook(text: Text, columns: Columns, layout: Layout) -> Rows:
    sheets = sheets_of(text.content)
    if not sheets:
        return iter(())
    openings = {name: list(islice(padded(rows), OPENING_ROWS)) for name, rows in sheets.items()}
    widths = {name: len(rows[0][1]) for name, rows in openings.items()}
    headers = {name: find_header({name: rows}, columns, layout) for name, rows in openings.items()}
    if found := {name: header for name, header in headers.items() if header}:
        header = found[only_sheet(list(found), sheets, text)]
        check_header(header, {header.way: openings[header.way]}, columns, layout, text.name)
        below = (row for row in padded(sheets[header.way]) if row[0] > header.line)
        return _named(below, header, columns, text.name, padded=True)
    if not _is_numbered(columns) or max(widths.values()) < columns.last_number:
        raise no_header(openings, columns, layout._replace(headerless=()), text.name)
    name = only_sheet(list(sheets), sheets, text)
    header = _numbered(openings[name], widths[name], columns, layout, text.name)
    return _named(padded(sheets[name]), header, columns, text.name, padded=True)


def _delimited(text: Text, columns: Columns, layout: Layout) -> Rows:
    ways = "\t" if "\t" in opening(text) else DELIMITERS
    openings = {way: _opening(split_rows(text, way)) for way in ways}
    if header := find_header(openings, columns, layout):
        check_header(header, openings, columns, layout, text.name)
        rows = split_rows(text, header.way, below=header.line, width=len(header.names))
        return _named(rows, header, columns, text.name, padded=header.way == "\t" and len(header.names) > 1)
    if not any(openings.values()):
        return (fault for fault in split_rows(text, "\t") if isinstance(fault, InputError))
    if _is_numbered(columns):
        return _by_number(text, openings, columns, layout)
    if columns.places or columns.header:
        raise no_header(openings, columns, layout, text.name)
    return _by_layout(text, openings, columns, layout)


def _by_layout(text: Text, openings: Openings, columns: Columns, layout: Layout) -> Rows:
    """Prose has commas too, so only rows that are certain show another delimiter than the tab."""
    sure = (
        way for way, rows in openings.items() if 2 * sum(layout.is_row(row) for _, row in rows) > len(rows)
    )
    way = next(sure, "\t")
    first = _opening(split_rows(text, way, one_line=True))
    width = usual_width(first, padded=True)
    names = next((list(names) for names in layout.headerless if len(names) == width), None)
    if names is None:
        raise no_header(openings, columns, layout, text.name)
    if columns.header is None:
        check_headerless(
            [row for row in first if len(trimmed(row[1])) == width], range(width), layout, text.name
        )
    rows = split_rows(text, way, width=width, one_line=True)
    named = _named(rows, Header(way, 0, names), columns, text.name, padded=way == "\t")
    return (row._replace(named=False) if isinstance(row, Row) else row for row in named)


def _opening(rows: Iterator[Cells | InputError]) -> list[Cells]:
    """Under a wrong delimiter, quotes need not make sense."""
    return [row for row in islice(rows, OPENING_ROWS) if not isinstance(row, InputError)]


def _is_numbered(columns: Columns) -> bool:
    return bool(columns.last_number) and not columns.names and not columns.header


def _by_number(text: Text, openings: Openings, columns: Columns, layout: Layout) -> Rows:
    last = max(line for rows in openings.values() for line, _ in rows)
    wanted = {line for rows in openings.values() for line, _ in rows}
    lines = {number: line for number, line in islice(text.lines(), last) if number in wanted}
    way = likeliest_delimiter(openings, lines, columns.last_number)
    width = usual_width(openings[way], padded=False)
    if width < columns.last_number:
        raise no_header(openings, columns, layout, text.name)
    header = _numbered(openings[way], width, columns, layout, text.name)
    return _named(split_rows(text, way, width=width), header, columns, text.name, padded=way == "\t")


def _numbered(first: Sequence[Cells], width: int, columns: Columns, layout: Layout, file: str) -> Header:
    """What stands in for the header of a table whose columns are given by number."""
    header = Header("", 0, [""] * width)
    if columns.header is None:
        places = [at for name, at in columns.picks(header.names) if name]
        check_headerless([row for row in first if len(trimmed(row[1])) > max(places)], places, layout, file)
    return header


def _named(
    rows: Iterable[Cells | InputError], header: Header, columns: Columns, file: str, *, padded: bool
) -> Rows:
    """`padded` allows empty cells past the header. In CSV those betray a comma that was not quoted."""
    names = trimmed(header.names)
    picks = [(name or f"column_{at + 1}", at) for name, at in columns.picks(header.names) if name or names]
    if repeated := [name for name, count in Counter(name for name, _ in picks).items() if count > 1]:
        name = columns.places.get(repeated[0], repeated[0])
        cause = f"two columns are called {name!r:.60}. Rename one, or give --columns their numbers."
        raise InputError(cause, file, header.line)
    width = len(names) or len(header.names)
    for row in rows:
        if isinstance(row, InputError):
            yield row
            continue
        line, cells = row
        if len(trimmed(cells) if padded else cells) > len(header.names) or len(cells) < width:
            yield InputError(
                f"expected {width} columns{f' ({listed(names)})' if names else ''} but found {len(cells)}. "
                "Look for a missing or stray separator or line break.",
                file,
                line,
            )
        elif not (header.line and _repeats(cells, names)):  # joined files repeat their header
            yield Row(line, {name: cells[at] for name, at in picks if at < len(cells)})


def _repeats(cells: Sequence[str], names: Sequence[str]) -> bool:
    return all(
        len(cell) < len(name) + 100 and field_name(cell) == name
        for cell, name in zip(cells, names, strict=False)
    ) and len(trimmed(cells)) == len(names)
