"""Runs the importers, and sends what has no structure through the decomposer."""

from __future__ import annotations

import logging
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from nsqa.documents.structure.phrases import field
from nsqa.errors import InputError
from nsqa.formats.bad_rows import BadRows
from nsqa.formats.content import display_name
from nsqa.formats.names import shown
from nsqa.kb.sources.discovery import find_files
from nsqa.kb.sources.english import make_fact
from nsqa.kb.sources.interface import (
    MAX_FACT_CHARACTERS,
    Earlier,
    Importer,
    ImportReport,
    KnowledgeSource,
    Row,
    Skip,
    SourceFile,
    SourceSentence,
    UnreadableError,
)
from nsqa.language.word_classes import in_title_case
from nsqa.records import ClauseType, Fact, SubFact
from nsqa.records.passages import Passage
from nsqa.runtime.batching import chunks

if TYPE_CHECKING:
    from nsqa.language.clauses import Decomposer

log = logging.getLogger(__name__)

_BATCH_ROWS = 1024

_Outcome = Sequence[Fact] | Skip | Passage
_Found = list[tuple[KnowledgeSource, list[tuple[SourceFile, Importer]]]]


def read_facts(
    sources: Sequence[KnowledgeSource],
    decomposer: Decomposer,
    report: ImportReport,
    earlier: Earlier = lambda _: None,
) -> Iterator[Passage | Fact]:
    """Stream the facts of all sources, in order, duplicates included. A passage comes before its facts.

    Every path and format is checked by this call, so that a typo does not end an hour's work.
    A source that is known from `earlier` may give no fact: it has been emptied.
    """
    found = [(source, find_files(source, report, earlier)) for source in sources]
    tables = any(importer.takes_columns for _, files in found for _, importer in files)
    if any(source.reading.columns is not None for source in sources) and not tables:
        raise InputError("--columns is for a table of triples or a glossary, and no source is one.")
    _name_apart(found)
    report.found = [(source, [file for file, _ in files]) for source, files in found]
    outcomes = _decomposed(_rows(found, report), decomposer)  # one stream, so that small files share a batch
    known = [earlier(Path(source.path)) is not None for source in sources]
    return (
        fact
        for (source, files), may_be_empty in zip(report.found, known, strict=True)
        for fact in _source_facts(source, files, outcomes, report, may_be_empty)
    )


def _name_apart(found: _Found) -> None:
    """Sources that were given names may give one name to two files."""
    paths: dict[str, list[Path]] = {}
    for _, files in found:
        for at, (file, importer) in enumerate(files):
            namesakes = paths.setdefault(file.name, [])
            namesakes += [file.path] * (file.path not in namesakes)
            if rank := namesakes.index(file.path):
                files[at] = replace(file, name=f"{file.name} ({rank + 1})"), importer


def _rows(found: _Found, report: ImportReport) -> Iterator[_Outcome | SourceSentence | None]:
    """None ends each file."""
    for source, files in found:
        for file, importer in (pair for pair in files if pair[0].name not in report.kept):
            try:
                yield from _checked(importer.read(file), file)
            except UnreadableError as fault:
                if file.path == Path(source.path):  # it was asked for by name
                    raise
                report.leave_unread(file.name, fault)
            yield None


def _checked(rows: Iterator[Row], file: SourceFile) -> Iterator[_Outcome | SourceSentence]:
    bad = BadRows(skip=file.reading.skip_bad)
    for row in rows:
        if isinstance(row, SourceSentence) and len(row.text) > MAX_FACT_CHARACTERS:
            cause = f"a sentence has {len(row.text):,} characters; the limit is {MAX_FACT_CHARACTERS:,}."
            row = file.fault(f"{cause} Split it.", row.source.line)
        if isinstance(row, InputError):
            bad.add(row)
            row = Skip("malformed row")
        yield row


def _source_facts(
    source: KnowledgeSource,
    files: Sequence[SourceFile],
    outcomes: Iterator[_Outcome | None],
    report: ImportReport,
    may_be_empty: bool,
) -> Iterator[Passage | Fact]:
    barren: list[tuple[SourceFile, Counter[str]]] = []
    for file in (file for file in files if file.name not in report.kept):
        skipped_before, fruitful = report.skipped.copy(), False
        while (outcome := next(outcomes)) is not None:
            report.rows += not isinstance(outcome, Passage)
            if isinstance(outcome, Skip):
                report.skipped[outcome.reason] += 1
            else:
                fruitful = True
                yield from [outcome] if isinstance(outcome, Passage) else outcome
        if not fruitful:
            barren.append((file, report.skipped - skipped_before))
    if len(barren) == len(files) and not may_be_empty:
        why = _explain(sum((skipped for _, skipped in barren), Counter()))
        if unread := [
            f"{shown(file.name)}: {report.unread[file.name]}" for file in files if file.name in report.unread
        ]:
            raise InputError(f"holds no file that can be read. {unread[0]}", display_name(source.path))
        raise InputError(
            f"gives no fact, because {why}. Check its content, or name its format with --source-format.",
            display_name(source.path),
        )
    for file, skipped in barren:
        if file.name not in report.unread:
            log.warning("%s gives no fact, because %s.", shown(file.name), _explain(skipped))


def _explain(skipped: Counter[str]) -> str:
    reasons = "; ".join(f"{reason}: {count}" for reason, count in skipped.most_common())
    return f"every row was skipped ({reasons})" if skipped else "it holds no row or sentence"


def _decomposed(
    rows: Iterator[_Outcome | SourceSentence | None], decomposer: Decomposer
) -> Iterator[_Outcome | None]:
    for batch in chunks(rows, _BATCH_ROWS):
        texts = [row.text for row in batch if isinstance(row, SourceSentence)]
        parses = decomposer.decompose(texts) if texts else iter(())  # no text, no parser to load
        for row in batch:
            yield _sentence_facts(row, next(parses)) if isinstance(row, SourceSentence) else row


def _sentence_facts(sentence: SourceSentence, sub_facts: Sequence[SubFact]) -> _Outcome:
    # Any other text with no clause is kept whole: it may be a sentence that the parser misread.
    text, source = sentence.text, sentence.source
    is_whole = all(part.clause_type is ClauseType.WHOLE for part in sub_facts)
    if is_whole and sentence.passage is not None and (named := field(text)):
        facts = [make_fact(named[0], "is", named[1], source, text=text)]
    elif is_whole and (len(text.split()) == 1 or text.endswith(":") or in_title_case(text)):
        return Skip("heading")
    else:
        facts = [
            Fact(part.text, part.subject, part.predicate, part.object, part.negated, text, source)
            for part in sub_facts
        ]
    if sentence.passage is None:
        return facts
    return [replace(fact, sentence=sentence.quote, passage=sentence.passage) for fact in facts]
