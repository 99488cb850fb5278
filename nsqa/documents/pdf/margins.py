"""Running headers, footers and page numbers."""

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

from nsqa.documents.blocks import Paragraph
from nsqa.documents.pdf.pieces import Piece, Sheet, common_size, rows_of

_MARGIN = 0.1  # of the page's height
_WIDE_MARGIN = 0.18  # as LaTeX leaves it
_APART = 1.9  # ems between baselines
_MOST_ROWS = 3
_PAGE_LABEL = re.compile(r"(?i)page \d+(?: ?(?:of|/) ?\d+)?")
_NUMBER_ALONE = re.compile(r"(?i)[-–—\s]*(?:page |\w{1,2}-)?(\d{1,5})(?: ?(?:of|/) ?\d+)?[-–—\s]*")
_ROMAN = re.compile(r"x{0,3}(?:ix|iv|v?i{0,3})")
_NUMBER_IN_TEXT = re.compile(
    r"(?i)(?<=page )\d{1,5}|^\d{1,5}(?= [|·•–—-] )|(?<= [|·•–—-] )\d{1,5}(?=(?: ?(?:of|/) ?\d+)?$)"
)
_STATES_SOMETHING = re.compile(r"(?i)(?!chapter|section|part|appendix).*(?:[\d:]|\.$)")

_Key = tuple[str, int | None]
"""A text, and by how much a number in it runs ahead of the page."""


def take_margins(sheets: list[Sheet]) -> list[Paragraph]:
    """Remove what repeats at the top or foot of pages. A date or a sentence is given back, once."""
    body = common_size(piece for sheet in sheets for piece in sheet.pieces)
    ends = [
        (sheet, list(_outer_rows(sheet, rows, body))) for sheet in sheets for rows in _from_each_end(sheet)
    ]
    places: dict[_Key, dict[int, float]] = defaultdict(dict)
    for sheet, rows in ends:
        for row, stands_apart in rows:
            for piece in row:
                for key in _keys(piece.text, sheet.number, stands_apart):
                    places[key][sheet.number] = piece.bottom - sheet.frame.top
    kept: dict[str, Paragraph] = {}
    for sheet, rows in ends:
        for row, stands_apart in rows:
            found = [_repeats(piece, sheet, stands_apart, places, len(sheets)) for piece in row]
            if not all(found) and not stands_apart:
                break
            for piece, repeated in zip(row, found, strict=True):
                if repeated and piece in sheet.pieces:
                    sheet.pieces.remove(piece)
                    if repeated[1] is None and _STATES_SOMETHING.match(piece.text):
                        kept.setdefault(piece.text, Paragraph([(sheet.number, piece.text)]))
            if not any(found):
                break
    return list(kept.values())


def _from_each_end(sheet: Sheet) -> list[list[list[Piece]]]:
    rows = rows_of(sheet.pieces)
    return [rows[: _MOST_ROWS + 1], rows[::-1][: _MOST_ROWS + 1]]


def _outer_rows(sheet: Sheet, rows: list[list[Piece]], body: float) -> Iterator[tuple[list[Piece], bool]]:
    """Those that may be a header or footer, and whether each stands in the margin, apart from the text."""
    gaps = [abs(inner[0].bottom - outer[0].bottom) / body for outer, inner in pairwise(rows)]
    gaps.append(0 if gaps else math.inf)
    for at, row in enumerate(rows[:_MOST_ROWS]):
        height = (row[0].bottom - sheet.frame.top) / sheet.frame.height
        margin = _WIDE_MARGIN if at == 0 and gaps[0] > _APART else _MARGIN
        stands_apart = max(gaps[at:]) > _APART and min(height, 1 - height) < margin
        is_table_row = len(row) > 1 and any(len(inner) == len(row) for inner in rows[at + 1 : at + 3])
        is_table_row &= not stands_apart or gaps[at] < 2 * max(gaps[at + 1 :], default=0)
        is_heading = max(piece.font.size for piece in row) > 1.25 * body
        if is_table_row or is_heading or (at and not stands_apart):
            return
        yield row, stands_apart


def _keys(text: str, page: int, stands_apart: bool) -> Iterator[_Key]:
    if number := _NUMBER_ALONE.fullmatch(text):
        if stands_apart or int(number[1]) <= page:
            yield "", int(number[1]) - page
        return
    yield text, None
    for number in _NUMBER_IN_TEXT.finditer(text):
        if stands_apart or "page " in text.lower():
            yield text[: number.start()] + text[number.end() :], int(number[0]) - page


def _repeats(
    piece: Piece, sheet: Sheet, stands_apart: bool, places: dict[_Key, dict[int, float]], pages: int
) -> _Key | None:
    if _PAGE_LABEL.fullmatch(piece.text) or (stands_apart and _ROMAN.fullmatch(piece.text)):
        return "", 0
    for key in _keys(piece.text, sheet.number, stands_apart):
        if not key[0]:
            if len(places[key]) > 1 or (stands_apart and key[1] == 0):
                return key
            continue
        same = [page for page, y in places[key].items() if abs(y - piece.bottom + sheet.frame.top) < 3]
        # A chapter's own header is on few pages, but those are neighbours.
        if len(same) >= max(2, pages / 3) or (
            stands_apart and any(0 < abs(page - sheet.number) <= 2 for page in same)
        ):
            return key
    return None
