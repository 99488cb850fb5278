"""What a table of facts may call its fields, and what they may hold."""

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.formats.datasets.fields import checked_text, is_blank
from nsqa.formats.tables.cells import LostCell, exported
from nsqa.kb.sources.english import load_data, tidy
from nsqa.kb.sources.interface import MAX_FACT_CHARACTERS, Row, Skip, SourceFile
from nsqa.records import Fact, Source

COLUMNS: dict[str, dict[str, list[str]]] = load_data("columns")
TITLE = Skip("title above the header")

T = TypeVar("T")


def named_columns(cells: Sequence[str], names: Mapping[str, Sequence[str]]) -> dict[str, int]:
    """The place of each column that a header names. Of two spellings, the one listed first wins."""
    spelled = [re.sub(r"[\W_]", "", cell.lower()) for cell in cells]
    return {
        column: spelled.index(spelling)
        for column, spellings in names.items()
        for spelling in reversed(spellings)
        if spelling in spelled
    }


def field_texts(values: Mapping[str, object], file: SourceFile, line: int) -> dict[str, str]:
    texts, source = {}, Source(display_name(file.path), line)
    for name, value in values.items():
        if isinstance(value, list | dict | bytes) or (isinstance(value, bool) and name != "negated"):
            raise file.fault(f"{name!r} must be a text or a number. Write one fact a row.", line)
        text = "" if is_blank(value) else value if isinstance(value, LostCell) else exported(tidy(str(value)))
        texts[name] = text and checked_text(text, f"the {name}", MAX_FACT_CHARACTERS, source)
    return texts


def converted(rows: Iterable[T | InputError], convert: Callable[[T], Iterable[Row]]) -> Iterator[Row]:
    """What each row of a table gives, or else its error."""
    for row in rows:
        try:
            made = [row] if isinstance(row, InputError) else list(convert(row))
        except InputError as fault:
            made = [fault]
        yield from made


def denied(fact: Fact) -> Fact:
    return replace(fact, text=f"it is not true that {fact.text}", negated=not fact.negated)
