"""From the paths that a user gives to the files to read, each with its importer."""

import logging
import os
import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import Path

from nsqa.documents import html, markdown, plain, sheets
from nsqa.documents.document import BACK_ENDS, BackEnd
from nsqa.errors import InputError, choose
from nsqa.formats.content import display_name, format_suffix
from nsqa.formats.names import shown
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.kinds import TableFormat, binary_kind
from nsqa.formats.text import first_lines
from nsqa.kb.sources.interface import Earlier, Importer, ImportReport, KnowledgeSource, Row, SourceFile
from nsqa.kb.sources.notes import passages, spreadsheets
from nsqa.kb.sources.public import (
    aristo,
    conceptnet,
    genericskb,
    sentence_lists,
    tupleinf,
    wordnet,
    worldtree,
)
from nsqa.kb.sources.tuples import files, glossary
from nsqa.kb.store.folder import holds_no_notes, is_hidden

log = logging.getLogger(__name__)


def _document(back_end: BackEnd) -> Importer:
    endings = tuple(ending for ending, read in BACK_ENDS.items() if read is back_end)
    return Importer(passages.reader(back_end), endings)


_table = partial(Importer, takes_columns=True, may_be_document=True)

# A file goes to the first importer whose signature it has; failing that, to the first for its ending.
IMPORTERS: dict[str, Importer] = {
    "text": _document(plain.read),
    "markdown": _document(markdown.read),
    "html": _document(html.read),
    **{name: _document(BACK_ENDS[f".{name}"]) for name in ("pdf", "docx", "pptx")},
    "tsv": _table(partial(files.read, delimiters="\t"), (".tsv",)),
    "csv": _table(partial(files.read, delimiters=",;\t|"), (".csv",)),
    "jsonl": Importer(files.read, (".jsonl", ".ndjson"), takes_columns=True),
    "json": Importer(files.read, (".json",), holds=files.holds_facts, takes_columns=True),
    "xlsx": _table(files.read, (".xlsx", ".xlsm"), holds=files.holds_facts),
    "parquet": Importer(files.read, (".parquet",), holds=files.holds_facts, takes_columns=True),
    "table": replace(
        _document(sheets.read), read=passages.reader(partial(sheets.read, strict=True), strict=True)
    ),
    "aristo": Importer(aristo.read, (".tsv", ".txt"), aristo.has_signature, aristo.members),
    "worldtree": Importer(worldtree.read, (".tsv",), worldtree.has_signature, worldtree.members),
    "tupleinf": Importer(tupleinf.read, (".txt",), tupleinf.has_signature),
    "conceptnet": Importer(conceptnet.read, (".csv", ".tsv", ".txt"), conceptnet.has_signature),
    "genericskb": Importer(genericskb.read, (".tsv", ".txt"), genericskb.has_signature),
    "glossary": Importer(glossary.read, (".tsv", ".csv", ".txt"), glossary.has_signature),
    "openbookqa": Importer(sentence_lists.read_open_book, (".txt",), sentence_lists.all_quoted),
    "openstax": Importer(sentence_lists.read_textbook, (".txt",)),
    "wordnet": Importer(wordnet.read, (".noun",), members=wordnet.members),
}

_TRIPLES_HEADER = re.compile(r"(?i)(?:^|\t)subject\t(?:.*\t)?predicate\b")
_HEAD_LINES = 50
_NAMED_IN_A_WARNING = 10


def find_files(
    source: KnowledgeSource, report: ImportReport, earlier: Earlier = lambda _: None
) -> list[tuple[SourceFile, Importer]]:
    """The files of a source, in a stable order. Those of a folder that cannot be used are reported."""
    path = Path(source.path)
    named = _named(source)
    if os.path.isdir(path):  # noqa: PTH112  # Path.is_dir raises on a path that may not be searched
        found = _folder_files(source, named, report, earlier)
    elif str(path) != "-" and not os.path.exists(path):  # noqa: PTH110  # as above
        cure = "To drop its facts, use `nsqa kb remove`." if earlier(path) else "Check the path."
        raise InputError(f"no such file or folder. {cure}", path)
    else:
        file = SourceFile(path, source.name or display_name(path), source.reading)
        found = [_again(file, named, None, earlier) or (file, named or _file_importer(path, source.reading))]
    return found


def _named(source: KnowledgeSource) -> Importer | None:
    named = choose("source format", source.format, IMPORTERS) if source.format else None
    if named is IMPORTERS["glossary"] and source.reading.columns is not None:
        return replace(named, read=files.read, takes_columns=True)
    return named


def _again(
    file: SourceFile, named: Importer | None, fitting: Importer | None, earlier: Earlier
) -> tuple[SourceFile, Importer] | None:
    """A file that the base has is read as it was before, unless a format or columns are given."""
    before = earlier(file.path)
    if before is None or not file.path.is_file():
        return None
    if not file.path.stat().st_size:
        return file, _EMPTIED
    if named or file.reading.columns is not None:
        return (file, fitting) if fitting else None
    file = replace(file, reading=replace(file.reading, columns=before.reading.columns))
    fitting = _named(before) or (None if before.reading.columns else fitting)
    importer = fitting or _recognise(file.path, file.reading)
    return (file, importer) if importer else None


def _read_piped(file: SourceFile) -> Iterator[Row]:
    """Notes, unless the first bytes or --columns show a table."""
    with file.open() as text:
        kind, file = binary_kind(text), replace(file, opened=text)
        if kind == TableFormat.PARQUET or file.reading.columns is not None:
            yield from files.read(file)
        else:
            yield from spreadsheets.read(files.read, file) if kind else IMPORTERS["text"].read(file)


_PIPED = Importer(_read_piped, (), takes_columns=True)
_EMPTIED = Importer(lambda _: iter(()), (), takes_columns=True)  # a file of no bytes, in any format


def _file_importer(path: Path, reading: ReadOptions) -> Importer:
    if importer := _PIPED if str(path) == "-" else _recognise(path, reading):
        return importer
    raise InputError(
        "its ending names no known format. Save a document as .docx and a spreadsheet as .xlsx or .csv, "
        f"or name the format with --source-format: {', '.join(IMPORTERS)}.",
        path,
    )


def _recognise(path: Path, reading: ReadOptions) -> Importer | None:
    suffix = format_suffix(path)
    fitting = [importer for importer in IMPORTERS.values() if suffix in importer.suffixes]
    if reading.columns is not None and (table := next((one for one in fitting if one.takes_columns), None)):
        return table
    signed = [(importer, importer.signature) for importer in fitting if importer.signature]
    # A pipe can be read only once, so only a regular file is looked into.
    head: list[str] = []
    with suppress(InputError):  # the file's reader names the fault
        head = first_lines(path, reading)[:_HEAD_LINES] if signed and path.is_file() else []
    if head and not _TRIPLES_HEADER.search(head[0]):  # the header's word holds
        for importer, has_signature in signed:
            if has_signature(head):
                return importer
    usual = next((importer for importer in fitting if not importer.signature), None)
    if usual and usual.may_be_document:
        return replace(usual, read=partial(spreadsheets.read, usual.read), holds=None)
    return usual


def _folder_files(
    source: KnowledgeSource, named: Importer | None, report: ImportReport, earlier: Earlier
) -> list[tuple[SourceFile, Importer]]:
    folder, reading, files, unknown = Path(source.path), source.reading, [], []
    for path, importer in _walk(folder, named, reading, set()):
        name = Path(source.name or folder, path.relative_to(folder)).as_posix()
        file = SourceFile(path, name, reading)
        if isinstance(importer, InputError):
            if path == folder:
                raise importer
            report.leave_unread(name, importer)
        elif again := _again(file, named, importer, earlier):
            files.append(again)
        elif importer and (named or not importer.holds or importer.holds(file)):
            files.append((file, importer))
        elif is_hidden(path.name):
            report.skipped["hidden file or folder"] += 1
        else:
            unknown.append(shown(name))
    listing = ", ".join(unknown[:_NAMED_IN_A_WARNING]) + (", ..." if unknown[_NAMED_IN_A_WARNING:] else "")
    if not files and not earlier(folder):
        kinds = [named] if named else IMPORTERS.values()
        endings = ", ".join(dict.fromkeys(suffix for importer in kinds for suffix in importer.suffixes))
        found = f" It holds: {listing}." if unknown else ""
        raise InputError(f"the folder has no file to import.{found} Files must end in: {endings}.", folder)
    if unknown:
        report.skipped["file of no known kind"] += len(unknown)
        log.warning("Left out, because their format is not known: %s", listing)
    return files


def _walk(
    folder: Path, named: Importer | None, reading: ReadOptions, seen: set[Path]
) -> Iterator[tuple[Path, Importer | InputError | None]]:
    """Each file with its importer, if it has one, and each folder that cannot be listed with its fault."""
    if folder.resolve() in seen:  # a link back to a folder above
        return
    seen.add(folder.resolve())
    try:
        entries = sorted(folder.iterdir(), key=lambda entry: entry.name)
        for importer in [named] if named else IMPORTERS.values():
            if importer.members and (members := importer.members(folder)):
                yield from ((member, importer) for member in members)
                return
        for entry in entries:
            if entry.is_dir() and not is_hidden(entry.name):
                yield from () if holds_no_notes(entry) else _walk(entry, named, reading, seen)
            elif is_hidden(entry.name) or not entry.is_file():
                yield entry, None
            elif named:
                yield entry, named if format_suffix(entry) in named.suffixes else None
            else:
                yield entry, _recognise(entry, reading)
    except OSError as error:
        yield folder, InputError(f"cannot be read: {error.strerror}. Check its permissions.", folder)
