"""Word files. A block's place is its paragraph's number, where empty paragraphs and table rows count.

A text box, a chart or a note has the number of the paragraph that it hangs on.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import count, repeat

from nsqa.documents.blocks import Block, Heading, Paragraph, Table
from nsqa.documents.office.graphics import graphic_blocks
from nsqa.documents.office.package import Element, Part, is_on, main_part, switch, value
from nsqa.documents.office.word_styles import Styles
from nsqa.documents.office.word_text import Story
from nsqa.documents.typeset.runs import paragraph_at
from nsqa.documents.typeset.spans import merged_grid, spanned_header_rows
from nsqa.formats.limits import MAX_CELLS
from nsqa.formats.text import Text

_MAX_COLUMNS = 1_000  # Word allows 63
_PAGE_WORDS = re.compile(r"(?i)(?:^|[\t|–-]\s*|\s\s)page\s+(?:of\s*|/\s*)?$|^[\s/|–-]*(?:of\s*)?$")


def read(text: Text) -> Iterator[Block]:
    with main_part(text.content, "document", "DOCX", "Word") as (part, document):
        reader = _Reader(part)
        yield from reader.margins(document)
        has_backdrop = bool(document.xpath("background | //anchor[@behindDoc='1'] | //pict"))
        yield from reader.blocks(
            document, part, Story(reader.styles, is_body=True, is_on_white=not has_backdrop), count(1)
        )


class _Reader:
    def __init__(self, document: Part) -> None:
        self._document, self.styles = document, Styles(document)
        self._notes = {
            (f"{note.tag!s}Reference", note.get("id")): (note, part)
            for part in filter(None, map(document.related, ("footnotes", "endnotes")))
            for note in part.parse()
        }

    def margins(self, document: Element) -> Iterator[Block]:
        """What the headers and footers say, once, and without page numbers."""
        has_even = switch(self._document.parse_related("settings"), "evenAndOddHeaders")
        has_first = any(switch(section, "titlePg") for section in document.iter("sectPr"))
        seen: list[Block] = []
        for link in document.iter("headerReference", "footerReference"):
            if {"even": has_even, "first": has_first}.get(link.get("type", ""), True):
                part = self._document.linked(link.get("r-id"))
                blocks = self.blocks(part.parse(), part, Story(self.styles, is_margin=True), repeat(1))
                seen += [block for block in blocks if block not in seen]
        return iter(seen)

    def blocks(self, holder: Element, part: Part, story: Story, numbers: Iterator[int]) -> Iterator[Block]:
        """What hangs on a paragraph waits for the end of the list or table that follows it."""
        asides: list[Block] = []
        carried = ""
        for element in _children(holder, "p", "tbl", "altChunk"):
            if element.tag == "altChunk":
                raise ValueError("it holds another file, which only Word can merge in")
            if element.tag == "tbl":
                yield from [*self._table(element, part, story, numbers), *asides]
                asides = []
                continue
            number, text = next(numbers), carried + story.text(element)
            is_joined = element.xpath("pPr/rPr[del or moveFrom] and following-sibling::*[1][self::p]")
            carried = text if is_joined else ""
            blocks = [] if is_joined else self._paragraph(element, text, number, story)
            if blocks and not (isinstance(blocks[0], Paragraph) and blocks[0].depth):
                yield from asides
                asides = []
            yield from blocks
            asides += self._asides(part, story, number)
        yield from asides

    def _paragraph(self, element: Element, text: str, number: int, story: Story) -> list[Block]:
        text = _PAGE_WORDS.sub("", text) if story.is_margin else text
        if not text.strip() and switch(element, "pPr/rPr/vanish"):  # an empty one is counted, unless hidden
            return []
        if (look := self.styles.paragraph_format(element)).is_contents or not text.strip():
            return []
        if look.heading_level is not None and story.is_body:  # a box's heading ends no section
            return [Heading(number, " ".join(text.split()), look.heading_level, look.marker)]
        if look.is_code:
            return [
                Paragraph([(number, line) for line in text.split("\n") if line.strip()], is_verbatim=True)
            ]
        paragraphs = paragraph_at(number, text, look.depth, look.marker)
        return [replace(paragraph, is_bold=story.was_bold and story.is_body) for paragraph in paragraphs]

    def _asides(self, part: Part, story: Story, number: int) -> Iterator[Block]:
        anchors, story.anchors = story.anchors, []
        for anchor in anchors:
            if note := self._notes.pop((str(anchor.tag), anchor.get("id")), None):
                yield from self.blocks(*note, Story(self.styles), repeat(number))
            elif not is_on(value(anchor, "*/docPr", "hidden")):
                for box in _children(anchor, "txbxContent"):
                    yield from self.blocks(
                        box, part, Story(self.styles, is_margin=story.is_margin), repeat(number)
                    )
                for graphic in anchor.iterfind("*/graphic/graphicData"):
                    yield from graphic_blocks(graphic, part, number)

    def _table(self, table: Element, part: Part, story: Story, numbers: Iterator[int]) -> Iterator[Block]:
        rows = [(next(numbers), row) for row in _children(table, "tr")]
        rows = [(number, row) for number, row in rows if not row.xpath("trPr/del")]
        grid = _grid([row for _, row in rows])
        if len(grid) == 1 and len(only := [*_children(rows[0][1], "tc")]) == 1:  # a frame around text
            yield from self.blocks(only[0], part, story, repeat(rows[0][0]))
            return
        texts: dict[Element | None, str] = {None: ""}
        read_rows, after = [], []
        for (number, _), cells in zip(rows, grid, strict=True):
            for cell in cells:
                if cell is not None and cell not in texts:
                    texts[cell] = self._cell_text(cell, story)
                    for inner in _children(cell, "tbl", apart_from="p"):
                        blocks = self._table(inner, part, story, repeat(number))
                        after += [_captioned(block, texts[cell] or texts[cells[0]]) for block in blocks]
            read_rows.append((number, [texts[cell] for cell in cells]))
            after += self._asides(part, story, number)
        marked = next((at for at, (_, row) in enumerate(rows) if not switch(row, "trPr/tblHeader")), 0)
        if any(texts.values()):
            header_rows = max(marked, spanned_header_rows(grid) or 0) or None
            yield Table(read_rows, header_rows)
        yield from after

    def _cell_text(self, cell: Element, story: Story) -> str:
        """The items of a list are parted by semicolons, which keeps "tea" from running into "milk"."""
        text = ""
        for paragraph in _children(cell, "p", apart_from="tbl"):
            look = self.styles.paragraph_format(paragraph)
            if line := " ".join(f"{look.marker} {story.text(paragraph)}".split()):
                text += ("; " if look.depth and text[-1:].isalnum() else " ") + line
        return text.strip()


def _children(holder: Element, *tags: str, apart_from: str = "") -> Iterator[Element]:
    """The nearest such elements, through whatever wraps them: content controls, custom XML, insertions."""
    for child in holder:
        if child.tag in tags:
            yield child
        elif child.tag != apart_from:
            yield from _children(child, *tags, apart_from=apart_from)


def _grid(rows: list[Element]) -> list[list[Element | None]]:
    """The cell at each place. A merged one stands at all of its places."""

    def places(row: Element) -> Iterator[tuple[Element | None, bool, bool]]:
        spans = [(cell, _columns(cell, "tcPr/gridSpan", 1)) for cell in _children(row, "tc")]
        width = (before := _columns(row, "trPr/gridBefore", 0)) + sum(span for _, span in spans)
        if width > _MAX_COLUMNS or width * len(rows) > MAX_CELLS:
            raise ValueError(f"a table has over {_MAX_COLUMNS} columns or {MAX_CELLS:,} cells")
        yield from [(None, False, False)] * before
        for cell, span in spans:
            yield from [(cell, _continues(cell, "hMerge"), _continues(cell, "vMerge"))] * span

    grid = merged_grid(map(places, rows))
    width = max(map(len, grid), default=0)
    return [cells + [None] * (width - len(cells)) for cells in grid]


def _columns(element: Element, path: str, default: int) -> int:
    return max(int(value(element, path) or 0), default)


def _continues(cell: Element, merge: str) -> bool:
    return cell.find(f"tcPr/{merge}") is not None and value(cell, f"tcPr/{merge}") != "restart"


def _captioned(block: Block, caption: str) -> Block:
    return replace(block, caption=caption) if isinstance(block, Table) and not block.caption else block
