"""A source's own words, in pieces that can be found, read and cited."""

from dataclasses import dataclass
from enum import StrEnum

from nsqa.records.text import Record, Source, Span

CELL_SEPARATOR = " | "
PASSAGE_BREAK = "\n\x1e\n"
"""It joins the passages of a premise or a context that was given as a list. Each is a document of its own."""


def unbroken(text: str) -> str:
    """A premise or a context as it is shown."""
    return text.replace(PASSAGE_BREAK, "\n\n")


class Stance(StrEnum):
    """What a document makes of a passage. Only an asserted one supports anything."""

    ASSERTED = "asserted"
    DENIED = "denied"
    """Given as false, as under "Myths"."""
    NOT_ASSERTED = "not asserted"
    """Neither true nor false: a task, a question, a rumour, a rejected proposal, an outdated rule."""


@dataclass(frozen=True, slots=True)
class PassageSentence(Record):
    """A sentence of a passage, a line of fields, or a cell of a row."""

    span: Span
    line: int
    completed: str = ""
    """What a list item says together with its lead-in, if it is no sentence alone: "The kit has no latex"."""


@dataclass(frozen=True, slots=True)
class GridRow(Record):
    """A row's place in its table, and all its cells, the empty ones too."""

    number: int
    size: int
    """How many rows the table has."""
    cells: tuple[str, ...]
    header: tuple[str, ...] = ()
    """Only the first row has it."""
    is_bulk: bool = False
    """Whether it is plain data in a large table. Then a base keeps no tuple and no vector for it."""


@dataclass(frozen=True, slots=True)
class Passage(Record):
    """A paragraph, a list item or a table's row. A long paragraph is cut at the ends of its sentences."""

    text: str
    """The characters that a reader sees, without markup. A row's cells are joined by `CELL_SEPARATOR`."""
    source: Source
    sentences: tuple[PassageSentence, ...]
    lead_in: tuple[str, ...] = ()
    """What introduces it, outermost first: a list's opening and parent items, a caption, a question."""
    stance: Stance = Stance.ASSERTED
    columns: tuple[str, ...] = ()
    """Only a row has these: the header of each of its `sentences`, which are its filled cells."""
    title: str = ""
    """The document's name, where its `section` does not begin with one."""
    id: int = 0
    """Unique in its base or context. A document's passages have consecutive ids, in the order of reading."""
    is_verbatim: bool = False
    """Code: each line stands alone, and none gives a tuple."""
    grid: GridRow | None = None
    """Of a table's row under a header. Where a row gives several passages, the first has it."""

    def quote(self, sentence: PassageSentence) -> str:
        return self.text[slice(*sentence.span)]

    @property
    def headings(self) -> tuple[str, ...]:
        return (self.title, *self.source.section) if self.title else self.source.section

    @property
    def body(self) -> str:
        """Its text. A row has each cell after its header: "City: Oslo; Year: 2020"."""
        if not self.columns:
            return self.text
        cells = zip(self.columns, (one.completed or self.quote(one) for one in self.sentences), strict=True)
        return "; ".join(f"{column}: {cell}" if column else cell for column, cell in cells)

    @property
    def in_context(self) -> str:
        """All the words by which it is found."""
        return " ".join([*(f"{heading}:" for heading in self.headings), *self.lead_in, self.body])
