"""Text with no markup but what people type by habit: bullets, `#`, underlines, rules and tables."""

import csv
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from itertools import groupby, pairwise, zip_longest

from nsqa.documents.blocks import TYPED_LEVEL, Block, Heading, Paragraph, Table
from nsqa.documents.structure.phrases import has_clause
from nsqa.documents.structure.stance import MARK
from nsqa.documents.wrapping import STOP, unbroken_runs
from nsqa.formats.tables.delimited import filled
from nsqa.formats.text import Line, Text, visible
from nsqa.language.word_classes import in_title_case

BULLET = re.compile(
    r"(\s*)(?:(?:[-*+–—·\x7f\ue000-\uf8ff]|\(?\d{1,3}[.)]|\(?[a-z]\))\s+|[•◦▪‣●○■❑❖➢]\s*)(?=\S)"
)
_RULE = re.compile(r"\s*([-=_*~])(?:\s*\1){2,}\s*")
_TABLE_ROW = re.compile(r"\s*(?:\|.*\||\+[-=+]+\+)\s*")
_TABLE_RULE = re.compile(r"[\s|:+=]*-[\s|:+=-]*|[\s|+]*=[\s|+=]*")
_HASHES = re.compile(
    r"\s*(#++)(?!\d|(?<!##)(?: (?:of|per) |['’]?s\b))"
)  # not the number sign, as in "# of rooms"
_NUMBERED = re.compile(r"\d{1,2}(?:\.\d{1,2})*\.? +(?<=\. )|\d{1,2}(?:\.\d{1,2})+ +")
_QUOTE_MARKS = re.compile(r"\s*(?:> ?)++(?!=)")
_NUMBERED_WORDS = 5
_TITLE_WORDS = 8


def read(text: Text) -> Iterator[Block]:
    return text_blocks(text.lines())


def text_blocks(lines: Iterable[Line]) -> Iterator[Block]:
    blocks = list(_marked_blocks(list(lines)))
    for block, following in zip_longest(blocks, blocks[1:]):
        yield from _titled(block, following) if isinstance(block, Paragraph) else [block]


def _marked_blocks(lines: Sequence[Line], *, may_quote: bool = True) -> Iterator[Block]:
    texts = [text for _, text in lines]
    kinds = _with_numbered_headings(list(_kinds(texts, _quoted(texts) if may_quote else set())), texts)
    for kind, group in groupby(zip(kinds, lines, strict=True), lambda x: x[0]):
        run = [line for _, line in group]
        if kind == "text":
            yield from (paragraph for paragraph in _paragraphs(run) if paragraph.lines)
        elif kind == ">":
            unmarked = [(number, _QUOTE_MARKS.sub("", text, 1)) for number, text in run]
            yield from (replace(block, is_quoted=True) for block in _marked_blocks(unmarked, may_quote=False))
        elif kind == "table":
            yield _table(run)
        elif kind == "columns":
            yield _in_columns(run) or Paragraph(run)
        elif kind == "numbered":
            yield from (Heading(n, text, TYPED_LEVEL + 1 + len(re.findall(r"\.\d", text))) for n, text in run)
        elif kind == "code":
            yield Paragraph(run, is_verbatim=True)
        elif kind == "#":  # or a comment, so it is no sentence even with a full stop
            yield from (Heading(n, visible(text).strip("# ."), _hashes(text)) for n, text in run)
        elif kind != "blank":
            yield from (Heading(number, text, 1 if kind == "=" else 2) for number, text in run)


def _hashes(text: str) -> int:
    return len(hashes[1]) if (hashes := _HASHES.match(text)) else 0


def _quoted(texts: Sequence[str]) -> set[int]:
    """The lines with a mail's quote marks. In a line such as "> 5 kg" alone, the sign means "over"."""
    marked = {at: marks.end() for at, text in enumerate(texts) if (marks := _QUOTE_MARKS.match(text))}
    is_mail = any(text.rstrip().endswith("wrote:") for text in texts)
    worded = {at for at, end in marked.items() if is_mail or not texts[at][end : end + 1].isdigit()}
    return {at for at in marked if worded & {at - 1, at, at + 1}}


def _kinds(texts: Sequence[str], quoted: set[int]) -> Iterator[str]:
    """Of each line. An underlined heading's is the underline's character."""
    fences = [at for at, text in enumerate(texts) if text.lstrip().startswith("```")]
    pairs = list(zip(fences[::2], fences[1::2], strict=False))
    code, fenced = {at for start, end in pairs for at in range(start + 1, end)}, set(fences[: 2 * len(pairs)])
    stretches = (list(run) for _, run in groupby(enumerate(texts), lambda line: not line[1].strip()))
    aligned = {at for run in stretches if _in_columns(run) for at, _ in run}
    kind = "blank"
    for at, (text, below) in enumerate(pairwise([*texts, ""])):
        opens_table = "|" in below and _TABLE_RULE.fullmatch(below)
        if at in code:
            kind = "code"
        elif at in quoted:
            kind = ">"
        elif at in aligned:
            kind = "columns"
        elif at in fenced or not visible(text) or _RULE.fullmatch(text):
            kind = "blank"
        elif _TABLE_ROW.fullmatch(text) or ("|" in text and (opens_table or kind == "table")):
            kind = "table"
        elif _hashes(text):
            kind = "#"
        elif _is_underlined(text.strip(), below.strip(), stands_alone=kind != "text"):
            kind = below.strip()[0]
        else:
            kind = "text"
        yield kind


def _with_numbered_headings(kinds: list[str], texts: Sequence[str]) -> list[str]:
    """A short numbered line is a heading if it is set off above text or bullets, and no colon leads in."""
    written = [at for at, kind in enumerate(kinds) if kind != "blank"]
    before, is_list = "", False
    for at, following in pairwise(written):
        text, below = texts[at].rstrip(), texts[following]
        if kinds[at] == "text" and (number := _NUMBERED.match(text)):
            is_list = before.endswith(":") if number[0].strip() == "1." else is_list
            words = text[number.end() :]
            is_name = words[:1].isupper() and words[-1].isalnum() and len(words.split()) <= _NUMBERED_WORDS
            heads = below[0].isupper() or (BULLET.match(below) and not below.lstrip()[0].isdigit())
            is_set_off = (not at or kinds[at - 1] == "blank") and not _NUMBERED.match(before)
            if is_name and heads and is_set_off and not is_list and not has_clause(words):
                kinds[at] = "numbered"
        before = text
    return kinds


def _in_columns(lines: Sequence[Line]) -> Table | None:
    """The table that they make, if tabs, commas or a gap that runs through them all part their cells."""
    rows = [(number, text) for number, text in lines if text.strip(" \t-=")]
    if len(rows) < 3 or any(BULLET.match(text) or "|" in text or "```" in text for _, text in rows):
        return None
    if len(tabs := {text.count("\t") for _, text in rows}) == 1 and tabs != {0}:
        cells = [text.split("\t") for _, text in rows]
    elif tabs == {0} and (separated := _separated([text for _, text in rows])):
        cells = separated
    elif tabs == {0} and "  " in rows[0][1].strip():
        inked = (
            "x" if "".join(place).strip() else " "
            for place in zip_longest(*(text for _, text in rows), fillvalue="")
        )
        spans = [found.span() for found in re.finditer("x(?: ?x)*", "".join(inked))]
        cells = [[text[start:end] for start, end in spans] for _, text in rows]
    else:
        return None
    if 2 * sum(len(filled(row)) > 1 for row in cells) <= len(cells) or cells[0][0].rstrip().endswith(":"):
        return None
    is_ruled = lines[0] == rows[0] and lines[1] != rows[1]
    return Table(
        [(number, row) for (number, _), row in zip(rows, cells, strict=True)], 1 if is_ruled else None
    )


def _separated(texts: Sequence[str]) -> list[list[str]]:
    """As in a CSV file. Prose has a space after each comma, and a header has none."""
    for way in ",;":
        if (
            way in texts[0]
            and f"{way} " not in texts[0]
            and not re.search(rf"\d{way}\d{{3}}\b|[.:{way}]$", texts[0])
        ):
            with suppress(csv.Error):
                rows = list(csv.reader(texts, delimiter=way, strict=True))
                if len(rows) == len(texts) and len(set(map(len, rows))) == 1:
                    return rows
    return []


def _is_underlined(text: str, underline: str, *, stands_alone: bool) -> bool:
    if not _RULE.fullmatch(underline) or text.endswith("."):
        return False
    is_title = stands_alone and len(text.split()) <= _TITLE_WORDS and not has_clause(text)
    return abs(len(text) - len(underline)) <= 2 or (is_title and not BULLET.match(text))


def _table(lines: Sequence[Line]) -> Table:
    rules = [bool(_TABLE_RULE.fullmatch(text)) for _, text in lines]
    rows = [
        (number, text.strip().removeprefix("|").removesuffix("|").split("|"))
        for (number, text), is_rule in zip(lines, rules, strict=True)
        if not is_rule
    ]
    return Table(rows, 1 if rules[:2] == [False, True] else None)


def _paragraphs(lines: Sequence[Line]) -> Iterator[Paragraph]:
    paragraph = Paragraph([])
    for number, text in lines:
        bullet = BULLET.match(text)
        if bullet and not _is_wrapped(paragraph, bullet[0]):
            yield paragraph
            paragraph = Paragraph([], 1 + len(bullet[1].expandtabs()), item_number(bullet))
            text = text[bullet.end() :]
        elif MARK.match(text.lstrip()):
            yield paragraph
            paragraph = Paragraph([], 1)
        elif paragraph.depth and text[0].isupper() and paragraph.lines[-1:] and _ends_item(paragraph):
            yield paragraph
            paragraph = Paragraph([])
        if text := visible(text):
            paragraph.lines.append((number, text))
    yield paragraph


def item_number(bullet: re.Match[str]) -> str:
    return bullet[0].strip() if any(map(str.isalnum, bullet[0])) else ""


def _is_wrapped(paragraph: Paragraph, bullet: str) -> bool:
    """A line of running text may open with a long dash, or with the "12." that ends its sentence."""
    last = paragraph.lines[-1][1] if paragraph.lines and not paragraph.depth else ""
    runs_on = len(last) >= 40 and last[-1].isalnum()
    return runs_on and bool(re.fullmatch(r"(?:[–—]|(?!1\.)\d+\.) ", bullet))


def _ends_item(item: Paragraph) -> bool:
    """After a short or finished item, a capital at the margin starts running text again."""
    last = item.lines[-1][1]
    return len(last) < 40 or last.endswith(".")


def _titled(paragraph: Paragraph, following: Block | None) -> Iterator[Block]:
    """A first line in title case is a heading if sentences or a table follow it."""
    (number, first), *rest = paragraph.lines
    if paragraph.depth or paragraph.is_verbatim or paragraph.is_quoted or not _is_title(first):
        heads = False
    elif rest:
        stands_apart = len(next(unbroken_runs(paragraph.lines))) == 1
        heads = stands_apart and not _is_title(rest[0][1]) and bool(STOP.search(rest[-1][1]))
    elif isinstance(following, Paragraph):
        below = following.lines[0][1]
        is_outer = first.isupper() and not below.isupper()
        heads = is_outer or not _is_title(below) or bool(STOP.search(following.lines[-1][1]))
    else:
        heads = isinstance(following, Table)
    if heads:
        yield Heading(number, first, TYPED_LEVEL + (not first.isupper()))
    yield Paragraph(rest) if heads else paragraph


def _is_title(text: str) -> bool:
    is_plain = text[0].isalpha() and not re.search(r"[:,;?@$€£=]|[.!…][\"'’”)]*$", text)
    return is_plain and len(text.split()) <= _TITLE_WORDS and in_title_case(text) and not has_clause(text)
