"""The table of passages: a `Passage` as a row of it, and back."""

import json
import sqlite3
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_intdigest

from nsqa.records import Passage, PassageSentence, Source, Stance
from nsqa.records.passages import GridRow


def storable(name: str | Path) -> str:
    """A file name may hold bytes that are not UTF-8, which SQLite refuses."""
    return str(name).encode(errors="backslashreplace").decode()


def setting(passage: Passage | None) -> tuple[object, ...]:
    """All that gives a passage's words their meaning."""
    return (passage.stance.value, passage.headings, passage.lead_in) if passage else ()


def basis(sentence: str, passage: Passage | None) -> int:
    """Equal for the same words in the same setting and columns. It fits SQLite's integers."""
    return xxh3_64_intdigest(ascii((sentence, setting(passage), passage and passage.columns)).encode()) >> 1


def free_id(connection: sqlite3.Connection) -> int:
    """Above every id that was ever used, and not next to one: neighbours stand together in a document."""
    last = connection.execute("SELECT seq FROM sqlite_sequence WHERE name = 'passages'").fetchone()
    return int(last[0]) + 2 if last else 0


def insert_passage(connection: sqlite3.Connection, passage: Passage, source: int) -> None:
    sentences = [(*one.span, one.line, one.completed) for one in passage.sentences]
    lists = map(json.dumps, (passage.source.section, passage.lead_in, passage.columns, sentences))
    row = passage.id, source, passage.source.line, passage.text, storable(passage.title)
    marks = passage.stance.value, passage.is_verbatim
    own = passage.grid
    grid = own and json.dumps([own.number, own.size, own.cells, own.header, own.is_bulk])
    connection.execute(f"INSERT INTO passages VALUES (?{', ?' * 11})", (*row, *marks, *lists, grid))


def stored_passage(row: Sequence[Any], file: str = "") -> Passage:
    id, _, line, text, title, stance, is_verbatim, *lists = row
    section, lead_in, columns, sentences, *grid = map(json.loads, filter(None, lists))
    rows = (
        GridRow(number, size, tuple(cells), tuple(header), is_bulk)
        for number, size, cells, header, is_bulk in grid
    )
    return Passage(
        text,
        Source(file, line, tuple(section)),
        tuple(PassageSentence((start, end), at, completed) for start, end, at, completed in sentences),
        tuple(lead_in),
        Stance(stance),
        tuple(columns),
        title,
        id,
        bool(is_verbatim),
        next(rows, None),
    )
