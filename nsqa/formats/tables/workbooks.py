"""The cells of an Excel workbook, as text."""

import warnings
from collections.abc import Iterator, Mapping
from typing import Any
from zipfile import BadZipFile, ZipFile

from nsqa.errors import InputError, first_line
from nsqa.formats.content import Content
from nsqa.formats.limits import MAX_CELLS, MAX_COLUMNS, MAX_SHEET_ROWS, check_held, check_unpacked
from nsqa.formats.names import listed, shown
from nsqa.formats.tables.cells import RoundedCell, WideCell, cell_text, unstruck
from nsqa.formats.tables.delimited import Cells, trimmed
from nsqa.formats.text import Text

Sheet = list[Cells]
"""The rows that are not empty, without the empty cells at their ends."""


def check_package(content: Content, cure: str) -> None:
    """An Office file is a zip archive of XML, which its library unpacks into memory."""
    try:
        parts = ZipFile(content.open()).infolist()
    except (BadZipFile, OSError, ValueError, NotImplementedError):
        return  # the format's own library says what is wrong
    if not any(part.filename == "[Content_Types].xml" for part in parts):
        raise InputError(
            f"is a zip archive, of {listed(part.filename for part in parts)}. Unpack it.", content.name
        )
    check_unpacked(sum(part.file_size for part in parts), content.size, content.name, cure)
    markup = sum(part.file_size for part in parts if "/media/" not in part.filename)
    check_held(markup, content.name, f"Split it, or {cure}.")


def sheets_of(content: Content, *, comments: bool, as_seen: bool = False) -> dict[str, Sheet]:
    """The visible sheets that hold anything, by name. A formula gives the value that was saved with it.

    `as_seen` leaves out hidden columns, what is struck out, and the cells of hidden rows. A row that a filter
    or a folded group keeps from view is not hidden.
    """
    from openpyxl.reader.excel import ExcelReader

    check_package(content, "save it as CSV")
    sheets, room = {}, MAX_CELLS
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
            reader = ExcelReader(content.open(), read_only=True, data_only=True, rich_text=True)
            reader.read()
            for sheet in reader.wb.worksheets:
                if sheet.sheet_state == "visible":
                    rows, room = _rows(reader, sheet, room, content.name, as_seen)
                    sheets[sheet.title] = [
                        row for row in rows if not (comments and row[1][0].startswith("# "))
                    ]
    except InputError:
        raise
    except Exception as error:  # openpyxl passes on its zip and XML libraries' errors as they are
        raise InputError(
            f"cannot be read as a workbook ({shown(first_line(error))}). Save it again, with no password.",
            content.name,
        ) from error
    return {name: rows for name, rows in sheets.items() if rows}


def padded(sheet: Sheet) -> Iterator[Cells]:
    """Its rows, all as wide as the widest."""
    width = max((len(cells) for _, cells in sheet), default=0)
    return ((line, cells + [""] * (width - len(cells))) for line, cells in sheet)


def only_sheet(names: list[str], sheets: Mapping[str, Sheet], text: Text) -> str:
    """`names` are those of the `sheets` that could be read."""
    if len(names) > 1:
        raise InputError(f"several sheets hold rows: {listed(names)}. Hide all but one.", text.name)
    if others := [name for name in sheets if name != names[0]]:
        text.doubt(0, f"only the sheet {names[0]!r} is read. These have no known header: {listed(others)}.")
    rounded = [
        (line, cell) for line, cells in sheets[names[0]] for cell in cells if isinstance(cell, RoundedCell)
    ]
    for line, cell in rounded[:1]:
        text.doubt(
            line,
            f"{cell.number} is read as its format shows it, {cell!r:.60}. Cells that hide digits: "
            f"{len(rounded):,}. To keep the digits, show them in the sheet.",
            "digits",
        )
    return names[0]


def _rows(reader: Any, sheet: Any, room: int, file: str, as_seen: bool) -> tuple[Sheet, int]:
    """`room` is the number of cells that may still come."""
    from nsqa.formats.tables.sheet_xml import sheet_notes

    merged, values, hidden_rows, hidden_columns = sheet_notes(reader, sheet.title)
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    rows = []
    spanning: dict[int, tuple[int, str]] = {}  # by column: the last row of a merged cell, and its text
    for number, cells in enumerate(sheet.iter_rows(), 1):
        room -= max(len(cells), max(spanning, default=0))
        if room < 0 or number > MAX_SHEET_ROWS:
            raise InputError(
                f"has over {MAX_CELLS:,} cells or {MAX_SHEET_ROWS:,} rows, which is the limit. "
                "Save it as CSV.",
                file,
            )
        held = [values.get((number, at), cell.value) for at, cell in enumerate(cells, 1)]
        texts = list(map(cell_text, cells, map(unstruck, cells, held) if as_seen else held))
        spanning = {at: span for at, span in spanning.items() if span[0] >= number}
        starting = {
            at: merged[number, at] for at, one in enumerate(texts, 1) if one and (number, at) in merged
        }
        for at, (_, right) in starting.items():
            if right > at and type(texts[at - 1]) is str:
                texts[at - 1] = wide = WideCell(texts[at - 1])
                wide.columns = slice(at - 1, right)
        if filled := trimmed(texts):
            filled += [""] * (max(spanning, default=0) - len(filled))
            rows.append(
                (number, [spanning[at][1] if at in spanning else one for at, one in enumerate(filled, 1)])
            )
        spanning |= {at: (bottom, texts[at - 1]) for at, (bottom, _) in starting.items()}
    return _seen(rows, hidden_rows, hidden_columns) if as_seen else rows, room


def _seen(rows: Sheet, hidden_rows: set[int], hidden_columns: list[range]) -> Sheet:
    """Here a merged cell's text stands in every column that it spans."""
    hidden = {at - 1 for columns in hidden_columns for at in columns[:MAX_COLUMNS]}
    seen = []
    for number, cells in rows:
        for wide in [cell for cell in cells if isinstance(cell, WideCell)]:
            cells += [""] * (wide.columns.stop - len(cells))
            cells[wide.columns] = [wide] * len(cells[wide.columns])
        if shown_cells := trimmed([cell for at, cell in enumerate(cells) if at not in hidden]):
            seen.append((number, [] if number in hidden_rows else shown_cells))
    return seen
