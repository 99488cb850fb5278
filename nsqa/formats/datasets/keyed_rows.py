"""Rows that give an id a label or an answer. Unlike a dataset's, such a table often has no header."""

from collections.abc import Collection, Iterator

from nsqa.errors import InputError
from nsqa.formats.bad_rows import unfailing
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.fields import Fields
from nsqa.formats.names import has
from nsqa.formats.predictions.writers import original_text
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.grid import read_grid
from nsqa.formats.tables.headers import Layout
from nsqa.formats.tables.kinds import TableFormat, kind_of
from nsqa.formats.tables.rows import named_rows, read_rows
from nsqa.formats.text import open_text
from nsqa.records import Source

UNNAMED, SURPLUS = "prediction", "surplus_cells"
"""In a table with no header: the names of the second column, and of all that follow it."""
PICK_NAMES = (UNNAMED, "predicted", "predicted_label", "predicted_answer", "answer", "label", "answerkey")

KeyedRow = tuple[Source, Fields]


def _is_header(names: Collection[str]) -> bool:
    return has(names, "id") and (has(names, "key") or any(name in names for name in PICK_NAMES))


_CURE = "expected an id and a prediction, as in test_1,E or q1,A."
_LAYOUT = Layout(_is_header, [("id", UNNAMED)], _CURE, delimiters="\t,|;")  # a semicolon may be a tie's


def keyed_rows(
    path: StrPath, reading: ReadOptions | None = None, *, quiet: bool = False
) -> Iterator[KeyedRow]:
    with open_text(path, reading) as text:
        text.quiet = quiet
        if kind_of(text) in (TableFormat.JSON, TableFormat.PARQUET):
            for line, fields, _ in unfailing(read_rows(text, Columns(), _LAYOUT)):
                yield Source(text.name, line), fields
        elif (grid := read_grid(text, Columns(), _LAYOUT)).header.line:
            for line, fields, _ in unfailing(named_rows(grid, Columns())):
                yield Source(text.name, line), {name: original_text(cell) for name, cell in fields.items()}
        else:
            for line, (name, *picks) in unfailing(grid.rows):
                if not picks:
                    raise InputError(_CURE, text.name, line)
                yield (
                    Source(text.name, line),
                    {"id": name, UNNAMED: picks[0], SURPLUS: "".join(picks[1:]).strip()},
                )
