"""What a back end gives: a file's visible text, block by block, in the order of reading."""

from collections.abc import Collection
from dataclasses import dataclass

from nsqa.formats.text import Line

TYPED_LEVEL = 7
"""Headings that are known only by their look are of this level or deeper, below every marked one."""


@dataclass(frozen=True, kw_only=True)
class _Voiced:
    is_quoted: bool = False
    is_doubted: bool = False
    """Whether its marks keep it from being asserted, as an empty check box does."""


@dataclass(frozen=True)
class Paragraph(_Voiced):
    lines: list[Line]
    """Each with its place. A hard-wrapped paragraph has several, and so has one with line breaks."""
    depth: int = 0
    """0 for running text. It grows with the nesting of a list item."""
    number: str = ""
    """What an item is counted by: "3.", "(a)", "4.2"."""
    is_verbatim: bool = False
    """Code, where each line stands alone."""
    is_bold: bool = False
    """Whether all of it is bold. A short one is then taken for a heading."""
    is_done: bool = False
    """Whether it is a ticked task, such as "Book the van", which says more than its words."""


@dataclass(frozen=True)
class Heading(_Voiced):
    line: int
    text: str
    level: int = 1
    """It ends the sections of its own level and deeper. Level 0 is the document's title."""
    number: str = ""


class SectionEnd(Heading):
    """It has no text, and opens no section."""


@dataclass(frozen=True)
class Table(_Voiced):
    rows: list[tuple[int, list[str]]]
    """Each with its place. A merged cell's text stands in every column and row that it spans."""
    header_rows: int | None = None
    """How many of the first rows name the columns. None if the file does not say."""
    caption: str = ""
    loose: Collection[int] = ()
    """The places of rows that could not be cut into their columns. Each is one cell, under no header."""
    is_whole: bool = True
    """Whether none of its rows is hidden or left out."""


Block = Paragraph | Heading | Table
