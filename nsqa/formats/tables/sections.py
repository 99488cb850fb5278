"""Rows that head a part of a table, such as "Section 1: Physics", and are none of its data."""

import re
from collections.abc import Iterator

from nsqa.errors import InputError
from nsqa.formats.tables.cells import WideCell
from nsqa.formats.tables.delimited import Cells, filled
from nsqa.formats.tables.grid import Grid
from nsqa.formats.text import Text

_PARTS = "section|part|chapter|unit|round|topic|week|lesson|module"
_NUMBERED = re.compile(rf"(?i:{_PARTS}) (?:[\d.]*\d|[A-Z]|[IVX]+)(?:$| ?[-–—:.)] )")
_TITLE = re.compile(r"[A-Z][A-Za-z'-]+(?: (?:and |& |of |the )*[A-Z][A-Za-z'-]+){0,3}:?")
_ASKS_OR_STATES = re.compile(
    r"(?i)\?|__|[.!…][\"'”)]?$|^(?:wh(?:at|ich|o|y|en|ere)|how|name|define|explain|describe|list|give|state)\b"
)
_DOUBT = "is taken for a section's heading, and passed over. If it is data, end it with ? or a full stop."


def without_sections(grid: Grid, text: Text) -> Iterator[Cells | InputError]:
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
