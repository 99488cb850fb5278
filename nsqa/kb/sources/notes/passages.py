"""A document as rows: each passage, and then what it gives."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from itertools import groupby

from nsqa.documents.document import BackEnd, Document, opened_document
from nsqa.documents.structure.phrases import is_question
from nsqa.errors import InputError
from nsqa.kb.sources.interface import Row, Skip, SourceFile, SourceSentence, unreadable
from nsqa.kb.sources.notes.prose import prose_rows
from nsqa.kb.sources.notes.tables import table_rows
from nsqa.records.passages import Passage, Stance


def reader(back_end: BackEnd, *, strict: bool = False) -> Callable[[SourceFile], Iterator[Row]]:
    """With `strict`, a formula's error makes its row malformed. Otherwise it only gives no tuple."""

    def read(file: SourceFile) -> Iterator[Row]:
        with unreadable(), file.open(held=True) as text:
            document = opened_document(text, file.name, back_end)
        yield from _rows(document, file, strict)

    return read


def _rows(document: Document, file: SourceFile, strict: bool) -> Iterator[Row]:
    yield from document.bad_rows
    for (is_table, *_), group in groupby(
        document.passages, lambda passage: (bool(passage.columns), passage.source.section, passage.lead_in)
    ):
        passages = list(group)
        stating = [one for one in passages if strict or not (one.grid and one.grid.is_bulk)]
        given = table_rows(stating, file, strict=strict) if is_table else map(prose_rows, passages)
        for passage in passages:
            yield passage
            if passage.grid and passage.grid.is_bulk and not strict:
                yield Skip("row of a large table, kept for queries")
                continue
            rows = next(given)
            if skip := _unstated(passage):
                yield from [skip] * (1 if is_table or passage.is_verbatim else len(passage.sentences))
            else:
                yield from (_from_passage(row, passage, quote) for row, quote in rows)


def _unstated(passage: Passage) -> Skip | None:
    if passage.is_verbatim:
        return Skip("code block")
    if passage.stance is Stance.NOT_ASSERTED:
        return Skip("question" if is_question(passage.text) else "not asserted")
    return Skip("marked as untrue") if passage.stance is Stance.DENIED else None


def _from_passage(row: Row, passage: Passage, quote: str) -> Row:
    if isinstance(row, SourceSentence):
        return replace(row, passage=passage.id, quote=quote)
    if isinstance(row, Skip | InputError | Passage):
        return row
    section = passage.source.section
    return [
        replace(fact, passage=passage.id, sentence=quote, source=replace(fact.source, section=section))
        for fact in row
    ]
