"""What a workbook's XML says and openpyxl's streaming reader does not pass on."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from openpyxl.cell.rich_text import CellRichText
from openpyxl.packaging.relationship import get_dependents, get_rels_path
from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.xml.constants import REL_NS
from openpyxl.xml.functions import fromstring, iterparse

from nsqa.formats.limits import MAX_SHEET_ROWS
from nsqa.formats.tables.cells import FormulaCell

_WORTH_A_PASS = re.compile(rb"mergeCell|vertAlign|strike|hidden=|[<:]f[ >]")


class SheetNotes(NamedTuple):
    """By row and column, which count from 1."""

    merged: dict[tuple[int, int], tuple[int, int]]
    """Where a merged cell starts, and where it ends."""
    values: dict[tuple[int, int], object]
    """Rich text, and formulas that were never calculated."""
    hidden_rows: set[int]
    hidden_columns: list[range]

    def note_hidden(self, tag: str, element: Any) -> None:
        if tag == "autoFilter" and element.get("ref"):  # it comes after the rows
            _, top, _, bottom = range_boundaries(element.get("ref"))
            self.hidden_rows.difference_update(range(top or 1, min(bottom or 0, MAX_SHEET_ROWS) + 1))
        elif element.get("hidden") in ("1", "true"):
            if tag == "row" and element.get("outlineLevel", "0") == "0":
                self.hidden_rows.add(int(element.get("r", 0)))
            elif tag == "col":
                self.hidden_columns.append(range(int(element.get("min")), int(element.get("max")) + 1))


def sheet_notes(reader: Any, title: str) -> SheetNotes:
    """`reader` is openpyxl's ExcelReader."""
    notes = SheetNotes({}, {}, set(), [])
    part = next(link.target for sheet, link in reader.parser.find_sheets() if sheet.name == title)
    if not _WORTH_A_PASS.search(reader.archive.read(part)):
        return notes
    # A script saves a formula with no value or, as XlsxWriter does, with 0 and a demand to calculate it.
    demand = fromstring(reader.archive.read(reader.parser.workbook_part_name)).find("{*}calcPr")
    unworked = ("", "0") if demand is not None and demand.get("fullCalcOnLoad") in ("1", "true") else ("",)
    formula_ends: dict[int, int] = {}  # by column: an array formula stands only in its first cell
    for _, element in iterparse(reader.archive.open(part)):
        tag = element.tag.rpartition("}")[2]
        notes.note_hidden(tag, element)
        if tag == "mergeCell":
            left, top, right, bottom = range_boundaries(element.get("ref"))
            if top and left:
                notes.merged[top, left] = bottom, right
        elif tag == "c" and (name := element.get("r")):
            row, column = coordinate_to_tuple(name)
            if (formula := element.find("{*}f")) is not None:
                left, _, right, bottom = range_boundaries(
                    formula.get("ref") if formula.get("t") == "array" else name
                )
                formula_ends |= dict.fromkeys(range(left, right + 1), bottom)
            if element.find("{*}is//{*}rPr") is not None:
                notes.values[row, column] = CellRichText.from_tree(element.find("{*}is"))
            is_formula = row <= formula_ends.get(column, 0) and element.get("t") != "str"
            if is_formula and element.findtext("{*}v", "") in unworked and element.find("{*}is") is None:
                notes.values[row, column] = FormulaCell(name)
        elif tag == "row":
            element.clear()
    for element in _table_filters(reader, part) if notes.hidden_rows else ():
        notes.note_hidden("autoFilter", element)
    return notes


def _table_filters(reader: Any, part: str) -> Iterator[Any]:
    """Each table in a sheet has a filter of its own."""
    if (links := get_rels_path(part)) in reader.valid_files:
        for link in get_dependents(reader.archive, links).find(f"{REL_NS}/table"):
            yield from fromstring(reader.archive.read(link.target)).findall("{*}autoFilter")
