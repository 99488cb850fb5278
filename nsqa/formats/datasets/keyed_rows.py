"""Rows that give an id a label or an answer. Unlike a dataset's, such a table often has no header."""

from collections.abc import Collection, Iterable, Iterator
from itertools import islice

from nsqa.errors import InputError
from nsqa.formats.bad_rows import unfailing
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.fields import Fields
from nsqa.formats.names import has
from nsqa.formats.predictions.writers import original_text
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import Cells, split_rows
from nsqa.formats.tables.headers import OPENING_ROWS, Layout, find_header
from nsqa.formats.tables.rows import TableFormat, kind_of, read_rows
from nsqa.formats.tables.workbooks import only_sheet, sheets_of
from nsqa.formats.text import Text, open_text
from nsqa.records import Source

UNNAMED, SURPLUS = "prediction", "surplus_cells"
"""In a table with no header: the names of the second column, and of all that follow it."""
PICK_NAMES = (UNNAMED, "predicted", "predicted_label", "predicted_answer", "answer", "label", "answerkey")

_DELIMITERS = "\t,|;"  # a semicolon may be a tie's, so it comes last

KeyedRow = tuple[Source, Fields]


def _is_header(names: Collection[str]) -> bool:
    return has(names, "id") and (has(names, "key") or any(name in names for name in PICK_NAMES))


_LAYOUT = Layout(_is_header, (), "Start the file with a header that names the columns id and prediction.")


def keyed_rows(
    path: StrPath, reading: ReadOptions | None = None, *, quiet: bool = False
) -> Iterator[KeyedRow]:
    with open_text(path, reading) as text:
        text.quiet = quiet
        kind = kind_of(text)
        if (table := _without_header(text, kind)) is not None:
            yield from _unnamed(table, text.name)
            return
        for line, fields, _ in unfailing(read_rows(text, Columns(), _LAYOUT)):
            if kind in (TableFormat.DELIMITED, TableFormat.WORKBOOK):
                fields = {name: original_text(cell) for name, cell in fields.items()}
            yield Source(text.name, line), fields


def _without_header(text: Text, kind: TableFormat) -> Iterable[Cells] | None:
    """The cells of a table that has none."""
    if kind == TableFormat.WORKBOOK:
        sheets = sheets_of(text.content)
        openings = {name: list(rows[:OPENING_ROWS]) for name, rows in sheets.items()}
        if sheets and not find_header(openings, Columns(), _LAYOUT):
            return sheets[only_sheet(list(sheets), sheets, text)]
    if kind == TableFormat.DELIMITED:
        openings = {
            way: [
                row for row in islice(split_rows(text, way), OPENING_ROWS) if not isinstance(row, InputError)
            ]
            for way in _DELIMITERS
        }
        if not find_header(openings, Columns(), _LAYOUT):
            way = max(openings, key=lambda way: sum(len(cells) > 1 for _, cells in openings[way]))
            return unfailing(split_rows(text, way))
    return None


def _unnamed(rows: Iterable[Cells], file: str) -> Iterator[KeyedRow]:
    for line, cells in rows:
        if len(cells) < 2:
            raise InputError("expected an id and a prediction, as in test_1,E or q1,A.", file, line)
        yield Source(file, line), {"id": cells[0], UNNAMED: cells[1], SURPLUS: "".join(cells[2:]).strip()}
