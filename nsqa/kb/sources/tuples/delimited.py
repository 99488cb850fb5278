"""Tables that people type or export: any common delimiter or a workbook, comments, and a header or none."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import islice

from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.formats.datasets.fields import checked_text
from nsqa.formats.tables import delimited as splitting
from nsqa.formats.tables.delimited import DELIMITERS, Cells, split_rows
from nsqa.formats.tables.headers import OPENING_ROWS, usual_width
from nsqa.formats.tables.rows import TableFormat, binary_kind
from nsqa.formats.tables.workbooks import LostCell, only_sheet, padded, sheets_of
from nsqa.formats.text import Line, Text
from nsqa.kb.sources.english import load_data, tidy
from nsqa.kb.sources.interface import MAX_FACT_CHARACTERS, Row, SourceFile
from nsqa.records import Source

COLUMNS: dict[str, dict[str, list[str]]] = load_data("columns")

TableRow = Cells | InputError

# "#1 cause of death" is a subject. `sep=;` is a note for Excel.
_COMMENT = re.compile(r'[ ]*#(?!\d).*|"#(?!\d)[^"]*"[,;\t]*|sep=.')
_SAMPLE_ROWS = 50


class Uncommented(Text):
    """A text with its comment lines left blank. `hashed` has those read so far that could be rows."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.content, text.reading)
        self.hashed: dict[int, str] = {}

    def lines(self) -> Iterator[Line]:
        for number, line in super().lines():
            is_comment = _COMMENT.fullmatch(line)
            if is_comment and not line.startswith("# "):
                self.hashed[number] = line
            yield number, "" if is_comment else line


def table_rows(
    text: Text, delimiters: str, width: int, is_header: Callable[[Sequence[str]], object]
) -> Iterator[TableRow]:
    """The rows of a workbook's one sheet that has a header, or of text that should have `width` columns."""
    rows: Iterable[TableRow]
    if binary_kind(text) == TableFormat.WORKBOOK:
        rows = _sheet(text, is_header)
    else:
        headed = (mark for mark in DELIMITERS if any(is_header(row) for _, row in _sample(text, mark)))
        delimiter = best_delimiter(text, delimiters + "".join(headed), width)
        usual = usual_width(_sample(text, delimiter), padded=False)
        rows = split_rows(text, delimiter, width=usual, one_line=usual < 2)
    return (row if isinstance(row, InputError) else (row[0], list(map(_tidy, row[1]))) for row in rows)


def _sheet(text: Text, is_header: Callable[[Sequence[str]], object]) -> Iterator[Cells]:
    sheets = sheets_of(text.content)
    headed = [name for name, rows in sheets.items() if any(is_header(row) for _, row in rows[:OPENING_ROWS])]
    rows = sheets[only_sheet(headed or list(sheets), sheets, text)] if sheets else []
    return (row for row in padded(rows) if not row[1][0].startswith("# "))


def _tidy(cell: str) -> str:
    return cell if isinstance(cell, LostCell) else tidy(cell)


def tab_cells(line: str) -> list[str]:
    cells = [tidy(cell) for cell in splitting.tab_cells(line)]
    return cells if any(cells) else []


def best_delimiter(text: Text, delimiters: str, width: int) -> str:
    """The delimiter that fills `width` cells in most of the first rows; the first one in a tie."""
    return max(delimiters, key=lambda mark: sum(len(cells) >= width for _, cells in _sample(text, mark)))


def _sample(text: Text, delimiter: str) -> list[Cells]:
    """Under the wrong delimiter, quotes need not make sense."""
    rows = islice(split_rows(text, delimiter), _SAMPLE_ROWS)
    return [row for row in rows if not isinstance(row, InputError)]


def check_cells(cells: Mapping[str, str], file: SourceFile, line: int) -> None:
    source = Source(display_name(file.path), line)
    for name, cell in cells.items():
        if cell:
            checked_text(cell, f"the {name}", MAX_FACT_CHARACTERS, source)


def or_fault(make: Callable[[], list[Row]]) -> list[Row]:
    """What one row of a table gives, or else its error."""
    try:
        return make()
    except InputError as fault:
        return [fault]


def named_columns(cells: Sequence[str], names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The place of each column that a header names. Of two spellings, the one listed first wins."""
    spelled = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    return {
        column: spelled.index(spelling)
        for column, spellings in names.items()
        for spelling in reversed(spellings)
        if spelling in spelled
    }


def filled_width(cells: Sequence[str]) -> int:
    """Spreadsheets pad rows with empty cells."""
    return max((at + 1 for at, cell in enumerate(cells) if cell), default=0)
