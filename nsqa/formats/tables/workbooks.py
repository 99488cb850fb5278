"""The cells of an Excel workbook, as text."""

import re
import unicodedata
import warnings
from collections.abc import Iterable, Iterator
from datetime import date, time, timedelta
from typing import Any
from zipfile import BadZipFile, ZipFile

from nsqa.errors import InputError, first_line
from nsqa.formats.content import Content
from nsqa.formats.limits import MAX_CELLS, MAX_SHEET_ROWS, check_held, check_unpacked
from nsqa.formats.names import listed, shown
from nsqa.formats.tables.delimited import Cells, trimmed
from nsqa.formats.text import Text

Sheet = list[Cells]
"""The rows that are not empty, without the empty cells at their ends."""

_RETURN = re.compile(r"_x000[Dd]_\n?")  # how Excel stores a pasted Windows line end; openpyxl leaves it in
# The words of a number's format: "cm" in quotes, [$€-407], a bare currency sign; last, its digits.
_SIGNS = re.compile(r'"([^"]*)"|\[\$([^\]-]*)[^\]]*\]|\[[^\]]*\]|[_*].|([$£€¥ ])|([#0?][#0?.,]*)')


class LostCell(str):
    """A cell that no longer holds what was typed."""

    fault: str


class _DateCell(LostCell):
    """Excel turns "1/2" and "3-4" into dates."""

    fault = "is a date, {}. Format the cell as text, and type it again."


class _ErrorCell(LostCell):
    fault = "is a formula's error, {}. Mend the formula."


class _FormulaCell(LostCell):
    fault = "is a formula with no saved value. Open the workbook in a spreadsheet program, and save it."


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


def sheets_of(content: Content) -> dict[str, Sheet]:
    """The visible sheets that hold anything, by name. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    check_package(content, "save it as CSV")
    sheets, room = {}, MAX_CELLS
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
            for sheet in load_workbook(content.open(), read_only=True, data_only=True).worksheets:
                if sheet.sheet_state == "visible":
                    sheets[sheet.title], room = _rows(sheet, room, content.name)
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


def only_sheet(names: list[str], sheets: Iterable[str], text: Text) -> str:
    """`names` are those of the `sheets` that could be read."""
    if len(names) > 1:
        raise InputError(f"several sheets hold rows: {listed(names)}. Hide all but one.", text.name)
    if others := [name for name in sheets if name != names[0]]:
        text.doubt(0, f"only the sheet {names[0]!r} is read. These have no known header: {listed(others)}.")
    return names[0]


def _rows(sheet: Any, room: int, file: str) -> tuple[Sheet, int]:
    """`room` is the number of cells that may still come."""
    from nsqa.formats.tables.sheet_xml import sheet_notes

    with sheet._get_source() as xml:
        merged, unworked = sheet_notes(xml)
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
        texts = [
            _FormulaCell("=") if (number, at) in unworked else "" if cell.value is None else _text(cell)
            for at, cell in enumerate(cells, 1)
        ]
        spanning = {at: span for at, span in spanning.items() if span[0] >= number}
        if filled := trimmed(texts):
            filled += [""] * (max(spanning, default=0) - len(filled))
            rows.append(
                (number, [spanning[at][1] if at in spanning else one for at, one in enumerate(filled, 1)])
            )
        if merged:
            spanning |= {
                at: (merged[number, at], one)
                for at, one in enumerate(texts, 1)
                if one and (number, at) in merged
            }
    return rows, room


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return _DateCell(value)
    if cell.data_type == "e":
        return _ErrorCell(value)
    if type(value) in (int, float):
        return _number(value, cell.number_format.partition(";")[0])
    return unicodedata.normalize("NFC", _RETURN.sub("\n", str(value)))


def _number(value: float, style: str) -> str:
    """Excel moves a typed "$" or "%" into the cell's format."""
    if style.endswith("%"):
        return f"{value * 100:.15g}%"
    parts = [part for part in _SIGNS.findall(style) if any(part)]
    if sum(bool(part[3]) for part in parts) != 1:
        return f"{value:.15g}"
    return "".join(f"{value:.15g}" if part[3] else "".join(part) for part in parts).strip()
