"""A table whose format was not named: tuples if it holds them, and otherwise a document."""

from collections.abc import Callable, Iterator
from contextlib import ExitStack
from dataclasses import replace

from nsqa.documents import sheets
from nsqa.formats.tables.delimited import Uncommented, trimmed
from nsqa.formats.tables.grid import openings_of
from nsqa.formats.tables.headers import Openings
from nsqa.kb.sources.interface import Row, SourceFile, unreadable
from nsqa.kb.sources.notes.passages import reader
from nsqa.kb.sources.tuples.files import are_tuples
from nsqa.kb.sources.tuples.triples import refuse_dataset


def read(read_tuples: Callable[[SourceFile], Iterator[Row]], file: SourceFile) -> Iterator[Row]:
    with ExitStack() as stack:
        with unreadable():
            text = stack.enter_context(file.open())
            looked_into = Uncommented(text)
            looked_into.quiet = True
            openings = openings_of(looked_into)
            is_document = not are_tuples(openings)
            if is_document:
                _refuse_quiz(openings, file)
        yield from (reader(sheets.read) if is_document else read_tuples)(replace(file, opened=text))


def _refuse_quiz(openings: Openings, file: SourceFile) -> None:
    """Questions with nothing but their answers are a FAQ, which has no wrong choice."""
    for line, cells in (row for rows in openings.values() for row in rows):
        if [cell.strip().lower().removesuffix("s") for cell in trimmed(cells)] != ["question", "answer"]:
            refuse_dataset([(line, cells)], file)
