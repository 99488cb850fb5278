"""Rows with named fields, from JSON lines, a JSON array, Parquet, TSV, CSV or an Excel workbook."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import Any, NamedTuple

from nsqa.errors import InputError
from nsqa.formats.objects import json_array, json_lines, parquet_rows
from nsqa.formats.text import StrPath, display_name, format_suffix, read_text
from nsqa.formats.workbooks import read_sheets


class Row(NamedTuple):
    line: int
    fields: dict[str, Any]
    named: bool = True
    """False if the file does not name its fields, and the names are a layout's."""


class _Table(NamedTuple):
    """The rows of a table, split at its header."""

    above: list[tuple[int, list[str]]]
    line: int
    header: list[str]
    below: Iterator[tuple[int, list[str]]]


_HEADER_SEARCH_ROWS = 10  # a spreadsheet may have a title and notes above its header
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_TAB_CELL = re.compile(r'(?:"((?:[^"\t]++|"")*+)"|([^\t\n]*))(\t|\n|\Z)')

csv.field_size_limit(2**31 - 1)  # the default refuses a cell of 128 kB


def field_name(name: object) -> str:
    return re.sub(r"[\s-]+", "_", str(name).lower().rstrip(":* ").strip())


def read_rows(
    path: StrPath,
    is_header: Callable[[Collection[str]], bool],
    layouts: Sequence[Sequence[str]],
    cure: str = "Add a header.",
) -> Iterator[Row]:
    """The rows of a file. A table with no header takes the column names in `layouts` that fit its width.

    `cure` ends the error for a table that has neither.
    """
    file, suffix = display_name(path), format_suffix(path)
    if suffix == ".parquet":
        return _objects(parquet_rows(path), file)
    if suffix in (".xlsx", ".xlsm"):
        return _workbook(path, is_header, cure)
    if suffix in (".xls", ".ods", ".numbers"):
        raise InputError("this kind of workbook is not read. Save it as .xlsx or CSV.", file)
    text = read_text(path)
    opening = text.lstrip().partition("\n")[0]
    if suffix in (".json", ".jsonl", ".ndjson") or (
        suffix not in (".tsv", ".csv") and opening.startswith(("{", "[")) and "\t" not in opening
    ):
        return _objects((json_array if opening.startswith("[") else json_lines)(text, file), file)
    return _table(text, file, is_header, layouts, "\t" if "\t" in opening else None, cure)


def _workbook(path: StrPath, is_header: Callable[[Collection[str]], bool], cure: str) -> Iterator[Row]:
    tables = {
        name: table
        for name, sheet in read_sheets(path).items()
        if (table := _find_header([partial(iter, sheet)], is_header))
    }
    if not tables:
        raise InputError(f"no sheet has a header in its first rows. {cure}", path)
    if len(tables) > 1:
        raise InputError(f"several sheets hold rows: {', '.join(tables)}. Hide all but one.", path)
    return _below_header(tables.popitem()[1], str(path), padded=True)


def _objects(items: Iterator[tuple[int, object]], file: str) -> Iterator[Row]:
    for line, item in items:
        if not isinstance(item, dict):
            raise InputError("expected a JSON object, {...}.", file, line)
        yield Row(line, {field_name(key): value for key, value in item.items()})


def _table(
    text: str,
    file: str,
    is_header: Callable[[Collection[str]], bool],
    layouts: Sequence[Sequence[str]],
    known_delimiter: str | None,
    cure: str,
) -> Iterator[Row]:
    readings = [partial(_saved_cells, text, file, delimiter) for delimiter in known_delimiter or "\t,;|"]
    table = _find_header(readings, is_header)
    if table is None:
        return _headerless(text, file, layouts, cure)
    return _below_header(table, file, padded="\t" in text.split("\n", table.line)[table.line - 1])


def _find_header(
    readings: Sequence[Callable[[], Iterator[tuple[int, list[str]]]]],
    is_header: Callable[[Collection[str]], bool],
) -> _Table | None:
    """The widest header under any reading, since a title such as "Questions" also passes for one."""
    found = []
    for read in readings:
        opening = list(_opening(read()))
        for place, (line, cells) in enumerate(opening):
            if is_header(header := [field_name(cell) for cell in cells]):
                found.append(_Table(opening[:place], line, header, islice(read(), place + 1, None)))
    # A row of data may pass too, and must not win by its number, which pandas writes under no name.
    return max(found, key=lambda one: sum(map(bool, one.header)) - one.header[0].isdigit(), default=None)


def _below_header(table: _Table, file: str, *, padded: bool) -> Iterator[Row]:
    above, line, header, rows = table
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"two columns are called {repeated[0]!r}. Rename one.", file, line)
    for earlier, cells in above:
        if len(_trimmed(cells)) == len(_trimmed(header)) and sum(" " in cell.strip() for cell in cells) > 1:
            raise InputError(
                f"this row stands above the header on line {line}. Move or remove it.", file, earlier
            )
    return _named(rows, header, file, padded=padded)


def _headerless(text: str, file: str, layouts: Sequence[Sequence[str]], cure: str) -> Iterator[Row]:
    first = next(table_cells(text, file, "\t"), None)
    if first is None:
        return iter(())
    for layout in layouts:
        if len(layout) == len(_trimmed(first[1])):
            rows = _named(table_cells(text, file, "\t"), layout, file, padded=True)
            return (row._replace(named=False) for row in rows)
    columns = ", ".join(layouts[0])
    raise InputError(
        f"found neither a header nor tab-separated rows of {columns}. {cure}",
        file,
        first[0],
    )


def _opening(rows: Iterator[tuple[int, list[str]]]) -> Iterator[tuple[int, list[str]]]:
    """The rows in which a header may stand. Under a wrong delimiter, quotes need not make sense."""
    try:
        yield from islice(rows, _HEADER_SEARCH_ROWS)
    except InputError:
        return


def table_cells(text: str, file: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """The rows that are not empty, each with its first line."""
    rows = _tab_separated(text) if delimiter == "\t" else _quoted(text, file, delimiter)
    return ((line, cells) for line, cells in rows if any(cell.strip() for cell in cells))


def _tab_separated(text: str) -> Iterator[tuple[int, list[str]]]:
    # SciTail has lines that open a quote and never close it, so a quote never spans a tab or a line here.
    # A whole cell in quotes is a spreadsheet's doing.
    for number, line in enumerate(text.split("\n"), 1):
        cells = line.split("\t")
        yield number, [m[1].replace('""', '"') if (m := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def _saved_cells(text: str, file: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    """Like `table_cells` but a quoted cell may span lines in TSV too, as a spreadsheet saves it."""
    if delimiter != "\t":
        yield from table_cells(text, file, delimiter)
        return
    line, cells = 1, []
    for match in _TAB_CELL.finditer(text):
        cells.append(match[2] if match[1] is None else match[1].replace('""', '"'))
        if match[3] != "\t":
            if _trimmed(cells):
                yield line, cells
            line, cells = line + 1 + "".join(cells).count("\n"), []


def _quoted(text: str, file: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    line = 1
    try:
        for cells in reader:
            yield line, cells
            line = reader.line_num + 1
    except csv.Error as error:
        raise InputError(f"not valid CSV ({error}). Check the quotes in this row.", file, line) from None


def _trimmed(cells: list[str]) -> list[str]:
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return cells[:end]


def _named(
    rows: Iterator[tuple[int, list[str]]], header: Sequence[str], file: str, *, padded: bool
) -> Iterator[Row]:
    """`padded` allows empty cells past the header. In CSV those betray a comma that was not quoted."""
    names = _trimmed(list(header))
    keys = [name or f"column_{number}" for number, name in enumerate(header, 1)]
    for line, cells in rows:
        if len(_trimmed(cells) if padded else cells) > len(header) or len(cells) < len(names):
            raise InputError(
                f"expected {len(names)} columns ({', '.join(names)}) but found {len(cells)}. "
                "Look for a missing or stray separator or line break.",
                file,
                line,
            )
        if [field_name(cell) for cell in _trimmed(cells)] != names:  # joined files repeat their header
            yield Row(line, dict(zip(keys, cells, strict=False)))
