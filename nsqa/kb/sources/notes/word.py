"""Word notes, through python-docx. A fact's line is its paragraph's number; a table row counts as one."""

from collections.abc import Iterator
from itertools import count
from typing import Any

from nsqa.documents.blocks import Block, Heading, Paragraph, Table
from nsqa.documents.plain import text_blocks
from nsqa.errors import InputError
from nsqa.formats.tables.workbooks import check_package
from nsqa.formats.text import Text
from nsqa.kb.sources.english import tidy

# python-docx's own `text` and `paragraphs` leave out tracked insertions and content controls.
_BLOCKS = ".//*[self::w:p or self::w:tbl][not(ancestor::w:p or ancestor::w:tbl)]"
_RUNS = """.//w:r[not(ancestor::w:del or ancestor::w:moveFrom or ancestor::*[local-name() = 'Fallback'])]
                 [not(w:rPr/*[self::w:strike or self::w:dstrike][not(@w:val = '0' or @w:val = 'false')])]"""
_SKIPPED_STYLES = {"toc": "table of contents", "code": "code block", "source code": "code block"}


def read(text: Text) -> Iterator[Block]:
    from docx import Document

    check_package(text.content, "save it as plain text")
    try:
        document = Document(text.content.open())
    except Exception as error:  # errors of zipfile, lxml and python-docx, with no common base
        cause = f"cannot be read as DOCX ({error}). Save it again from Word as .docx, without a password."
        raise InputError(cause, text.name) from error
    return _blocks(document)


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
    elif style.rstrip(" 123456789") in _SKIPPED_STYLES:
        yield Paragraph([(number, text)], is_verbatim=True)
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
