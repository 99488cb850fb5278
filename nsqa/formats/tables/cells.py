"""A workbook's cell as the text that Excel shows. A text's class says what the text alone does not."""

import re
import unicodedata
from datetime import date, time, timedelta
from typing import Any

from xlfmt import format_value

_RETURN = re.compile(r"_x000[Dd]_\n?")  # how Excel stores a pasted Windows line end; openpyxl leaves it in
_ERROR = re.compile(r"#(?:N/A|NAME\?|(?:DIV/0|NULL|NUM|REF|VALUE|SPILL|CALC)!)")
_SCRIPTS = {
    "superscript": ("^", str.maketrans("0123456789+-−=()n", "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁻⁼⁽⁾ⁿ")),
    "subscript": ("_", str.maketrans("0123456789+-−=()n", "₀₁₂₃₄₅₆₇₈₉₊₋₋₌₍₎ₙ")),
}


class WideCell(str):
    """Merged over several `columns`."""

    columns: slice


class RoundedCell(str):
    """Its format hides some of its `number`'s digits."""

    number: str


class LostCell(str):
    """A cell that no longer holds what was typed."""

    fault: str


class _DateCell(LostCell):
    """Excel turns "1/2" and "3-4" into dates."""

    fault = "is a date, {}. Format the cell as text, and type it again."


class _ErrorCell(LostCell):
    fault = "is a formula's error, {}. Mend the formula."


class FormulaCell(LostCell):
    fault = "is a formula with no saved value, in {}. Recalculate the workbook in a spreadsheet, and save it."


def exported(text: str) -> str:
    """A cell of a sheet that was saved as text, where only its spelling shows a formula's error."""
    return _ErrorCell(text) if _ERROR.fullmatch(text) else text


def cell_text(cell: Any, value: object) -> str:
    if value is None or isinstance(value, LostCell):
        return value or ""
    if isinstance(value, date | time | timedelta):
        return _DateCell(_date(value, cell.number_format))
    if cell.data_type == "e":
        return _ErrorCell(value)
    if isinstance(value, int | float) and not isinstance(value, bool):
        return _number(value, cell.number_format)
    text = "".join(map(_run, value)) if isinstance(value, list) else str(value)  # rich text is a list
    return unicodedata.normalize("NFC", _RETURN.sub("\n", text))


def unstruck(cell: Any, value: object) -> object:
    """The value without what is struck out. A run of rich text may have a font of its own."""
    if isinstance(value, list):
        return [run for run in value if not (getattr(run, "font", None) or cell.font).strike]
    return None if value is None or (cell.font and cell.font.strike) else value


def _date(value: date | time | timedelta, style: str) -> str:
    """As it is shown if the month is a word. In digits, only the order of ISO 8601 leaves no doubt."""
    if isinstance(value, date) and "mmm" in style.lower():
        return " ".join(format_value(value, style).split())
    return re.sub(r" 00:00:00$|(?<=:\d\d):00$", "", str(value))


def _run(run: Any) -> str:
    return scripted(str(run), None if isinstance(run, str) else run.font and run.font.vertAlign)


def scripted(text: str, place: str | None) -> str:
    """A "superscript" or "subscript" must not join its neighbour, as 10⁸ would in 108. "2nd" may."""
    if place not in _SCRIPTS or (core := text.strip()) in ("", "st", "nd", "rd", "th", "®", "™", "°"):
        return text
    sign, script = _SCRIPTS[place]
    is_spelled = all(ord(letter) in script for letter in core)
    return text.replace(core, core.translate(script) if is_spelled else f"{sign}({core})")


def _number(value: float, style: str) -> str:
    plain = f"{value:.15g}"
    if style in ("General", "@") or abs(value) >= 1e21:  # what these show depends on the column's width
        return plain
    shown, unsigned = (" ".join(format_value(number, style).split()) for number in (value, abs(value)))
    if value < 0:  # a minus in place of brackets or a colour, which a reader of the text would miss
        bare = re.sub(r"\(([^()]*\d[^()]*)\)", r"\1", shown)
        shown = f"-{bare}" if (bare != shown and "-" not in shown) or shown == unsigned else shown
    digits = re.sub(r"\D", "", shown)
    if not digits:  # a word such as "Yes" may stand for a number, but a dash or a blank would lose it
        return shown if re.search(r"\w", shown) and "0" not in style else plain
    if re.sub(r"\D|e.*", "", plain).strip("0") in digits or "?/" in style:
        return shown
    rounded = RoundedCell(shown)
    rounded.number = plain
    return rounded
