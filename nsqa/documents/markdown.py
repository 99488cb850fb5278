"""Markdown, through markdown-it. It is rendered as HTML, so that the HTML inside it is read alike."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import cache
from html import escape
from typing import TYPE_CHECKING, Any

from nsqa.documents.blocks import Block, Heading, Paragraph
from nsqa.documents.html import line_mark, marked_blocks, with_line_marks
from nsqa.errors import InputError
from nsqa.formats.limits import MAX_NESTING
from nsqa.formats.text import Text

if TYPE_CHECKING:
    from markdown_it import MarkdownIt
    from markdown_it.token import Token

_FRONT_MATTER = re.compile(r"---[ \t]*\n([\w -]+:.*\n(?:.*\n)*?)(?:---|\.\.\.)[ \t]*$", re.MULTILINE)
_FORMULA = re.compile(r"^\$\$([^$]+)\$\$$", re.MULTILINE)
_FOOTNOTE = re.compile(r"^\[\^\w+\]: ?", re.MULTILINE)
# Outside code: `##Salary` with no space, as Markdown was written before CommonMark; and lines that no reader
# sees, which are a comment, and the frames of Notion's and Docusaurus's callouts.
_DIALECT = re.compile(
    r"(?m)^(?:(?P<code> *(?P<fence>```|~~~).*\n(?:.*\n)*? *(?P=fence))"
    r"|(?P<hashes>#{2,6}(?=[^\W\d])|#(?=[A-Z][a-z]))(?=[^#{\n]+#*$)"
    r"|%%(?:(?!%%).)*\n(?:(?!%%)[\s\S])*%%$|</?aside>$|:::+ ?(?:note|tip|info|warning|caution|danger|$) *)"
)
_TASK_CALLOUT = re.compile(r"(?im)^> \[!todo\][+-]?")
_HIGHLIGHT = re.compile(r"(?<![\w=])==([^\s=](?:[^=]*[^\s=])?)==(?![\w=])")
# Marks of common extensions: footnotes, callouts, a heading's or a block's id, comments and embedded files.
_MARKS = re.compile(r"\[\^\w+\]|^\[!\w+\][+-]?|\{#[\w-]+\}$| \^[a-z\d]{6}$|%%.+?%%|!\[\[[^\[\]]*\]\]")
_WIKI_LINK = re.compile(r"\[\[(?:[^\[\]|]*\|)?([^\[\]]*)\]\]")
_BARE_TAG = re.compile(r"<(?!(?:br|hr|wbr|p|li|d[dt]|t[dhr])>)([\w -]+)>", re.IGNORECASE)
_DEEPEST = 2 * MAX_NESTING  # a list and its item are a level each


def read(text: Text) -> Iterator[Block]:
    source = "".join(text.blocks())
    if (front := _FRONT_MATTER.match(source)) and (fields := _front_matter(front[1])):
        yield from fields
        source = "\n" * front[0].count("\n") + source[front.end() :]
    source = _FORMULA.sub(lambda math: f"```{math[1]}```" if math[1][0] == "\n" else math[0], source)
    source = _DIALECT.sub(
        lambda found: f"{found[0]} " if found["hashes"] else found["code"] or "\n" * found[0].count("\n"),
        source,
    )
    tokens = _parser().parse(_FOOTNOTE.sub("", _TASK_CALLOUT.sub("> [ ] To do:", source)))
    if deep := next((token for token in tokens if token.level >= _DEEPEST and token.map), None):
        line = deep.map and deep.map[0] + 1
        raise InputError(f"is nested over {MAX_NESTING} deep, which is the limit.", text.name, line or None)
    closed = {name.lower() for name in re.findall(r"</([\w-]+)", source)}
    yield from marked_blocks("".join(_rendered(tokens, closed)), text.name)


def _front_matter(source: str) -> list[Block]:
    """None if it is no YAML: then the dashes are rules."""
    import yaml

    def spelled(node: Any, name: str) -> Iterator[tuple[int, str, str]]:
        if isinstance(node, yaml.MappingNode):
            for key, value in node.value:
                yield from spelled(value, f"{name} {key.value}".strip())
        else:
            items = node.value if isinstance(node, yaml.SequenceNode) else [node]
            if values := [item.value for item in items if isinstance(item, yaml.ScalarNode) and item.value]:
                yield node.start_mark.line + 2, name, ", ".join(values)
            for item in items:
                yield from spelled(item, name) if isinstance(item, yaml.MappingNode) else ()

    try:
        if any(isinstance(event, yaml.AliasEvent) for event in yaml.parse(source)):  # it may have no end
            return []
        fields = list(spelled(yaml.compose(source), ""))
    except (yaml.YAMLError, RecursionError):
        return []
    titles = [Heading(line, value, 0) for line, name, value in fields if name.lower() == "title"]
    lines = [(line, f"{name}: {value}") for line, name, value in fields if name.lower() != "title"]
    return [*titles, *(Paragraph([line]) for line in lines)]


@cache
def _parser() -> MarkdownIt:
    from markdown_it import MarkdownIt

    parser = MarkdownIt("commonmark", {"maxNesting": _DEEPEST + 4}).enable(["table", "strikethrough"])
    parser.parse("x")  # its first use compiles its rules, which two threads must not do at once
    return parser


def _rendered(tokens: Sequence[Token], closed: set[str]) -> Iterator[str]:
    line = 1
    for at, token in enumerate(tokens):
        line = token.map[0] + 1 if token.map else line
        yield line_mark(line)
        if token.type == "inline":
            yield from _inline(token.children or [], line, closed)
        elif token.type == "html_block":
            yield with_line_marks(token.content, line)
        elif token.type in ("fence", "code_block"):
            first = line + (token.type == "fence")
            yield f"<pre>{line_mark(first)}{with_line_marks(escape(token.content), first)}</pre>"
        else:
            # A rule typed straight under several lines makes them a heading, which their writer did not mean.
            if token.type == "heading_open" and "\n" in tokens[at + 1].content:
                token.tag = tokens[at + 2].tag = "p"
            yield _tag(token)


def _tag(token: Token) -> str:
    kept = "".join(f' {name}="{escape(str(value))}"' for name, value in token.attrs.items())
    return f"</{token.tag}>" if token.nesting < 0 else f"<{token.tag}{kept}>"


def _inline(tokens: Sequence[Token], line: int, closed: set[str]) -> Iterator[str]:
    """`closed` has the tags that the file closes. Another, such as <your name>, is text."""
    is_literal, before = list[bool](), ""
    for token in tokens:
        if token.type in ("softbreak", "hardbreak"):
            yield f"<br>{line_mark(line := line + 1)}"
        elif token.type == "html_inline":
            bare = _BARE_TAG.fullmatch(token.content)
            yield escape(bare[0]) if bare and bare[1].split()[0].lower() not in closed else token.content
            yield line_mark(line := line + token.content.count("\n"))
        elif token.type == "text":
            yield escape(_WIKI_LINK.sub(r"\1", _HIGHLIGHT.sub(r"\1", _MARKS.sub("", token.content))))
        elif token.type == "code_inline":
            yield escape(token.content)
        elif token.nesting > 0:  # the stars of 2*3*4 multiply
            multiplies = (
                before.isalnum() if token.markup == "*" else token.markup == "**" and before.isdigit()
            )
            is_literal.append(multiplies)
            yield token.markup if multiplies else _tag(token)
        elif token.nesting < 0:
            yield token.markup if is_literal.pop() else _tag(token)
        before = token.content[-1:] if token.type == "text" else ""
