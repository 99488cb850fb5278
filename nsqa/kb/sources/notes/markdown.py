"""Markdown notes, through markdown-it: CommonMark with tables and struck-out text."""

import html
import re
from collections.abc import Iterator, Sequence

from markdown_it import MarkdownIt
from markdown_it.token import Token

from nsqa.formats.text import read_text
from nsqa.kb.sources.english import tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.notes.prose import Block, Heading, Paragraph, block_rows, text_blocks
from nsqa.kb.sources.notes.tables import Table

_FRONT_MATTER = re.compile(r"\A---\n(?:[\w-]+:.*\n)(?:.*\n)*?(?:---|\.\.\.)$", re.MULTILINE)
_FORMULA = re.compile(r"^\$\$[^$]+\$\$$", re.MULTILINE)
_COMMENT = re.compile(r"<(script|style|pre|s|del|strike)\b.*?</\1>|<!--.*?-->", re.DOTALL)
# Marks of common extensions that would otherwise end up in facts: task boxes, footnotes, callouts.
_MARKS = re.compile(r"^\[[ xX]\] |\[\^\w+\]:?|^\[!\w+\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\]|]*\|)?([^\]]*)\]\]")
_STRIKE = re.compile(r"<(/?)(?:s|del|strike)[\s>]", re.IGNORECASE)
_NESTING = {"list_item_open": 1, "list_item_close": -1}
_PARSER = MarkdownIt("commonmark").enable(["table", "strikethrough"])
_PARSER.parse("x")  # its first use compiles its rules, which two threads must not do at once


def read(file: SourceFile) -> Iterator[Row]:
    text = read_text(file.path, file.reading)
    for pattern, reason in ((_FRONT_MATTER, "front matter"), (_FORMULA, "formula")):
        text, count = pattern.subn(_line_ends, text)
        yield from (Skip(reason) for _ in range(count))
    yield from block_rows(_blocks(_PARSER.parse(text)), file)


def _line_ends(match: re.Match[str]) -> str:
    return "\n" * match[0].count("\n")


def _blocks(tokens: Sequence[Token]) -> Iterator[Block]:
    depth, table = 0, Table([])
    for at, token in enumerate(tokens):
        depth += _NESTING.get(token.type, 0)
        line = token.map[0] + 1 if token.map else 0
        if token.type in ("fence", "code_block"):
            yield Skip("code block")
        elif token.type == "html_block":
            bare = re.sub(r"<[^>]*>", _line_ends, _COMMENT.sub(_line_ends, token.content))
            yield from text_blocks(enumerate(html.unescape(bare).split("\n"), line))
        elif token.type == "tr_open":
            table.rows.append((line, []))
        elif token.type == "table_close":
            yield table
            table = Table([])
        elif token.type == "inline" and table.rows:
            table.rows[-1][1].append(tidy(" ".join(_lines(token))))
        elif token.type == "inline":
            yield _text_block(tokens[at - 1], _lines(token), line, depth)


def _text_block(opening: Token, lines: Sequence[str], first_line: int, depth: int) -> Block:
    # A rule typed straight under several lines makes them a heading, which their writer did not mean.
    if opening.type == "heading_open" and len(lines) == 1:
        return Heading(first_line, lines[0])
    return Paragraph([(number, text) for number, text in enumerate(lines, first_line) if text], depth)


def _lines(inline: Token) -> list[str]:
    """The words that a reader sees, line by line. What is struck out has been taken back."""
    pieces, struck = [], 0
    for child in inline.children or ():
        struck += {"s_open": 1, "s_close": -1}.get(child.type, 0)
        if child.type == "html_inline" and (tag := _STRIKE.match(child.content)):
            struck = max(struck + (-1 if tag[1] else 1), 0)
        if child.type in ("softbreak", "hardbreak"):
            pieces.append("\n")
        elif child.type in ("text", "code_inline") and not struck:
            pieces.append(child.content)
        elif child.type == "html_inline" and child.content.startswith("<br"):
            pieces.append(" ")
    return [tidy(_WIKI_LINK.sub(r"\1", _MARKS.sub("", line))) for line in "".join(pieces).split("\n")]
