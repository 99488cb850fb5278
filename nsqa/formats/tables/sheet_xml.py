"""What a sheet's XML says and openpyxl's streaming reader does not pass on."""

import re
from typing import IO, NamedTuple

from openpyxl.utils import coordinate_to_tuple, range_boundaries
from openpyxl.xml.functions import iterparse

_WORTH_A_PASS = re.compile(rb"mergeCell|[<:]f[ >]")


class SheetNotes(NamedTuple):
    """Rows and columns count from 1."""

    merged: dict[tuple[int, int], int]
    """The row and column at which a merged cell starts, with its last row."""
    unworked: set[tuple[int, int]]
    """Formulas that were saved with no value, as a script saves them."""


def sheet_notes(xml: IO[bytes]) -> SheetNotes:
    notes = SheetNotes({}, set())
    if not _WORTH_A_PASS.search(xml.read()):
        return notes
    xml.seek(0)
    for _, element in iterparse(xml):
        tag = element.tag.rpartition("}")[2]
        if tag == "mergeCell":
            column, first, _, last = range_boundaries(element.get("ref"))
            if first and column and last:
                notes.merged[first, column] = last
        elif tag == "c" and element.find("{*}f") is not None:
            if not element.findtext("{*}v") and element.get("t") != "str" and element.get("r"):
                notes.unworked.add(coordinate_to_tuple(element.get("r")))
        elif tag == "row":
            element.clear()
    return notes
