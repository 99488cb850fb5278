"""The cells of an Excel workbook, as text."""

import io
import re
import warnings
from datetime import date, time, timedelta
from typing import Any

from nsqa.errors import InputError, first_line
from nsqa.formats.text import StrPath, open_bytes

Sheet = list[tuple[int, list[str]]]
"""The rows that are not empty, each with its number."""

_RETURN = re.compile(r"_x000[Dd]_\n?")  # how Excel stores a pasted Windows line end; openpyxl leaves it in


class DateCell(str):
    """Excel turns "1/2" and "3-4" into dates, and what was typed is lost."""


def read_sheets(path: StrPath) -> dict[str, Sheet]:
    """The visible sheets, by name. A formula gives the value that was saved with it."""
    from openpyxl import load_workbook

    with open_bytes(path) as stream:
        content = io.BytesIO(stream.read())
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and drop-down lists
            book = load_workbook(content, read_only=True, data_only=True)
            return {sheet.title: _rows(sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"}
    except Exception as error:  # openpyxl passes on its zip and XML libraries' errors as they are
        raise InputError(
            f"cannot be read as a workbook ({first_line(error)}). Save it again, with no password.", path
        ) from error


def _rows(sheet: Any) -> Sheet:
    sheet.reset_dimensions()  # some programs state a wrong size, which would cut rows off
    rows = ((number, list(map(_text, cells))) for number, cells in enumerate(sheet.iter_rows(), 1))
    filled = [(number, cells) for number, cells in rows if "".join(cells).strip()]
    width = max((len(cells) for _, cells in filled), default=0)
    return [(number, cells + [""] * (width - len(cells))) for number, cells in filled]


def _text(cell: Any) -> str:
    value = cell.value
    if isinstance(value, date | time | timedelta):
        return DateCell(value)
    if type(value) in (int, float):
        return f"{value * 100:.15g}%" if cell.number_format.endswith("%") else f"{value:.15g}"
    return "" if value is None else _RETURN.sub("\n", str(value))
