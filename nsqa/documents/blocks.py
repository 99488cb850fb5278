"""What a back end gives: a file's visible text, block by block, in the order of reading."""

from dataclasses import dataclass

from nsqa.formats.text import Line

ASIDE_LEVEL = 10
"""The headings of a side box are deeper than this, and one of this level with no text ends the box."""


@dataclass(frozen=True)
class Paragraph:
    lines: list[Line]
    """Each with its place. A hard-wrapped paragraph has several, and so has one with line breaks."""
    depth: int = 0
    """0 for running text. It grows with the nesting of a list item."""
    is_open_task: bool = False
    """Whether it has an empty check box."""
    is_verbatim: bool = False
    """Code, where each line stands alone."""
    is_bold: bool = False
    """Whether all of it is bold. A short one is then taken for a heading."""


@dataclass(frozen=True)
class Heading:
    line: int
    text: str
    level: int = 1
    """It ends the sections of its own level and deeper. Level 0 is the document's title."""


@dataclass(frozen=True)
class Table:
    rows: list[tuple[int, list[str]]]
    """Each with its place. A merged cell's text stands in every column and row that it spans."""
    header_rows: int | None = None
    """How many of the first rows name the columns. None if the file does not say."""
    caption: str = ""


Block = Paragraph | Heading | Table
