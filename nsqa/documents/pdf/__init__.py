"""PDF files, through PDFium. A block's place is its page.

A PDF says only where each character is drawn. The steps back to text are: `pages` (the words that can be
seen), `grids` (ruled tables), `pieces` (words side by side), `margins` (what repeats on each page),
`columns` (the order of reading, and tables without rules) and `paragraphs`.
"""

import logging
from collections.abc import Iterator
from contextlib import closing

from nsqa.documents.blocks import Block
from nsqa.documents.pdf.columns import in_reading_order
from nsqa.documents.pdf.grids import ruled_tables
from nsqa.documents.pdf.margins import take_margins
from nsqa.documents.pdf.pages import Page, read_pages
from nsqa.documents.pdf.paragraphs import blocks_of
from nsqa.documents.pdf.pieces import Sheet, pieces_of
from nsqa.errors import InputError
from nsqa.formats.text import Text

log = logging.getLogger(__name__)


def read(text: Text) -> Iterator[Block]:
    with closing(read_pages(text.content)) as pages:
        sheets = [_sheet(number, page) for number, page in enumerate(pages, 1)]
    were_empty = [sheet.is_empty for sheet in sheets]
    if all(were_empty):
        raise InputError("has no text that can be read. A scan needs OCR first.", text.name)
    margins = take_margins(sheets)
    if empty := [
        s.number for s, was in zip(sheets, were_empty, strict=True) if was or (s.is_empty and s.has_picture)
    ]:
        named = f"page{'s' * (len(empty) > 1)} {', '.join(map(str, empty))}"
        log.warning("%s: no text on %s. A scan needs OCR first.", text.name, named)
    yield from margins
    yield from blocks_of(
        [(sheet, list(in_reading_order([*sheet.pieces, *sheet.tables]))) for sheet in sheets]
    )


def _sheet(number: int, page: Page) -> Sheet:
    tables, words = ruled_tables(page.words, page.rules)
    pieces = pieces_of(word for word in words if not word.is_turned)
    turned = [word.text for word in words if word.is_turned]
    return Sheet(number, page.frame, pieces, tables, turned, page.has_picture)
