"""Word notes, through python-docx. A fact's line is its paragraph's number; a table row counts as one."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from nsqa.formats.tables.workbooks import check_package
from nsqa.kb.sources.english import tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.notes.prose import Block, Heading, Paragraph, block_rows, text_blocks
from nsqa.kb.sources.notes.tables import Table

# python-docx's own `text` and `paragraphs` leave out tracked insertions and content controls.
_BLOCKS = ".//*[self::w:p or self::w:tbl][not(ancestor::w:p or ancestor::w:tbl)]"
_RUNS = """.//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name() = 'Fallback'])]
                 [not(w:rPr/*[self::w:strike or self::w:dstrike][not(@w:val = '0' or @w:val = 'false')])]"""
_SKIPPED_STYLES = {"toc": "table of contents", "code": "code block", "source code": "code block"}


def read(file: SourceFile) -> Iterator[Row]:
    from docx import Document

    with file.open() as text:
        check_package(text.content, "save it as plain text")
        try:
            document = Document(text.content.open())
        except Exception as error:  # errors of zipfile, lxml and python-docx, with no common base
            cause = f"cannot be read as DOCX ({error}). Save it again from Word as .docx, without a password."
            raise file.fault(cause) from error
    return block_rows(_blocks(document), file)


def _blocks(document: Any) -> Iterator[Block]:
    styles = {style.style_id: (style.name or "").lower() for style in document.styles}
    numbers = count(1)
    for element in document.element.body.xpath(_BLOCKS):
        if element.tag.endswith("}tbl"):
            yield Table([(next(numbers), _cells(row)) for row in element.tr_lst])
        else:
            yield from _paragraph(element, styles.get(element.style, ""), next(numbers))


def _paragraph(element: Any, style: str, number: int) -> Iterator[Block]:
    text = _text(element)
    if not tidy(text):
        return
    if style.startswith(("heading", "title", "subtitle")):
        yield Heading(number, tidy(text))
    elif reason := _SKIPPED_STYLES.get(style.rstrip(" 123456789")):
        yield Skip(reason)
    elif element.xpath("w:pPr/w:numPr") or style.startswith("list"):
        levels = [
            *element.xpath("w:pPr/w:numPr/w:ilvl/@w:val"),
            int(style[-1]) - 1 if style[-1:].isdigit() else 0,
        ]
        lines = [(number, line) for line in map(tidy, text.split("\n")) if line]
        yield Paragraph(lines, 1 + int(levels[0]))
    else:
        yield from text_blocks((number, line) for line in text.split("\n"))


def _cells(row: Any) -> list[str]:
    cells = []
    for cell in row.tc_lst:
        top = cell
        while top.vMerge == "continue":  # a cell merged downwards holds its text in its first row
            top = top._tc_above
        cells += [tidy(" ".join(map(_text, top.xpath(".//w:p"))))] + [""] * (cell.grid_span - 1)
    return cells


def _text(paragraph: Any) -> str:
    return "".join(run.text for run in paragraph.xpath(_RUNS))
