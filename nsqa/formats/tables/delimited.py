"""Delimited text as rows of cells. A row that cannot be split comes as its error, and reading goes on."""

import csv
import re
from collections import deque
from collections.abc import Iterator, Sequence

from nsqa.errors import InputError
from nsqa.formats.limits import MAX_COLUMNS, MAX_ROW_CHARACTERS, MAX_ROW_LINES
from nsqa.formats.text import Line, Text

Cells = tuple[int, list[str]]
"""A row's first line, and its cells."""

DELIMITERS = "\t,;|"

_QUOTED = re.compile(r'"((?:[^"]++|"")*+)"')
_BRACKETED = re.compile(r"\[.*\]|{.*}", re.DOTALL)  # a list or an object, as pandas saves it
# "#1 cause of death" is a subject. `sep=;` is a note for Excel.
_COMMENT = re.compile(r'[ ]*#(?!\d).*|"#(?!\d)[^"]*"[,;\t]*|sep=.')

csv.field_size_limit(2**31 - 1)  # the default refuses a cell of 128 kB


class Uncommented(Text):
    """A text with its comment lines left blank. `hashed` has those read so far that could be rows."""

    def __init__(self, text: Text) -> None:
        super().__init__(text.content, text.reading)
        self.hashed: dict[int, str] = {}

    def lines(self) -> Iterator[Line]:
        for number, line in super().lines():
            is_comment = _COMMENT.fullmatch(line)
            if is_comment and not line.startswith("# "):
                self.hashed[number] = line
            yield number, "" if is_comment else line


class _Lines(Iterator[Line]):
    """Lines that were read for a quote that proved stray are read `again`."""

    def __init__(self, lines: Iterator[Line]) -> None:
        self._lines, self.again = lines, deque[Line]()

    def __next__(self) -> Line:
        return self.again.popleft() if self.again else next(self._lines)


def split_rows(
    text: Text, delimiter: str, *, below: int = 0, width: int = 0, one_line: bool = False
) -> Iterator[Cells | InputError]:
    """The rows that are not empty, after line `below`. Their expected `width` shows up stray quotes.

    With `one_line`, a quote in TSV never spans a tab or a line: SciTail opens some and never closes them.
    """
    lines = _Lines(text.lines())
    for number, line in lines:
        cells: list[str] | InputError
        if line.count(delimiter) >= MAX_COLUMNS and '"' not in line:
            cells = _too_wide(text, number)
        elif delimiter == "\t" and (one_line or '"' not in line):
            cells = tab_cells(line)
        else:
            taken = [(number, line)]
            cells, used = _row(text, taken, lines, delimiter, width if number > below else 0)
            lines.again.extendleft(reversed(taken[used:]))
        if number <= below:
            continue
        if isinstance(cells, InputError):
            yield cells
        elif len(cells) > MAX_COLUMNS:
            yield _too_wide(text, number)
        elif any(map(str.strip, cells)):
            yield number, cells


def tab_cells(line: str) -> list[str]:
    """A whole cell in quotes is a spreadsheet's doing; any other quote is text."""
    cells = line.split("\t")
    if '"' not in line:
        return cells
    return [match[1].replace('""', '"') if (match := _QUOTED.fullmatch(cell)) else cell for cell in cells]


def trimmed(cells: Sequence[str]) -> list[str]:
    """Spreadsheets pad rows with empty cells."""
    end = len(cells)
    while end and not cells[end - 1].strip():
        end -= 1
    return list(cells[:end])


def filled(cells: Sequence[str]) -> list[str]:
    return [cell for cell in cells if cell.strip()]


def separates(delimiter: str, text: str) -> bool:
    """Whether the text has the mark as prose does not: with no space after it, and not as in 1,000."""
    mark = re.escape(delimiter)
    return bool(re.search(rf"(?<!\d){mark}(?=\S)|{mark}(?!\d{{3}}\b)(?=\S)", text))


def _too_wide(text: Text, number: int) -> InputError:
    return InputError(f"the row has over {MAX_COLUMNS:,} columns, which is the limit.", text.name, number)


def _row(
    text: Text, taken: list[Line], lines: Iterator[Line], delimiter: str, width: int
) -> tuple[list[str] | InputError, int]:
    """The row that `taken` starts, and how many lines it has. Lines that were read for it join `taken`."""
    number, first = taken[0]
    try:
        reader = csv.reader(
            _feed(taken, lines), delimiter=delimiter, skipinitialspace=delimiter != "\t", strict=True
        )
        cells = next(reader)
    except csv.Error as error:
        if delimiter == "\t":
            return tab_cells(first), 1
        why = "a quote opens and does not close" if len(taken) > 1 or "end of data" in str(error) else error
        cause = f"not valid CSV ({why}). Put a cell that has quotes in quotes, and double those within it."
        return InputError(cause, text.name, number), 1
    if delimiter == "\t" and any("\t" in cell for cell in cells) and (len(taken), len(cells)) != (1, width):
        return tab_cells(first), 1
    if len(taken) == 1 or not width:
        return cells, len(taken)
    if len(cells) == width and all(_BRACKETED.fullmatch(cell) for cell in cells if "\n" in cell):
        return cells, len(taken)
    # Two stray quotes make one valid cell of all the rows between them.
    spanning = delimiter.join(cell if "\n" in cell else "" for cell in cells).split("\n")
    counts = [line.count(delimiter) + 1 for line in spanning]
    if min(counts[0], counts[-1]) < width:
        return cells, len(taken)
    as_rows = [count == width for count, line in zip(counts, spanning, strict=True) if line.strip()]
    spanned = any(separates(delimiter, cell) for cell in cells if "\n" in cell)
    if delimiter == "\t" and len(cells) != width:
        return tab_cells(first), 1
    span = f"a quote opens here and closes on line {taken[-1][0]}"
    if width > 1 and (len(cells) != width or (spanned and all(as_rows))):
        cause = f"{span}, but each of these lines looks like a row. Remove the stray quotes."
        return InputError(cause, text.name, number), 1
    if width == 1 or all(as_rows) or (spanned and 2 * sum(as_rows) >= len(as_rows)):
        text.doubt(number, f"{span}, so these lines are read as one row. If they are not, remove the quotes.")
    return cells, len(taken)


def _feed(taken: list[Line], lines: Iterator[Line]) -> Iterator[str]:
    """The csv module asks for another line only while a quote is open."""
    size = 0
    while (size := size + len(taken[-1][1])) <= MAX_ROW_CHARACTERS and len(taken) <= MAX_ROW_LINES:
        yield taken[-1][1] + "\n"
        if (line := next(lines, None)) is None:
            return
        taken.append(line)
