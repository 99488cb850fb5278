"""A user's own triples or terms in a file: TSV, CSV, JSON, a workbook or Parquet."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence
from itertools import islice

from nsqa.errors import InputError, unknown_name
from nsqa.formats.names import listed
from nsqa.formats.tables.columns import Columns, parse_columns
from nsqa.formats.tables.delimited import DELIMITERS, Uncommented, trimmed
from nsqa.formats.tables.grid import read_grid
from nsqa.formats.tables.headers import OPENING_ROWS, Layout, Openings, find_header
from nsqa.formats.tables.kinds import TableFormat, binary_kind, kind_of
from nsqa.formats.tables.rows import read_rows
from nsqa.formats.text import Text
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.tuples.fields import COLUMNS, converted, named_columns
from nsqa.kb.sources.tuples.glossary import entry_rows, glossary_columns, table_entries
from nsqa.kb.sources.tuples.triples import SLOTS, are_triples, table_triples, triple_columns, triple_rows

_FIELDS = {**COLUMNS["triples"], **COLUMNS["glossary"]}
_NAME_COLUMNS = (
    "Name the columns in a header, or with --columns: subject, predicate and object, or term and definition."
)


def _is_header(names: Collection[str]) -> bool:
    return bool(_fields(list(names)))


def _fields(names: Sequence[str]) -> dict[str, int]:
    """The place of each field, if the names are those of triples or of a glossary."""
    if (triples := named_columns(names, COLUMNS["triples"])).keys() >= set(SLOTS):
        return triples
    return named_columns(names, COLUMNS["glossary"]) if glossary_columns(names) else {}


_LAYOUT = Layout(_is_header, (), _NAME_COLUMNS)


def _rivals(name: str) -> list[str]:
    if name not in _FIELDS:
        raise unknown_name("field", name, _FIELDS)
    return _FIELDS[name] + (_FIELDS["predicate"] if name in COLUMNS["glossary"] else [])


def read(file: SourceFile, delimiters: str = "") -> Iterator[Row]:
    """Without `delimiters`, the content tells what the file is."""
    columns = parse_columns(file.reading.columns, _rivals)
    with file.open() as opened:
        kind = binary_kind(opened) or (TableFormat.DELIMITED if delimiters else kind_of(opened))
        text, marks = Uncommented(opened), delimiters or DELIMITERS
        is_objects = kind in (TableFormat.JSON, TableFormat.PARQUET)
        if is_objects or columns.places or columns.header:
            rows = read_rows(opened if is_objects else text, columns, _LAYOUT)
            yield from converted(rows, lambda row: _facts(row.fields, file, row.line))
        else:
            yield from _cell_rows(text, marks, file)
        for cells in (re.split(f"[{marks}]", line) for line in text.hashed.values()):
            if len(trimmed(cells)) >= len(SLOTS) and not triple_columns(cells):
                yield Skip("row that starts with #")


def _cell_layout(delimiters: str) -> Layout:
    def is_header(names: Collection[str]) -> bool:
        return _is_header(names) or bool(triple_columns(list(names)))

    return Layout(is_header, [list(SLOTS)], _NAME_COLUMNS, delimiters=delimiters, title_cells=2)


def are_tuples(openings: Openings) -> bool:
    """Whether a table's first rows have a header of triples or of a glossary, or are triples."""
    has_header = find_header(openings, Columns(), _cell_layout(DELIMITERS))
    return bool(has_header) or any(map(are_triples, openings.values()))


def _cell_rows(text: Text, delimiters: str, file: SourceFile) -> Iterator[Row]:
    grid = read_grid(text, Columns(), _cell_layout(delimiters))
    return (table_entries if "term" in _fields(grid.header.cells) else table_triples)(grid, file)


def _facts(record: Mapping[str, object], file: SourceFile, line: int) -> list[Row]:
    names, values = list(record), list(record.values())
    places = _fields(names)
    if not places:
        missing = next(slot for slot in SLOTS if slot not in named_columns(names, COLUMNS["triples"]))
        raise file.fault(f"has no {missing!r}, only {listed(names)}. {_NAME_COLUMNS}", line)
    fields = {name: values[at] for name, at in places.items()}
    return (entry_rows if "term" in fields else triple_rows)(fields, file, line)


def holds_facts(file: SourceFile) -> bool:
    """Whether its first rows have the fields of triples or of a glossary."""
    columns = parse_columns(file.reading.columns, _rivals)
    try:
        with file.open() as text:
            text.quiet = True
            rows = islice(read_rows(text, columns, _LAYOUT), OPENING_ROWS)
            return any(not isinstance(row, InputError) and _is_header(row.fields) for row in rows)
    except InputError:
        return False
