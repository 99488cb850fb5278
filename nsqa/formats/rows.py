"""Rows with named fields, from JSON lines, a JSON array, TSV or CSV."""

import csv
import io
import json
import re
from collections.abc import Callable, Collection, Iterator, Sequence
from itertools import islice
from typing import Any, NamedTuple

from nsqa.errors import InputError
from nsqa.formats.text import StrPath, display_name, format_suffix, read_text


class Row(NamedTuple):
    line: int
    fields: dict[str, Any]
    named: bool = True
    """False if the file does not name its fields, and the names are a layout's."""


_HEADER_SEARCH_ROWS = 10  # a spreadsheet may have a title and notes above its header
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')

csv.field_size_limit(2**31 - 1)  # the default refuses a cell of 128 kB


def field_name(name: object) -> str:
    return re.sub(r"[\s-]+", "_", str(name).strip().lower())


def read_rows(
    path: StrPath, is_header: Callable[[Collection[str]], bool], layouts: Sequence[Sequence[str]]
) -> Iterator[Row]:
    """The rows of a file. A table with no header takes the column names in `layouts` that fit its width."""
    text, file, suffix = read_text(path), display_name(path), format_suffix(path)
    first_line = text.lstrip().partition("\n")[0]
    if suffix in (".json", ".jsonl", ".ndjson") or (
        suffix not in (".tsv", ".csv") and first_line.startswith(("{", "[")) and "\t" not in first_line
    ):
        return _json_array(text, file) if first_line.startswith("[") else _json_lines(text, file)
    return _table(text, file, is_header, layouts, "\t" if suffix == ".tsv" or "\t" in first_line else None)


def _json_lines(text: str, file: str) -> Iterator[Row]:
    for number, line in enumerate(io.StringIO(text), 1):
        if line.strip():
            try:
                value = json.loads(line)
            except (ValueError, RecursionError) as error:
                cause = getattr(error, "msg", error)
                raise InputError(
                    f"not valid JSON ({cause}). Write one object a line.", file, number
                ) from None
            yield _json_row(value, file, number)


def _json_array(text: str, file: str) -> Iterator[Row]:
    try:
        items = json.loads(text)
    except (ValueError, RecursionError) as error:
        cause = getattr(error, "msg", error)
        raise InputError(f"not a valid JSON array ({cause}).", file, getattr(error, "lineno", 1)) from None
    # The parser keeps no positions, so step over the items again to name each one's line.
    position, line, counted = text.index("[") + 1, 1, 0
    separator, decoder = re.compile(r"[\s,]*"), json.JSONDecoder()
    for item in items:
        position = separator.match(text, position).end()  # type: ignore[union-attr]  # it always matches
        line, counted = line + text.count("\n", counted, position), position
        yield _json_row(item, file, line)
        position = decoder.raw_decode(text, position)[1]


def _json_row(value: object, file: str, line: int) -> Row:
    if not isinstance(value, dict):
        raise InputError("expected a JSON object, {...}.", file, line)
    return Row(line, {field_name(key): item for key, item in value.items()})


def _table(
    text: str,
    file: str,
    is_header: Callable[[Collection[str]], bool],
    layouts: Sequence[Sequence[str]],
    known_delimiter: str | None,
) -> Iterator[Row]:
    for delimiter in known_delimiter or "\t,;|":
        rows = table_cells(text, file, delimiter)
        above: list[tuple[int, list[str]]] = []
        for line, cells in _opening(rows):
            if is_header(header := [field_name(cell) for cell in cells]):
                _check_header(header, above, file, line)
                return _named(rows, header, file, padded=delimiter == "\t")
            above.append((line, cells))
    return _headerless(text, file, layouts)


def _check_header(header: list[str], above: Sequence[tuple[int, list[str]]], file: str, line: int) -> None:
    if repeated := [name for name in header if name and header.count(name) > 1]:
        raise InputError(f"two columns are called {repeated[0]!r}. Rename one.", file, line)
    for earlier, cells in above:
        if len(_trimmed(cells)) == len(_trimmed(header)) and sum(" " in cell.strip() for cell in cells) > 1:
            raise InputError(
                f"this row stands above the header on line {line}. Move or remove it.", file, earlier
            )


def _headerless(text: str, file: str, layouts: Sequence[Sequence[str]]) -> Iterator[Row]:
    first = next(table_cells(text, file, "\t"), None)
    if first is None:
        return iter(())
    for layout in layouts:
        if len(layout) == len(_trimmed(first[1])):
            rows = _named(table_cells(text, file, "\t"), layout, file, padded=True)
            return (row._replace(named=False) for row in rows)
    columns = ", ".join(layouts[0])
    raise InputError(
        f"found neither a header nor tab-separated rows of {columns}. Add a line of those names.",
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
    for line, cells in rows:
        if len(_trimmed(cells) if padded else cells) > len(header) or len(cells) < len(names):
            raise InputError(
                f"expected {len(names)} columns ({', '.join(names)}) but found {len(cells)}. "
                "Look for a missing or stray separator or line break.",
                file,
                line,
            )
        if [field_name(cell) for cell in _trimmed(cells)] != names:  # joined files repeat their header
            yield Row(line, dict(zip(header, cells, strict=False)))
