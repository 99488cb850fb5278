"""HTML as a browser shows it, through selectolax. Its parser knows no lines, so comments mark them."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import TYPE_CHECKING, NamedTuple

from nsqa.documents.blocks import Block, Heading, Paragraph, SectionEnd, Table
from nsqa.documents.typeset.numbers import numeral
from nsqa.documents.wrapping import sentences_at
from nsqa.errors import InputError
from nsqa.formats.limits import MAX_CELLS, MAX_COLUMNS
from nsqa.formats.tables.cells import scripted
from nsqa.formats.text import Line, Text, visible

if TYPE_CHECKING:
    from selectolax.lexbor import LexborHTMLParser
    from selectolax.lexbor import LexborNode as Node

_TAG_OR_LINE_END = re.compile(
    r"""<!--.*?(?:-->|\Z)|</?[a-zA-Z](?:=\s*"[^"]*"|=\s*'[^']*'|[^>])*+>?|\n""", re.DOTALL
)
_LINE_MARK = re.compile(r"<!--@(\d{1,10})-->")
_UNSEEN = """script, style, template, noscript, iframe, object, svg, canvas, audio, video, select,
    datalist, rp, annotation, annotation-xml, dialog:not([open]), [hidden]:not([hidden=until-found]),
    s, del, strike,
    nav, #breadcrumbs, [role=navigation], [role=search], [role=doc-noteref], [role=doc-backlink], .headerlink,
    .sr-only, .visually-hidden, .d-none:not([class*=-block]):not([class*=-flex]):not([class*=-inline]),
    .mw-editsection, .mw-cite-backlink, .mw-jump-link, .mw-portlet, .noprint, .printfooter, .catlinks"""
"""Also a site's menus, and what well-known style sheets hide: a saved page comes without them."""
_HIDING = re.compile(
    r"(?<![\w-])(?:display\s*:\s*none|visibility\s*:\s*(?:hidden|collapse)|text-decoration[\w-]*\s*:[^;]*line-through"
    r"|(?:opacity|font-size)\s*:\s*0(?:px|pt|em)?\s*(?:[;!]|$))",
    re.IGNORECASE,
)
_FOOTNOTE_MARK = re.compile(r"(?:\[[^\]]{1,30}\]\s*)+")
_SCRIPTS = {
    "superscript": ("sup", re.compile(r"vertical-align\s*:\s*super")),
    "subscript": ("sub", re.compile(r"vertical-align\s*:\s*sub")),
}
_OPEN_TASKS = ".inline-task-list > li:not(.checked), .checkbox-off"  # of Confluence and of Notion
_ASIDE_LEVEL = 10  # a side box's headings are deeper than all others
_HEADING = re.compile(r"h[1-6]")
_BLOCK = re.compile(
    "address|article|aside|blockquote|button|caption|center|d[dlt]|details|div|fieldset|figcaption|figure|footer|form"
    "|h[1-6r]|header|legend|li|main|menu|[ou]l|p|pre|section|summary|table|t[dhr]"
)


def read(text: Text) -> Iterator[Block]:
    return marked_blocks(with_line_marks("".join(text.blocks()), 1), text.name)


def line_mark(line: int) -> str:
    return f"<!--@{line}-->"


def with_line_marks(html: str, line: int) -> str:
    """`line` is the number of its first line."""

    def marked(found: re.Match[str]) -> str:
        nonlocal line
        line += (ends := found[0].count("\n"))
        return found[0] + line_mark(line) if ends else found[0]

    return _TAG_OR_LINE_END.sub(marked, html)


def marked_blocks(html: str, file: str) -> Iterator[Block]:
    from selectolax.lexbor import LexborHTMLParser

    page = LexborHTMLParser(html)
    title = visible(_LINE_MARK.sub("", node.text())) if (node := page.css_first("head > title")) else ""
    spans = ((_span(cell, "rowspan"), _span(cell, "colspan")) for cell in page.css("[rowspan], [colspan]"))
    if sum(rows * columns for rows, columns in spans) > MAX_CELLS:
        raise InputError(f"its merged cells span over {MAX_CELLS:,} cells, which is the limit.", file)
    for task in page.css(_OPEN_TASKS):
        _put_box(task)
    scripts = {node.mem_id: place for place in _SCRIPTS for node in _scripts(page, place)}
    try:
        blocks = _Flow(_unseen(page), scripts, 1).through(page.root) if page.root else []
    except RecursionError:
        raise InputError("is nested too deep. Look for tags that are never closed.", file) from None
    first = next((block for block in blocks if isinstance(block, Heading) and block.level == 1), None)
    if title and not (first and first.text.lower() in title.lower()):  # "Duck - Wikipedia" adds nothing
        yield Heading(1, title, 0)
    yield from blocks


def _put_box(task: Node) -> None:
    """Before its first words, as a style sheet draws it."""
    item = task if task.tag == "li" else task.parent or task
    texts = (node for node in item.traverse(include_text=True) if node.tag == "-text" and node.text().strip())
    if first := next(texts, None):
        first.insert_before("[ ] ")


def _styled(page: LexborHTMLParser, style: re.Pattern[str]) -> list[Node]:
    """The elements that have the style, as their own or from one of the page's sheets."""
    from selectolax.lexbor import SelectolaxError

    nodes = [node for node in page.css("[style]") if style.search(node.attributes["style"] or "")]
    for sheet in page.css("style:not([media=print])"):
        for selector in _selectors(_LINE_MARK.sub("", sheet.text()), style):
            with suppress(SelectolaxError):  # a browser too ignores a rule that it cannot read
                nodes += page.css(selector)
    return nodes


def _scripts(page: LexborHTMLParser, place: str) -> list[Node]:
    """What is raised or lowered: by its tag, in a formula, or by its style, as word processors export it."""
    tag, style = _SCRIPTS[place]
    styled = [node for node in _styled(page, style) if node.tag in ("span", "a", "font")]
    return [*page.css(f"{tag}, m{tag} > :nth-child(2)"), *styled]


def _unseen(page: LexborHTMLParser) -> set[int]:
    nodes = [*page.css(f"title, {_UNSEEN}"), *_styled(page, _HIDING)]
    for node in _scripts(page, "superscript"):
        words = node.text().strip()
        is_link = node.css_first("a[href*='#']") or (
            node.parent and node.parent.tag == "a" and len(words) < 4
        )
        nodes += [node] * bool(is_link or _FOOTNOTE_MARK.fullmatch(words))
    nodes += [node for node in page.css("a[href^='#']") if _FOOTNOTE_MARK.fullmatch(node.text().strip())]
    # A page that hides all of itself does so only until its script has run.
    return {node.mem_id for node in nodes if node.tag not in ("html", "body")}


def _selectors(sheet: str, style: re.Pattern[str]) -> Iterator[str]:
    """A rule within another, such as @media print, holds only sometimes."""
    opened: list[str] = []
    for text, brace in re.findall(r"([^{}]*+)([{}]|\Z)", re.sub(r"(?s)/\*.*?(?:\*/|\Z)", "", sheet)):
        if brace == "{":
            opened.append(text.rpartition(";")[2].strip())
        elif opened and (selector := opened.pop()) and not opened and style.search(text):
            yield selector


class _Style(NamedTuple):
    depth: int = 0
    is_bold: bool = False
    is_verbatim: bool = False
    is_seen: bool = True
    is_quoted: bool = False
    level: int = 0
    """What is added to its headings' levels."""
    start: int | None = None
    """At the end of a section, an article or an aside: the index of its first block."""


_PLAIN = _Style()


class _Flow:
    """Gathers text into lines, and lines into blocks. A cell has a flow of its own."""

    def __init__(self, unseen: set[int], scripts: dict[int, str], line: int) -> None:
        self._unseen, self._scripts, self.line = unseen, scripts, line
        self._numbers: dict[int, str] = {}  # of the items of ordered lists
        self._number = ""
        self._titles = 0  # headings of the first level
        self._blocks: list[Block] = []
        self._lines: list[list[Line]] = []  # as they are shown, each in pieces with their lines in the file
        self._is_bold, self._breaks = True, 1

    def through(self, root: Node, style: _Style = _PLAIN) -> list[Block]:
        """With no recursion: a page that forgets its end tags is nested very deep."""
        pending: list[tuple[Node | None, _Style]] = [(None, style), *self._children(root, style)]
        while pending:
            node, style = pending.pop()
            if node is None:
                self._end(style)
            elif node.tag == "-comment":
                self.line = int(mark[1]) if (mark := _LINE_MARK.fullmatch(node.html or "")) else self.line
            elif node.mem_id in self._unseen or not style.is_seen:  # its line marks still count
                pending += self._children(node, style._replace(is_seen=False))
            elif node.tag == "-text":
                self._write(node.text(), style)
            else:
                pending += self._element(node, style)
        return self._blocks

    def _children(self, node: Node, style: _Style) -> list[tuple[Node | None, _Style]]:
        return [(child, style) for child in reversed([*node.iter(include_text=True)])]

    def _element(self, node: Node, style: _Style) -> list[tuple[Node | None, _Style]]:
        """What is left to do for it, last first. None stands for the end of a block."""
        tag = node.tag or ""
        if tag == "br":
            self._breaks += 1
        elif tag == "input" and node.attributes.get("type") == "checkbox":
            self._write("[x] " if "checked" in node.attributes else "[ ] ", style)
        elif place := self._scripts.get(node.mem_id):
            raw = node.text()
            self._write(" " * raw[:1].isspace() + scripted(self._words(node), place), style)
            self._write(" " * raw[-1:].isspace(), style)
        elif tag in ("mfrac", "msqrt"):
            parts = [self._words(part) for part in self._parts(node)]
            grouped = [part if part.isalnum() else f"({part})" for part in parts]
            self._write("/".join(grouped) if tag == "mfrac" else f"√({''.join(parts)})", style)
        elif not _BLOCK.fullmatch(tag):
            return self._children(node, style._replace(is_bold=True) if tag in ("b", "strong") else style)
        else:
            self._end(style)
            self._number = self._numbers.get(node.mem_id, self._number if tag != "li" else "")
            if _HEADING.fullmatch(tag):
                line, level = self.line, int(tag[1]) + style.level
                self._titles += level == 1
                self._blocks.append(Heading(line, self._words(node), level, is_quoted=style.is_quoted))
            elif tag == "table" and not _is_layout(node):
                self._blocks.append(replace(self._table(node), is_quoted=style.is_quoted))
            elif not (tag == "dd" and self._define(node, style)):
                return self._block(node, style)
        return []

    def _block(self, node: Node, style: _Style) -> list[tuple[Node | None, _Style]]:
        tag = node.tag
        if tag == "ol":
            self._numbers |= _item_numbers(node, self._unseen)
        inner = style._replace(
            depth=style.depth + (tag in ("ul", "ol", "menu", "dd") or (tag == "li" and not style.depth)),
            is_verbatim=style.is_verbatim or tag == "pre",
            is_quoted=style.is_quoted or tag == "blockquote",
            level=_ASIDE_LEVEL if tag == "aside" else style.level,
        )
        end = (
            inner._replace(start=len(self._blocks))
            if tag in ("section", "article", "aside", "main")
            else inner
        )
        return [(None, end), *(self._item if tag == "li" else self._children)(node, inner)]

    def _item(self, node: Node, style: _Style) -> list[tuple[Node | None, _Style]]:
        """What follows an item's first paragraph stands under it."""
        children = self._children(node, style)
        firsts = [at for at, (child, _) in enumerate(children) if child and child.tag == "p"]
        under, cut = style._replace(depth=style.depth + 1), max(firsts, default=0)
        return [
            *[(None, under)] * bool(cut),
            *((child, under) for child, _ in children[:cut]),
            *children[cut:],
        ]

    def _write(self, text: str, style: _Style) -> None:
        for at, piece in enumerate(text.split("\n") if style.is_verbatim else [text]):
            self._breaks += bool(at)
            if self._breaks > 1 and not style.is_verbatim and piece.strip():
                self._end(style)  # two breaks make a paragraph
            if self._breaks and (piece.strip() or (piece and style.is_verbatim)):
                self._lines.append([])
                self._breaks = 0
            if not self._breaks:
                self._lines[-1].append((self.line, piece))
            self._is_bold &= style.is_bold or not piece.strip()

    def _end(self, style: _Style) -> None:
        if lines := [line for pieces in self._lines for line in _unwrapped(pieces, style)]:
            number, self._number = self._number if style.depth else "", ""
            self._blocks.append(
                Paragraph(
                    lines, style.depth, number, style.is_verbatim, self._is_bold, is_quoted=style.is_quoted
                )
            )
        self._lines, self._is_bold, self._breaks = [], True, 1
        # Headings end with their section, but for the page's title, and one that has nothing under it yet.
        own = [] if style.start is None else self._blocks[style.start :]
        levels = [block.level for block in own if isinstance(block, Heading)]
        if levels and (style.level or not isinstance(own[-1], Heading) or isinstance(own[-1], SectionEnd)):
            self._blocks.append(SectionEnd(self.line, "", max(min(levels), 1 + (self._titles == 1))))

    def _words(self, node: Node, style: _Style = _PLAIN) -> str:
        """All its text on one line. The items of a list stay apart."""
        flow, words = _Flow(self._unseen, self._scripts, self.line), ""
        for block in flow.through(node, style):
            for text in _texts(block):
                words += f"{'; ' if words[-1:].isalnum() else ' '}{text}" if words else text
        self.line = flow.line
        return words

    def _define(self, node: Node, style: _Style) -> bool:
        """A term and its one plain definition are a field. Any other definition is an item under its term."""
        term, following = _sibling(node, "prev"), _sibling(node, "next")
        last = self._blocks[-1] if self._blocks else None
        is_single = term and term.tag == "dt" and not (following and following.tag == "dd")
        if not (is_single and isinstance(last, Paragraph)) or node.css_first("ul, ol, dl, table, pre, p + p"):
            return False
        name = _texts(last)[0].removesuffix(":")
        text = f"{name}{'' if name.endswith('?') else ':'} {self._words(node)}"
        self._blocks[-1] = replace(last, lines=[(last.lines[0][0], text)], is_bold=False)
        return True

    def _table(self, table: Node) -> Table:
        rows: list[tuple[int, list[str]]] = []
        heads: list[list[bool]] = []
        caption, spanning = "", dict[int, tuple[int, str]]()  # by column: a cell's last row, and its text
        for part in self._parts(table):
            if part.tag == "caption":
                caption = self._words(part)
            for row in self._parts(part) if part.tag != "caption" else ():
                line, cells = (
                    self.line,
                    {at: text for at, (end, text) in spanning.items() if end >= len(rows)},
                )
                heads.append([])
                at = 0
                for cell in self._parts(row):
                    while at in cells:
                        at += 1
                    text, end = self._words(cell), len(rows) + _span(cell, "rowspan") - 1
                    columns = range(at, min(at + _span(cell, "colspan"), MAX_COLUMNS))
                    cells |= dict.fromkeys(columns, text)
                    spanning |= dict.fromkeys(columns, (end, text))
                    heads[-1] += [cell.tag == "th" or part.tag == "thead"] * bool(text)
                rows.append((line, [cells.get(at, "") for at in range(max(cells, default=-1) + 1)]))
            spanning.clear()
        opening = list(takewhile(all, heads))
        names_columns = len(opening) < len(rows) and any(len(row) > 1 for row in opening)
        names_rows = any(row[:1] == [True] for row in heads[len(opening) :])
        return Table(rows, len(opening) if names_columns else 0 if names_rows else None, caption)

    def _parts(self, node: Node) -> Iterator[Node]:
        """The elements in a table, a group of rows, a row or a formula. An unseen cell keeps its place."""
        for child in node.iter():
            if mark := child.tag == "-comment" and _LINE_MARK.fullmatch(child.html or ""):
                self.line = int(mark[1])
            elif child.mem_id not in self._unseen:
                yield from [child] * (child.tag != "-comment")
            elif child.tag in ("td", "th") and "none" not in (child.attributes.get("style") or ""):
                self._unseen |= {inner.mem_id for inner in child.iter(include_text=True)}
                yield child
            else:
                self._words(child, _Style(is_seen=False))  # for its line marks


def _unwrapped(pieces: list[Line], style: _Style) -> list[Line]:
    """A line's end in the file is only a space, but each sentence keeps the line on which it starts."""
    if style.is_verbatim or pieces[0][0] == pieces[-1][0]:
        return [(pieces[0][0], "".join(text for _, text in pieces))]
    return list(sentences_at([(line, text.replace("\n", " ")) for line, text in pieces]))


def _texts(block: Block) -> list[str]:
    if isinstance(block, Table):
        texts = [" ".join(dict.fromkeys(cells)) for _, cells in block.rows]
    else:
        lines = [block.text] if isinstance(block, Heading) else [text for _, text in block.lines]
        texts = [" ".join([block.number, *lines])]
    return [words for text in texts if (words := visible(text))]


def _item_numbers(ordered: Node, unseen: set[int]) -> dict[int, str]:
    items = [one for one in ordered.iter() if one.tag == "li" and one.mem_id not in unseen]
    step, numbers = -1 if "reversed" in ordered.attributes else 1, {}
    count = _whole(ordered, "start", 1 if step > 0 else len(items)) - step
    for item in items:
        count = _whole(item, "value", count + step)
        numbers[item.mem_id] = f"{numeral(count, (ordered.attributes.get('type') or '1')[0])}."
    return numbers


def _sibling(node: Node, way: str) -> Node | None:
    found: Node | None = getattr(node, way)
    while found is not None and (found.tag or "-").startswith("-"):
        found = getattr(found, way)
    return found


def _whole(node: Node, name: str, default: int) -> int:
    digits = re.match(r"\s*(\d{1,9})", node.attributes.get(name) or "")
    return int(digits[1]) if digits else default


def _span(cell: Node, name: str) -> int:
    return _whole(cell, name, 1) or 1


def _is_layout(table: Node) -> bool:
    """It says so, or it holds headings, or it holds other tables and has no header of its own."""
    inner = [one for one in table.css("table") if one.mem_id != table.mem_id]
    is_frame = inner and len(table.css("th")) <= sum(len(one.css("th")) for one in inner)
    has_headings = table.css_first("td h1, td h2, td h3")
    return table.attributes.get("role") in ("presentation", "none") or bool(is_frame or has_headings)
