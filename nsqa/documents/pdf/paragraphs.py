"""From the lines of columns to paragraphs, list items, headings and tables."""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from functools import reduce
from itertools import pairwise

from nsqa.documents.blocks import Block, Heading, Paragraph, Table
from nsqa.documents.pdf.columns import Region
from nsqa.documents.pdf.hyphens import Spelling
from nsqa.documents.pdf.pieces import STOP, Font, Piece, PlacedTable, Sheet, flows, is_full
from nsqa.documents.structure.stance import MARK
from nsqa.documents.typeset.boxes import edges
from nsqa.documents.typeset.runs import paragraph_at, without_marker
from nsqa.formats.text import Line

_SECTION_NUMBER = re.compile(r"\d+((?:\.\d+)*)\.? ")
_NOTE_NUMBER = re.compile(r"^[⁰¹²³⁴-⁹]+ ?(?=[A-Z][a-z ])")
_CAPTION = re.compile(r"(?i)(table|figure|fig\.) [\dIVX]")
_SENTENCE_END = re.compile(r"(?<=[a-z0-9)]{2}[.!?]) (?=[A-Z])")
_LONGEST_HEADING = 20  # words


@dataclass
class _Text:
    """A paragraph in the making. Each line has its page, and whether it surely runs on from the last."""

    lines: list[tuple[int, Piece, bool]] = field(default_factory=list)
    indent: float = 0
    ends_full: bool = False

    @property
    def font(self) -> Font:
        return self.lines[0][1].font

    @property
    def text(self) -> str:
        return " ".join(line.text for _, line, _ in self.lines)


def blocks_of(pages: list[tuple[Sheet, list[Region]]]) -> Iterator[Block]:
    columns = [region for _, regions in pages for region in regions if isinstance(region, list)]
    cells = [cell for sheet, _ in pages for table in sheet.tables for row in table.rows for cell in row]
    spelling = Spelling([*(line.text for column in columns for line in column), *cells])
    fonts: Counter[Font] = Counter()
    for column in columns:
        for line in column:
            fonts[line.font] += len(line.text)
    body = max(fonts, key=fonts.__getitem__, default=Font(10, False, False))
    leadings = _leadings(columns)
    parts: list[_Text | Table] = []
    for sheet, regions in pages:
        for region in regions:
            if isinstance(region, PlacedTable):
                _add_table(parts, region, sheet.number, spelling)
            else:
                for at, text in enumerate(_texts(region, sheet.number, leadings)):
                    _add_text(parts, text, opens_column=at == 0)
    yield from _blocks(
        parts, body, spelling, {text: sheet.number for sheet, _ in pages[::-1] for text in sheet.turned[::-1]}
    )


def _leadings(columns: list[list[Piece]]) -> dict[float, float]:
    """For each size, the usual distance between the baselines of a sentence that goes on."""
    steps: Counter[tuple[float, float]] = Counter(
        (line.font.size, round(following.bottom - line.bottom))
        for column in columns
        for line, following in pairwise(column)
        if line.font.size == following.font.size
        and following.text[0].islower()
        and not STOP.search(line.text)
    )
    return {size: min(step, 2.5 * size) for (size, step), _ in reversed(steps.most_common())}


def _texts(column: list[Piece], page: int, leadings: dict[float, float]) -> list[_Text]:
    left, _, right, _ = edges(column)
    is_prose = flows(column)
    texts: list[_Text] = []
    for line, following in zip(column, [*column[1:], None], strict=True):
        before = texts[-1].lines[-1][1] if texts else None
        if before is None or _starts_anew(texts[-1], line, following, right, leadings):
            texts.append(_Text([(page, line, False)], line.left - left))
        else:
            opening = without_marker(texts[-1].lines[0][1].text)
            in_sentence = line.text[0].islower() and not STOP.search(before.text) and not opening[0].islower()
            texts[-1].lines.append((page, line, in_sentence or (is_prose and is_full(before, line, right))))
        texts[-1].ends_full = is_prose and line.right > right - 4 * line.font.size
    return texts


def _starts_anew(
    text: _Text, line: Piece, following: Piece | None, margin: float, leadings: dict[float, float]
) -> bool:
    before, size = text.lines[-1][1], line.font.size
    step = line.bottom - before.bottom
    full, stopped = is_full(before, line, margin), bool(STOP.search(before.text))
    is_item = _is_item(text.lines[0][1].text)
    if abs(before.font.size - size) > (0.15 if full and not stopped else 0.08) * size:  # code is set smaller
        return True
    if step > 1.2 * leadings.get(size, 1.3 * size) + 0.5:
        return True
    if _is_item(line.text) or _NOTE_NUMBER.match(
        line.text
    ):  # unless a dash or a number was only wrapped there
        is_wrapped = full and not stopped and not is_item and line.text[0] in "-–—(0123456789"
        return not is_wrapped or bool(following and _is_item(following.text))
    if line.text[0].islower() and not stopped:
        return False
    if (
        before.font[1:] != line.font[1:]
        and (len(text.lines) == 1 or stopped)
        and (before.font.is_bold or not full or stopped)
    ):
        return True
    shift = (line.left - before.left) / size
    if stopped and (shift > 0.7 if not is_item else len(text.lines) > 1 and shift < -0.7):
        return True
    is_centred = abs(line.centre[0] - before.centre[0]) < 1 and abs(shift) > 0.1
    return not full and (
        stopped or (line.text[0].isupper() and not is_centred and not before.text.endswith(("-", ",")))
    )


def _is_item(text: str) -> bool:
    return without_marker(text) != text or bool(MARK.match(text))


def _add_text(parts: list[_Text | Table], text: _Text, *, opens_column: bool) -> None:
    """A paragraph goes on in the next column or page, also past a figure, a table or footnotes."""
    page, first, _ = text.lines[0]
    for passed, part in enumerate(reversed(parts[-40:])):
        if (
            not isinstance(part, _Text)
            or abs(part.font.size - first.font.size) > 0.04 * first.font.size
            or _CAPTION.match(part.text[:12])
        ):
            if isinstance(part, _Text) and part.font.size > 1.1 * first.font.size:
                break
            continue
        last_page, last, _ = part.lines[-1]
        goes_on = first.text[0].islower() or (part.ends_full and opens_column and first.font == last.font)
        if (
            (opens_column or passed)
            and goes_on
            and page - last_page <= 1
            and not STOP.search(last.text)
            and not _is_item(first.text)
        ):
            part.lines += [(page, first, True), *text.lines[1:]]
            part.ends_full = text.ends_full
            return
        break
    parts.append(text)


def _add_table(parts: list[_Text | Table], table: PlacedTable, page: int, spelling: Spelling) -> None:
    """A table that goes on from the page before stays under its header."""
    rows = [(page, [reduce(spelling.joined, cell.split("\n")) for cell in row]) for row in table.rows]
    before = parts[-1] if parts else None
    if (
        isinstance(before, Table)
        and before.rows[-1][0] == page - 1
        and len(before.rows[0][1]) == len(rows[0][1])
    ):
        header = [cells for _, cells in before.rows[: before.header_rows or 1]]
        before.rows.extend(row for at, row in enumerate(rows) if header[at : at + 1] != [row[1]])
    else:
        parts.append(Table(rows, table.header_rows))


def _blocks(
    parts: list[_Text | Table], body: Font, spelling: Spelling, turned: dict[str, int]
) -> Iterator[Block]:
    ranks = {
        at: rank
        for at, part in enumerate(parts)
        if isinstance(part, _Text) and (rank := _heading_rank(part, body))
    }
    levels = {rank: level for level, rank in enumerate(sorted(set(ranks.values())), 1)}
    # Text that runs sideways is a stamp or a label, and belongs to no section.
    yield from (Paragraph([(page, text)]) for text, page in reversed(turned.items()))
    indents: list[float] = []
    caption = ""
    for at, part in enumerate(parts):
        if isinstance(part, Table):
            yield replace(part, caption=caption)
            caption = ""
            continue
        (page, first), *rest = _lines(part, spelling)
        caption = first if first.lower().startswith("table") and _CAPTION.match(first) else ""
        if at in ranks:
            indents = []
            yield Heading(page, " ".join([first, *(text for _, text in rest)]), levels[ranks[at]])
            continue
        is_item = _is_item(first)
        indents = (
            [*(one for one in indents if one < part.indent - 0.5 * body.size), part.indent] if is_item else []
        )
        for paragraph in paragraph_at(page, _NOTE_NUMBER.sub("", first), len(indents)):
            yield replace(paragraph, lines=paragraph.lines + rest)


def _heading_rank(part: _Text, body: Font) -> tuple[float, bool, int] | None:
    """Lower for a more prominent heading; None for other text."""
    if len(part.lines) > 3:
        return None
    text, font = part.text, part.font
    words, number = len(text.split()), _SECTION_NUMBER.match(text)
    if (
        words > _LONGEST_HEADING
        or text[-1] in ".,;"
        or not re.search(r"[^\W\d]{2}", text)
        or _CAPTION.match(text)
    ):
        return None
    if _is_item(text) and not text[0].isalnum():
        return None
    is_plain = text[0].islower() or ": " in text or font.size < 0.97 * body.size
    is_bold = all(line.font.is_bold for _, line, _ in part.lines) and not body.is_bold
    is_italic = font.is_italic and not body.is_italic and words <= 8 and len(part.lines) == 1
    if font.size > 1.14 * body.size or ((is_bold or is_italic) and not is_plain):
        return -round(font.size), not font.is_bold, number[1].count(".") if number else 0
    return None


def _lines(part: _Text, spelling: Spelling) -> list[Line]:
    """Wrapped lines become one. A sentence that runs over a page break stays on the page where it starts."""
    lines: list[Line] = []
    for page, line, runs_on in part.lines:
        if not lines or not (runs_on or re.search(r"\w[-‐\xad]$", lines[-1][1][-2:])):
            lines.append((page, line.text))
            continue
        start, before = lines.pop()
        text = spelling.joined(before, line.text)
        end = _SENTENCE_END.search(text, len(before) - 1) if page != start else None
        lines += [(start, text[: end.start()]), (page, text[end.end() :])] if end else [(start, text)]
    return lines
