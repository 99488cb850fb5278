"""Tables that people type or export: comment lines, any common delimiter, and a header or none."""

import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice

from nsqa.errors import InputError
from nsqa.formats.rows import table_cells
from nsqa.kb.importers.english import load_data, tidy

COLUMNS: dict[str, dict[str, list[str]]] = load_data("columns")

Cells = tuple[int, list[str]]
"""A row's line number, and its cells."""

# "#1 cause of death" is a subject. `sep=;` is a note for Excel.
_COMMENT = re.compile(r'^(?:[ ]*#(?!\d).*|"#(?!\d)[^"\n]*"[,;\t]*|sep=.)$', re.MULTILINE)
_SAMPLE_ROWS = 50


def split_comments(text: str) -> tuple[str, list[str]]:
    """The text with its comment lines left blank, and those lines."""
    return _COMMENT.sub("", text), _COMMENT.findall(text)


def table_rows(text: str, file: str, delimiter: str) -> Iterator[Cells]:
    return ((line, [tidy(cell) for cell in cells]) for line, cells in table_cells(text, file, delimiter))


def tab_cells(line: str) -> list[str]:
    return next((cells for _, cells in table_rows(line, "", "\t")), [])


def best_delimiter(text: str, delimiters: str, width: int) -> str:
    """The delimiter that fills `width` cells in most of the first rows; the first one in a tie."""

    def full_rows(delimiter: str) -> int:
        count = 0
        try:
            for _, cells in islice(table_rows(text, "", delimiter), _SAMPLE_ROWS):
                count += len(cells) >= width
        except InputError:  # under the wrong delimiter, quotes need not make sense
            pass
        return count

    return max(delimiters, key=full_rows)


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
