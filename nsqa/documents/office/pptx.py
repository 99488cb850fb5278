"""PowerPoint files. A block's place is its slide's number, where hidden slides count."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import takewhile

from nsqa.documents.blocks import Block, Heading, Table
from nsqa.documents.office.drawing_text import drawing_text
from nsqa.documents.office.graphics import graphic_blocks
from nsqa.documents.office.package import Element, Part, is_on, main_part, setting, value
from nsqa.documents.typeset.boxes import Box, bands, stacks
from nsqa.documents.typeset.numbers import numeral
from nsqa.documents.typeset.runs import paragraph_at, telling
from nsqa.documents.typeset.spans import merged_grid, spanned_header_rows
from nsqa.documents.typeset.symbol_fonts import as_drawn
from nsqa.formats.text import Text

_TITLES = ("title", "ctrTitle")
_MARGINS = ("ftr", "dt", "hdr")
_FORMS = {"alphaLc": "a", "alphaUc": "A", "romanLc": "i", "romanUc": "I"}
_FRAMES = {"ParenBoth": "({})", "ParenR": "{})", "Period": "{}."}


@dataclass
class _Shape(Box):
    element: Element
    role: str
    """The type of its placeholder, if it fills one."""
    styles: list[Element]
    """The lists of paragraph formats that it inherits, nearest first."""


def read(text: Text) -> Iterator[Block]:
    with main_part(text.content, "presentation", "PPTX", "PowerPoint") as main:
        part, presentation = main
        size = [float(value(presentation, "sldSz", side) or "inf") for side in ("cx", "cy")]
        templates: dict[str, list[Element]] = {}
        margins: set[str] = set()
        for number, entry in enumerate(presentation.iterfind("sldIdLst/sldId"), 1):
            slide = part.linked(entry.get("r-id"))
            if not is_on((xml := slide.parse()).get("show", "1")):
                continue
            layout = slide.related("slideLayout")
            if layout and layout.name not in templates:
                templates[layout.name] = [layout.parse(), layout.parse_related("slideMaster")]
            shapes = _shapes(xml.iterfind("cSld/spTree/*"), templates[layout.name] if layout else [])
            on_slide = [
                s for s in shapes if s.right >= 0 <= s.bottom and s.left < size[0] and s.top < size[1]
            ]
            yield from _slide(on_slide, slide, number, margins)


def _slide(shapes: list[_Shape], part: Part, number: int, margins: set[str]) -> Iterator[Block]:
    """`margins` holds the footers that were read already."""
    title = " ".join(" ".join(_text(shape.element) for shape in shapes if shape.role in _TITLES).split())
    body = [shape for shape in shapes if shape.role not in (*_TITLES, *_MARGINS, "sldNum")]
    notes = _shapes(part.parse_related("notesSlide").iterfind("cSld/spTree/*"), [])
    ordered = [*_in_order(body), *(note for note in notes if note.role in ("body", ""))]
    blocks = [block for shape in ordered for block in _shape_blocks(shape, part, number)]
    if title or blocks:  # a slide with no title does not belong under that of the slide before
        yield from [Heading(number, title or f"Slide {number}"), *blocks]
    for shape in shapes:
        if shape.role in _MARGINS and (text := _text(shape.element)) not in margins:
            margins.add(text)
            yield from paragraph_at(number, text)


def _shapes(elements: Iterator[Element], templates: Sequence[Element]) -> list[_Shape]:
    """Those that are shown and may hold text. A group counts as one."""
    shapes = []
    for element in elements:
        holds_text = (
            any(text.text for text in element.iter("t")) or element.find(".//graphicData") is not None
        )
        if is_on(value(element, "*/cNvPr", "hidden")) or not holds_text:
            continue
        holder = element.find("*/nvPr/ph")
        role = "" if holder is None else holder.get("type", "body")
        line = [element] if holder is None else [element, *_placeholders(role, holder.get("idx"), templates)]
        styles = [style for one in line for style in one.iterfind("txBody/lstStyle")]
        if role == "body":
            styles += [style for template in templates for style in template.iterfind("txStyles/bodyStyle")]
        frames = [frame for one in line for path in ("xfrm", "*/xfrm") for frame in one.iterfind(path)]
        x, y, width, height = (
            float(value(frames[0], *key) or 0) if frames else 0
            for key in (("off", "x"), ("off", "y"), ("ext", "cx"), ("ext", "cy"))
        )
        shapes.append(_Shape(x, y, x + width, y + height, element, role, styles))
    return shapes


def _placeholders(role: str, index: str | None, templates: Sequence[Element]) -> Iterator[Element]:
    """What a placeholder inherits from: the layout's with its index, and the master's with its type."""
    keys = [("idx", index) if index else ("type", role), ("type", "body" if role == "subTitle" else role)]
    for template, (attribute, wanted) in zip(templates, keys, strict=False):
        yield from (
            s for s in template.iterfind("cSld/spTree/sp") if value(s, "*/nvPr/ph", attribute) == wanted
        )


def _in_order(shapes: list[_Shape]) -> list[_Shape]:
    """Column by column where shapes stand side by side, so that each stays under its own label."""
    columns = stacks(shapes)
    if len(columns) > 1:
        return [shape for column in columns for shape in _in_order(column)]
    rows = bands(shapes)
    if len(rows) < 2:
        return sorted(shapes, key=lambda shape: (shape.top, shape.left))
    groups = rows[:1]
    for row in rows[1:]:
        if len(stacks(groups[-1])) > 1 and len(stacks(groups[-1] + row)) > 1:
            groups[-1] = groups[-1] + row
        else:
            groups.append(row)
    return [shape for group in groups for shape in _in_order(group)]


def _shape_blocks(shape: _Shape, part: Part, number: int) -> Iterator[Block]:
    if shape.element.tag == "grpSp":
        for member in _in_order(_shapes(iter(shape.element), [])):
            yield from _shape_blocks(member, part, number)
    for graphic in shape.element.iterfind("graphic/graphicData"):
        yield from (_table(table, number) for table in graphic.iterfind("tbl"))
        yield from graphic_blocks(graphic, part, number)
    counted: dict[int, list[tuple[str, str]]] = {}  # by level: the scheme and start of each item so far
    for paragraph in shape.element.iterfind("txBody/p"):
        level = int(value(paragraph, "pPr", "lvl") or 0)
        formats = [one for style in shape.styles for one in style.iterfind(f"lvl{level + 1}pPr")]
        text = drawing_text(paragraph, [run for one in formats for run in one.iterfind("defRPr")])
        formats = [*paragraph.iterfind("pPr"), *formats]
        bullet = next(
            (b for one in formats for b in one.iter("buNone", "buChar", "buAutoNum", "buBlip")), None
        )
        is_item = bullet is not None and bullet.tag != "buNone" and shape.role != "subTitle"
        font = setting(formats, "buFont", "typeface")
        marker = telling(as_drawn(bullet.get("char", ""), font)) if bullet is not None else ""
        if text.strip():
            counted = {at: items for at, items in counted.items() if at <= level}
            marker = _next_number(bullet, counted.setdefault(level, [])) or marker
        yield from paragraph_at(number, text, level + is_item, marker)


def _next_number(bullet: Element | None, items: list[tuple[str, str]]) -> str:
    """A list counts on until a paragraph of its level has another scheme, or none."""
    scheme, start = ("", "") if bullet is None else (bullet.get("type", ""), bullet.get("startAt", "1"))
    items.append((scheme, start))
    if not scheme:
        return ""
    count = len(list(takewhile(items[-1].__eq__, reversed(items))))
    frame = next((frame for ending, frame in _FRAMES.items() if scheme.endswith(ending)), "{}")
    return frame.format(numeral(int(start) + count - 1, _FORMS.get(scheme[:7], "1")))


def _table(table: Element, number: int) -> Table:
    grid = merged_grid(
        ((cell, is_on(cell.get("hMerge")), is_on(cell.get("vMerge"))) for cell in row.iterfind("tc"))
        for row in table.iterfind("tr")
    )
    rows = [(number, [" ".join(_text(cell).split()) for cell in cells]) for cells in grid]
    return Table(rows, spanned_header_rows(grid))


def _text(element: Element) -> str:
    return "\n".join(map(drawing_text, element.iterfind("txBody/p")))
