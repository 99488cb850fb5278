"""Where a table's header is, which delimiter it has, and what must not pass for a header or for data."""

from collections import Counter
from collections.abc import Callable, Collection, Mapping, Sequence
from typing import NamedTuple

from nsqa.errors import InputError
from nsqa.formats.limits import MAX_COLUMNS
from nsqa.formats.names import field_name, listed
from nsqa.formats.tables.columns import NO_HEADER, Columns
from nsqa.formats.tables.delimited import DELIMITERS, Cells, filled, separates, trimmed

OPENING_ROWS = 10  # a spreadsheet may have a title and notes above its header

Openings = Mapping[str, list[Cells]]
"""A table's first rows, under each delimiter that it may have; or a sheet's, under its name."""


class Layout(NamedTuple):
    """What a reader knows of its tables. `cure` ends the error for a table that it does not recognise.

    A table with no header takes the names in `headerless` that fit its width. `is_row` tells a row of such
    a table for certain. `sections` allows headings among the rows.

    Where a header is the exception, `delimiters` are those that a table without one may have, and it takes
    the first of `headerless` if none fits. A row that fills over `title_cells` cells stands above no header.
    """

    is_header: Callable[[Collection[str]], bool]
    headerless: Sequence[Sequence[str]]
    cure: str
    is_row: Callable[[Sequence[str]], bool] = lambda _: False
    sections: bool = False
    delimiters: str = ""
    title_cells: int = MAX_COLUMNS


class Header(NamedTuple):
    way: str
    line: int
    cells: list[str]

    @property
    def names(self) -> list[str]:
        return [field_name(cell) for cell in self.cells]


def find_header(openings: Openings, columns: Columns, layout: Layout) -> Header | None:
    """The widest header under any reading, since a title such as "Questions" also passes for one."""
    found = []
    for way, rows in openings.items():
        for line, cells in rows:
            if _passes(header := Header(way, line, cells), columns, layout):
                found.append(header)
            if len(filled(cells)) > layout.title_cells:
                break

    def fit(header: Header) -> tuple[int, int]:
        split = sum(len(cells) > 1 for _, cells in openings[header.way]) if layout.delimiters else 0
        # A row of data may pass too, and must not win by its number, which pandas writes under no name.
        return split, len(filled(header.names)) - header.names[0].isdigit()

    return max(found, key=fit, default=None)


def _passes(header: Header, columns: Columns, layout: Layout) -> bool:
    if columns.missing(header.names) is not None:
        return False
    if columns.header is not None:
        return header.line == columns.header
    if columns.names or layout.is_header(header.names):
        return True
    # Columns that are given by number are in every row, so only the others can show a header.
    picked = [name for name, _ in columns.picks(header.names)]
    return not layout.is_header(columns.places) and layout.is_header(picked)


def check_header(header: Header, openings: Openings, columns: Columns, layout: Layout, file: str) -> None:
    if columns.header is not None or layout.delimiters:
        return
    width = len(trimmed(header.names))
    for line, cells in openings[header.way]:
        sentences = sum(" " in cell.strip() for cell in cells)
        if line < header.line and len(trimmed(cells)) == width and sentences > 1:
            raise InputError(
                f"this row stands above the header on line {header.line}. Move or remove it.", file, line
            )
    named = sum(map(bool, header.names))
    if not columns.names:
        for way, rows in openings.items():
            below = [row for row in rows if row[0] > header.line]
            # "Questions | Year 7" is a title too, where it leaves several columns with no name.
            is_short = named == 1 or (way == header.way and below and len(trimmed(below[0][1])) > width + 1)
            if below and is_short and _opens_table(below, way, openings[header.way]):
                raise InputError(
                    f"this looks like a title, above a table whose columns on line {below[0][0]} have "
                    f"unknown names. {layout.cure}",
                    file,
                    header.line,
                )


def _opens_table(rows: Sequence[Cells], way: str, as_one_column: Sequence[Cells]) -> bool:
    """Under a lone name, "Mars, a planet, is red." is a text; "Item,First,Second" is a header."""
    line, cells = rows[0]
    if len(names := filled(cells)) < 2 or names[0].strip().isdigit():
        return False
    if way in DELIMITERS and 2 * sum(len(other) == len(cells) for _, other in rows) <= len(rows):
        return False
    whole = dict(as_one_column).get(line, [])
    split = way in DELIMITERS and len(whole) == 1 and separates(way, whole[0])
    return split or (len(rows) > 1 and all(_is_name(cell, 3) for cell in names))


def _is_name(cell: str, words: int) -> bool:
    return len(cell.split()) <= words and not cell.rstrip().endswith((".", "?", "!"))


def no_header(openings: Openings, columns: Columns, layout: Layout, file: str) -> InputError:
    rows = [row for rows in openings.values() for row in rows if columns.header in (None, NO_HEADER, row[0])]
    if not rows:
        return InputError(f"line {columns.header} is not among the first {OPENING_ROWS} rows.", file)
    named = [(line, [field_name(cell) for cell in cells]) for line, cells in rows]
    line, names = max(
        named, key=lambda row: (sum(name in row[1] for name in columns.names), len(trimmed(row[1])), -row[0])
    )
    if (missing := columns.missing(names)) is not None:
        cause = f"there is no column {missing!r}. This row has {len(names)}: {listed(names)}."
        return InputError(cause, file, line)
    forms = f" nor tab-separated rows of {', '.join(layout.headerless[0])}" if layout.headerless else ""
    found = f"found neither a header{forms}" if forms else "found no header"
    return InputError(f"{found}. {layout.cure}", file, min(line for line, _ in rows))


def usual_width(rows: Sequence[Cells], *, padded: bool) -> int:
    widths = Counter(len(trimmed(cells) if padded else cells) for _, cells in rows)
    return widths.most_common(1)[0][0] if rows else 0


def likeliest_delimiter(openings: Openings, lines: Mapping[int, str], width: int) -> str:
    """With no header to show it: the one that most often gives rows of one width, `width` or more."""

    def fit(way: str) -> tuple[bool, int, int]:
        rows = openings[way]
        usual = usual_width(rows, padded=False)
        even = [line for line, cells in rows if len(cells) == usual]
        apart = sum(way == "\t" or separates(way, lines.get(line, "")) for line in even)
        # One column of sentences may have a comma in each.
        fits = usual >= max(width, 2) and (width > 1 or 2 * apart > len(rows))
        return (True, apart, len(even)) if fits else (False, 0, 0)

    return max(openings, key=fit)


def check_headerless(rows: Sequence[Cells], places: Collection[int], layout: Layout, file: str) -> None:
    """Names above rows of sentences are a header that was not recognised."""
    names = [all(_is_name(cell, 2) for at, cell in enumerate(cells) if at in places) for _, cells in rows]
    if names[:2] == [True, False] and not any(names[1:]) and not layout.is_row(rows[0][1]):
        raise InputError(
            f"this looks like a header of unknown names. {layout.cure} "
            "If it is a row of data, add header=none to --columns.",
            file,
            rows[0][0],
        )
