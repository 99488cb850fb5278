"""A user's own triples or terms in a file: TSV, CSV, JSON, a workbook or Parquet."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice

from nsqa.errors import InputError, unknown_name
from nsqa.formats.names import listed
from nsqa.formats.tables.columns import Columns, parse_columns
from nsqa.formats.tables.delimited import DELIMITERS
from nsqa.formats.tables.headers import OPENING_ROWS, Layout
from nsqa.formats.tables.rows import TableFormat, binary_kind, kind_of, read_rows
from nsqa.formats.tables.workbooks import LostCell
from nsqa.formats.text import Text
from nsqa.kb.sources.english import tidy
from nsqa.kb.sources.interface import Importer, Row, Skip, SourceFile
from nsqa.kb.sources.tuples.delimited import (
    COLUMNS,
    Uncommented,
    best_delimiter,
    filled_width,
    named_columns,
    or_fault,
    table_rows,
)
from nsqa.kb.sources.tuples.glossary import entry_rows, glossary_columns, table_entries
from nsqa.kb.sources.tuples.triples import table_triples, triple_columns, triple_rows

_SLOTS = ("subject", "predicate", "object")
_FIELDS = {**COLUMNS["triples"], **COLUMNS["glossary"]}
_NAME_COLUMNS = (
    "Name the columns in a header, or with --columns: subject, predicate and object, or term and definition."
)


def _is_header(names: Collection[str]) -> bool:
    return bool(_fields(list(names)))


def _fields(names: Sequence[str]) -> dict[str, int]:
    """The place of each field, if the names are those of triples or of a glossary."""
    if (triples := named_columns(names, COLUMNS["triples"])).keys() >= set(_SLOTS):
        return triples
    return named_columns(names, COLUMNS["glossary"]) if glossary_columns(names) else {}


_LAYOUT = Layout(_is_header, (), _NAME_COLUMNS)


def _rivals(name: str) -> list[str]:
    if name not in _FIELDS:
        raise unknown_name("field", name, _FIELDS)
    return _FIELDS[name] + (_FIELDS["predicate"] if name in COLUMNS["glossary"] else [])


def _read(delimiters: str, file: SourceFile) -> Iterator[Row]:
    """Without `delimiters`, the content tells what the file is."""
    columns = parse_columns(file.reading.columns, _rivals)
    with file.open() as opened:
        kind = binary_kind(opened) or (TableFormat.DELIMITED if delimiters else kind_of(opened))
        text, marks = Uncommented(opened), delimiters or DELIMITERS
        if kind in (TableFormat.JSON, TableFormat.PARQUET):
            yield from _named_rows(opened, columns, file)
        elif columns.places or columns.header:
            yield from _named_rows(text, columns, file)
        else:
            yield from _cell_rows(text, marks, file)
        if text.hashed:
            delimiter = best_delimiter(text, marks, len(_SLOTS))
            for cells in (line.split(delimiter) for line in text.hashed.values()):
                if filled_width(cells) >= len(_SLOTS) and not triple_columns(cells):
                    yield Skip("row that starts with #")


def _cell_rows(text: Text, delimiters: str, file: SourceFile) -> Iterator[Row]:
    rows = table_rows(text, delimiters, len(_SLOTS), _is_header)
    first = list(islice(rows, OPENING_ROWS))
    headers = (_fields(row[1]) for row in first if not isinstance(row, InputError))
    is_glossary = "term" in next(filter(None, headers), {})
    return (table_entries if is_glossary else table_triples)(chain(first, rows), file)


def _named_rows(text: Text, columns: Columns, file: SourceFile) -> Iterator[Row]:
    for row in read_rows(text, columns, _LAYOUT):
        if isinstance(row, InputError):
            yield row
        else:
            yield from or_fault(partial(_facts, row.fields, file, row.line))


def _facts(record: Mapping[str, object], file: SourceFile, line: int) -> list[Row]:
    names, values = list(record), list(record.values())
    places = _fields(names)
    if not places:
        missing = next(slot for slot in _SLOTS if slot not in named_columns(names, COLUMNS["triples"]))
        raise file.fault(f"has no {missing!r}, only {listed(names)}. {_NAME_COLUMNS}", line)
    fields = {name: _text(name, values[at], file, line) for name, at in places.items()}
    if "term" in fields:
        return entry_rows(fields["term"], fields["definition"], file, line)
    return triple_rows(fields, file, line)


def _text(name: str, value: object, file: SourceFile, line: int) -> str:
    if isinstance(value, list | dict | bytes) or (isinstance(value, bool) and name != "negated"):
        raise file.fault(f"{name!r} must be a text or a number. Write one fact a row.", line)
    if value is None or (isinstance(value, float) and math.isnan(value)):  # as pandas writes a gap
        return ""
    return value if isinstance(value, LostCell) else tidy(str(value))


def _holds_facts(file: SourceFile) -> bool:
    """Whether its first rows have the fields of triples or of a glossary."""
    columns = parse_columns(file.reading.columns, _rivals)
    try:
        with file.open() as text:
            text.quiet = True
            rows = islice(read_rows(text, columns, _LAYOUT), OPENING_ROWS)
            return any(not isinstance(row, InputError) and _is_header(row.fields) for row in rows)
    except InputError:
        return False


def _importer(description: str, delimiters: str, *suffixes: str, shared: bool = False) -> Importer:
    holds = _holds_facts if shared else None
    return Importer(description, partial(_read, delimiters), suffixes, holds=holds, takes_columns=True)


TSV = _importer("tab-separated triples", "\t", ".tsv")
CSV = _importer("comma- or semicolon-separated triples", ",;\t|", ".csv")
JSONL = _importer("triples as JSON lines", "", ".jsonl", ".ndjson")
JSON = _importer("triples as a JSON array", "", ".json", shared=True)
XLSX = _importer("triples in an Excel workbook", "", ".xlsx", ".xlsm", shared=True)
PARQUET = _importer("triples as Parquet", "", ".parquet", shared=True)
