"""Rows that give an id a label or an answer. Unlike a dataset's, such a table often has no header."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import islice

from nsqa.errors import InputError
from nsqa.formats.fields import Fields, has, named_fields
from nsqa.formats.objects import json_array, json_lines, parquet_rows
from nsqa.formats.predictions import original_text
from nsqa.formats.rows import field_name, table_cells
from nsqa.formats.text import StrPath, display_name, format_suffix, read_text
from nsqa.formats.workbooks import read_sheets
from nsqa.records import Source

UNNAMED, SURPLUS = "prediction", "surplus_cells"
"""In a table with no header: the names of the second column, and of all that follow it."""
PICK_NAMES = (UNNAMED, "predicted", "predicted_label", "predicted_answer", "answer", "label", "answerkey")

_HEADER_SEARCH_ROWS = 10
_Cells = Sequence[tuple[int, list[str]]]


def keyed_rows(path: StrPath, encoding: str | None = None) -> Iterator[tuple[Source, Fields]]:
    """There is at least one row."""
    file, is_empty = display_name(path), True
    for line, item in _items(path, encoding):
        if not isinstance(item, dict):
            raise InputError("expected a JSON object, {...}.", file, line)
        yield Source(file, line), named_fields(item)
        is_empty = False
    if is_empty:
        raise InputError("holds no predictions.", file)


def _items(path: StrPath, encoding: str | None) -> Iterator[tuple[int, object]]:
    file, suffix = display_name(path), format_suffix(path)
    if suffix == ".parquet":
        return parquet_rows(path)
    if suffix in (".xlsx", ".xlsm"):
        sheets = {name: rows for name, rows in read_sheets(path).items() if rows}
        if len(sheets) > 1:
            raise InputError(f"several sheets hold rows: {', '.join(sheets)}. Hide all but one.", file)
        return _table(next(iter(sheets.values()), []), file)
    text = read_text(path)
    opening = text.lstrip()[:1]
    if opening in ("{", "[") and suffix not in (".csv", ".tsv"):
        return (json_array if opening == "[" else json_lines)(text, file)
    return _table(list(table_cells(text, file, _delimiter(text, file))), file)


def _delimiter(text: str, file: str) -> str:
    """The one that gives a header; else the first to split the most rows. A tie's semicolon comes last."""

    def merit(delimiter: str) -> tuple[bool, int]:
        rows: list[list[str]] = []
        with suppress(InputError):  # under a wrong delimiter, quotes need not make sense
            rows += (cells for _, cells in islice(table_cells(text, file, delimiter), _HEADER_SEARCH_ROWS))
        return any(map(_is_header, rows)), sum(len(cells) > 1 for cells in rows)

    return max("\t,|;", key=merit)


def _is_header(cells: Sequence[str]) -> bool:
    names = list(map(field_name, cells))
    return has(names, "id") and (has(names, "key") or any(name in names for name in PICK_NAMES))


def _table(rows: _Cells, file: str) -> Iterator[tuple[int, object]]:
    for place, (line, cells) in enumerate(rows[:_HEADER_SEARCH_ROWS]):
        if _is_header(cells):
            names = [name for name in map(field_name, cells) if name]
            if repeated := [name for name in names if names.count(name) > 1]:
                raise InputError(f"two columns are called {repeated[0]!r}. Rename one.", file, line)
            return _named(rows[place + 1 :], cells, file)
    return _unnamed(rows, file)


def _named(rows: _Cells, header: list[str], file: str) -> Iterator[tuple[int, object]]:
    for line, cells in rows:
        if "".join(cells[len(header) :]).strip() or "".join(header[len(cells) :]).strip():
            cause = f"expected {len(header)} columns but found {len(cells)}."
            raise InputError(f"{cause} Look for a missing or stray separator.", file, line)
        if cells != header:  # joined files repeat their header
            named = zip(header, map(original_text, cells), strict=False)
            yield line, {name: cell for name, cell in named if name.strip()}


def _unnamed(rows: _Cells, file: str) -> Iterator[tuple[int, object]]:
    for line, cells in rows:
        if len(cells) < 2:
            raise InputError("expected an id and a prediction, as in test_1,E or q1,A.", file, line)
        yield line, {"id": cells[0], UNNAMED: cells[1], SURPLUS: "".join(cells[2:]).strip()}
