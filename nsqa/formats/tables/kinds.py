"""Which kind of table a file holds."""

from enum import Enum, auto

from nsqa.errors import InputError
from nsqa.formats.tables.json_items import opening
from nsqa.formats.text import Text


class TableFormat(Enum):
    DELIMITED = auto()
    JSON = auto()
    PARQUET = auto()
    WORKBOOK = auto()


def binary_kind(text: Text) -> TableFormat | None:
    """By the first bytes, or else by the ending, so that a damaged file is refused as what it was."""
    start, suffix = text.content.open().read(8), text.content.suffix
    if start.startswith(b"\xd0\xcf\x11\xe0") or suffix in (".ods", ".numbers", ".xls"):
        raise InputError(
            "this kind of workbook is not read. Save it as .xlsx or CSV, with no password.", text.name
        )
    if start.startswith(b"PK\x03\x04") or suffix in (".xlsx", ".xlsm"):
        return TableFormat.WORKBOOK
    if start.startswith(b"PAR1\x15") or suffix == ".parquet":
        return TableFormat.PARQUET
    return None


def kind_of(text: Text) -> TableFormat:
    if kind := binary_kind(text):
        return kind
    suffix, first = text.content.suffix, opening(text)
    if suffix in (".json", ".jsonl", ".ndjson"):
        return TableFormat.JSON
    is_json = suffix not in (".tsv", ".csv") and first.startswith(("{", "[")) and "\t" not in first
    return TableFormat.JSON if is_json else TableFormat.DELIMITED
