"""What a table's rows are: titles, header, records, fields, headings of its parts, or notes."""

import re
from collections.abc import Collection, Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

from nsqa.documents.blocks import Paragraph, Table
from nsqa.documents.structure.cutting import PASSAGE_WORDS
from nsqa.documents.structure.phrases import has_clause, is_name
from nsqa.documents.structure.stance import announced
from nsqa.documents.wrapping import STOP
from nsqa.formats.tables.delimited import Cells, filled
from nsqa.formats.tables.headers import OPENING_ROWS
from nsqa.formats.text import visible
from nsqa.language.word_classes import WORDS
from nsqa.language.word_lists import any_of
from nsqa.records.passages import GridRow

_YEAR = re.compile(r"\b(?:1[5-9]|20)\d\d\b")
_VALUE = re.compile(r"[-+~<>$€£ ]*\d[\d,. ]*(?:%|[kKM]|[$€£])?|\S+@\S+|https?://\S+|\S+(?: \S+){3,}\.")
_UNIT = re.compile(r"[(\[].*[)\]]|\D{1,8}")
_SCALE = re.compile(
    r"(?i)(?:[(,]|^|\b(?:figures|amounts|values|numbers)\b[\w ]{0,20}?)"
    r"(?:[$€£ ]*\bin [$€£ ]*| ?[$€£] ?)((?:thousand|[mb]illion)s\b|['’]?000s?(?![\d.,]))"
)
_FIGURE = re.compile(r"[-($€£ ]*\d[\d,. ]*\)?")
_UNSCALED = re.compile(r"(?i)[%#(]|\b(?:year|per|id|no|notes?|rank|code)\b")
TOTAL = re.compile(r"(?i)(?:sub|grand )?total:?")
_FIELD_NAME = re.compile(rf"(?i)(?:name|\b{any_of(WORDS.field_names)})s?$")
_NAME_WORDS = 3
_SAMPLE = 20  # rows that show what a column holds
_LARGE = 2000  # rows; the tuples and vectors of more would take minutes
_DATA_WORDS = 8  # a cell of more is prose, which a reader must find by its meaning


class TableRow(NamedTuple):
    line: int
    cells: list[tuple[str, str]]
    """Those that are filled, each after the name of its column."""
    header: tuple[str, ...] = ()
    whole: tuple[str, ...] = ()
    """All its cells, if it fits a header."""


class Caption(NamedTuple):
    """It leads into the rows below it. That of a part holds until the next part."""

    line: int
    text: str
    of_part: bool = False


class Field(NamedTuple):
    line: int
    text: str


Part = TableRow | Caption | Field | Paragraph


def grid_rows(header: Sequence[str], rows: Sequence[tuple[str, ...]]) -> Iterator[GridRow]:
    for number, cells in enumerate(rows):
        is_bulk = len(rows) > _LARGE and number > 0 and all(cell.count(" ") < _DATA_WORDS for cell in cells)
        yield GridRow(number, len(rows), cells, () if number else tuple(header), is_bulk)


def table_parts(table: Table, notes: Sequence[str] = ()) -> Iterator[Part]:
    """`notes` stand above it."""
    rows, header_rows = _trimmed(table)
    if caption := visible(table.caption):
        yield Caption(table.rows[0][0] if table.rows else 1, caption)
    is_page = header_rows is None and any(
        cell.count(" ") > PASSAGE_WORDS for _, top in rows[:1] for cell in top
    )
    if len(rows) < 2 or len(rows[0][1]) < 2 or is_page:
        yield from _prose(rows, header_rows)
        return
    titles = next((at for at, row in enumerate(rows) if not _is_title(row[1], header_rows)), len(rows))
    if titles > OPENING_ROWS:  # too many for titles: a column of text, above a table
        yield from (Paragraph([(line, _joined(cells))]) for line, cells in rows[:titles])
    else:
        yield from (Caption(line, _joined(cells)) for line, cells in rows[:titles])
    scale = _SCALE.search(" ".join([*notes, caption, *(_joined(cells) for _, cells in rows[:titles])]))
    rows = rows[titles:]
    header_rows = _header_rows(rows) if header_rows is None else max(header_rows - titles, 0)
    header = [cells for _, cells in rows[:header_rows]]
    body = [row for row in rows if row[1] not in header]  # joined files and printed pages repeat the header
    if scale and header and body:  # "All figures are in thousands" is of each column of amounts
        unit = scale[1].lower() if scale[1].isalpha() else "thousands"
        header[-1] = [
            f"{name} ({unit})" if _FIGURE.fullmatch(cell) and not _UNSCALED.search(name) else name
            for name, cell in zip(header[-1], body[0][1], strict=True)
        ]
    yield from _body(body, header, table.loose) if body else _prose(rows[:header_rows], None)


def _trimmed(table: Table) -> tuple[list[Cells], int | None]:
    """Without empty rows and columns, and with rows of one width."""
    rows = [(line, [visible(cell) for cell in cells]) for line, cells in table.rows]
    header_rows = table.header_rows and sum(any(cells) for _, cells in rows[: table.header_rows])
    used = sorted({at for _, cells in rows for at, cell in enumerate(cells) if cell})
    even = [
        (line, [cells[at] if at < len(cells) else "" for at in used]) for line, cells in rows if any(cells)
    ]
    return even, header_rows


def _joined(cells: Sequence[str]) -> str:
    """A row that is no record, as one line. A label in a cell of its own stays before its value."""
    return " ".join(dict.fromkeys(filled(cells)))


def _prose(rows: Sequence[Cells], header_rows: int | None) -> Iterator[Part]:
    """A box around text, or a list in one column."""
    if len(rows) == 1 and not any(STOP.search(cell) for cell in rows[0][1]) and len(rows[0][1]) > 1:
        yield from _body(rows, [])
        return
    first = rows[0][1][0] if rows else ""
    is_label = len(first.split()) <= _NAME_WORDS and not STOP.search(first) and not has_clause(first)
    is_list = (
        len(rows) > 1 and len(rows[0][1]) == 1 and (is_label if header_rows is None else header_rows > 0)
    )
    for at, (line, cells) in enumerate(rows):
        yield from (
            Paragraph([(line, cell)], int(is_list and at > 0)) for cell in dict.fromkeys(filled(cells))
        )


def _is_lone(cells: Sequence[str]) -> bool:
    return bool(cells[0]) and len(set(filled(cells))) == 1


def _is_title(cells: Sequence[str], header_rows: int | None) -> bool:
    is_short = header_rows is None and len(cells) > 2 and bool(cells[0]) and not any(cells[2:])
    return _is_lone(cells) or is_short


def _form_fields(cells: Sequence[str]) -> list[str]:
    """Those of a row of several labels, each with its value in the next cell. Any other row has none."""
    pairs = list(zip(cells[::2], cells[1::2], strict=False))
    is_form = (
        len(cells) % 2 == 0
        and len(pairs) > 1
        and all(label.endswith(":") and not value.endswith(":") for label, value in pairs)
    )
    return [f"{label} {value}" for label, value in pairs if value] if is_form else []


def _header_rows(rows: Sequence[Cells]) -> int:
    """Where the file does not say: the first row is a header, unless it looks like those below it."""
    full = [cells for _, cells in rows[:_SAMPLE] if not _is_lone(cells)]
    if len(rows) < 2 or not full or _form_fields(full[0]) or _is_data(full[0], full[1:]):
        return 0
    if _is_like_records(top := full[0], full[1:]):
        return 0
    labels = [cells[0].endswith(":") or cells[0].lower() in WORDS["field_names"] for cells in full]
    is_labelled = labels[0] and 2 * sum(labels[1:]) >= len(labels[1:])
    if len(top) == 2 and len(full) > 1 and (is_labelled or _opens_form(full)):
        return 0
    is_second = len(full) > 2 and full[1] is rows[1][1] and not _is_data(full[1], full[2:])
    return 1 + (is_second and _continues_header(*full[:3]))


def _opens_form(rows: Sequence[Sequence[str]]) -> bool:
    """Whether common words run down the left, and a name stands where a header would have one more."""
    return " " in rows[0][1] and is_name(rows[0][1]) and not any(is_name(cells[0]) for cells in rows)


def _is_like_records(top: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """For a row of words: whether one comes again in its column, or it opens with a name as the others do."""
    below = [cells for cells in below if cells != top]
    if not all(top) or len(set(top)) < len(top) or not below or any(map(_VALUE.fullmatch, below[0])):
        return False
    columns = list(zip(top, *below, strict=True))
    if not _FIELD_NAME.search(top[0]) and any(first in rest for first, *rest in columns):
        return True
    alike = (
        2 * sum(is_name(cell) == is_name(first) for cell in rest) >= len(rest) for first, *rest in columns
    )
    return not any(map(_FIELD_NAME.search, top)) and is_name(top[0]) and all(alike)


def _continues_header(top: Sequence[str], second: Sequence[str], third: Sequence[str]) -> bool:
    """Whether the second row gives units, or tells apart the columns that one name above it spans."""
    has_number = [bool(re.search(r"\d", cell)) for cell in third]
    if not second[0] and all(
        has_number[at] and _UNIT.fullmatch(cell) for at, cell in enumerate(second) if cell
    ):
        return True
    is_label = [cell.lower() in WORDS["field_names"] for cell in second]
    return any(
        top[at] == top[at - 1] if top[at] else has_number[at] or is_label[at]
        for at in range(1, len(top))
        if second[at] and second[at] != second[at - 1]
    )


def _is_data(cells: Sequence[str], below: Sequence[Sequence[str]]) -> bool:
    """Whether a cell is a value, or has digits and the form of a cell below it. A year may name a column."""
    for at, cell in enumerate(cells):
        is_value = _VALUE.fullmatch(cell) and not _YEAR.fullmatch(cell)
        if is_value or (
            re.search(r"\d", cell)
            and 2 * sum(_form(row[at]) == _form(cell) for row in below) > len(below) / 2
        ):
            return True
    return False


def _form(cell: str) -> str:
    return re.sub(
        r"\d[\d,.]*", "9", re.sub(r"[^\W\d]+", "a", _YEAR.sub("#", cell) if cell[:1].isdigit() else cell)
    )


def _columns(header: Sequence[Sequence[str]]) -> list[str]:
    """Several rows of names are joined: "2020 Sales"."""
    rows = [["" if cell == "-" else cell for cell in row] for row in header]
    for row, below in zip(rows, header[1:], strict=False):
        for at in range(1, len(row)):
            row[at] = row[at] or (row[at - 1] if below[at] and below[at - 1] else "")
    return [_joined(names).removesuffix(":") for names in zip(*rows, strict=True)]


def _body(rows: Sequence[Cells], header: Sequence[list[str]], loose: Collection[int] = ()) -> Iterator[Part]:
    columns = _columns(header) if header else [""] * len(rows[0][1])
    names = tuple(columns)
    last = max((at for at, (_, cells) in enumerate(rows) if not _is_lone(cells)), default=-1)
    lone = [at for at, (line, cells) in enumerate(rows[: last + 1]) if _is_lone(cells) and line not in loose]
    has_parts = len(lone) > 1 and lone[0] == 0 and all(b - a > 1 for a, b in pairwise(lone))
    for at, (line, cells) in enumerate(rows):
        first = cells[0]
        if line in loose:
            yield TableRow(line, [("", first)])
            continue
        if _is_lone(cells):
            is_marked = all(cells) or first.endswith(":") or announced(first) is not None
            is_note = len(first.split()) > _NAME_WORDS or ":" in first or bool(STOP.search(first))
            is_note |= 0 <= last < at and line - rows[last][0] > at - last  # set off below the table
            if at < last and (is_marked or has_parts):
                yield Caption(line, first, of_part=True)
                continue
            if is_marked or is_note or not header:
                yield Paragraph([(line, first)])
                continue
        if not header and (fields := _form_fields(cells)):
            yield from (Field(line, text) for text in fields)
        elif not header and len(cells) == 2 and all(cells) and not has_clause(first) and "?" not in first:
            yield Field(line, f"{first.removesuffix(':').rstrip()}: {cells[1]}")
        else:
            named = [(name, cell) for name, cell in zip(columns, cells, strict=True) if cell]
            if not first and TOTAL.fullmatch(named[0][1]):  # a label, and no value of its column
                named[0] = "", named[0][1]
            yield (
                TableRow(line, list(dict.fromkeys(named)), names, tuple(cells))
                if header
                else TableRow(line, named)
            )
