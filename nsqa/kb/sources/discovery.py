"""From the paths that a user gives to the files to read, each with its importer."""

import logging
import os
import re
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path

from nsqa.errors import InputError, choose
from nsqa.formats.content import display_name, format_suffix, open_bytes
from nsqa.formats.names import shown
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.kinds import binary_kind
from nsqa.kb.sources.interface import Earlier, Importer, ImportReport, KnowledgeSource, Row, SourceFile
from nsqa.kb.sources.notes import markdown, pdf, prose, tables, word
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

log = logging.getLogger(__name__)

# A file goes to the first importer whose signature it has; failing that, to the first for its ending.
IMPORTERS: dict[str, Importer] = {
    "text": prose.IMPORTER,
    "markdown": markdown.IMPORTER,
    "pdf": pdf.IMPORTER,
    "docx": word.IMPORTER,
    "tsv": files.TSV,
    "csv": files.CSV,
    "jsonl": files.JSONL,
    "json": files.JSON,
    "xlsx": files.XLSX,
    "parquet": files.PARQUET,
    "table": tables.IMPORTER,
    "aristo": aristo.IMPORTER,
    "worldtree": worldtree.IMPORTER,
    "tupleinf": tupleinf.IMPORTER,
    "conceptnet": conceptnet.IMPORTER,
    "genericskb": genericskb.IMPORTER,
    "glossary": glossary.IMPORTER,
    "openbookqa": sentence_lists.OPEN_BOOK,
    "openstax": sentence_lists.TEXTBOOK,
    "wordnet": wordnet.IMPORTER,
}

_HEAD_BYTES = 32_768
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
    for _, importer in found:
        if importer.require:
            importer.require()
    return found


def _named(source: KnowledgeSource) -> Importer | None:
    named = choose("source format", source.format, IMPORTERS) if source.format else None
    if named is glossary.IMPORTER and source.reading.columns is not None:
        return replace(named, read=files.JSONL.read, takes_columns=True)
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
    with file.open() as text:
        is_table = binary_kind(text) or file.reading.columns is not None
        yield from (files.JSONL if is_table else prose.IMPORTER).read(replace(file, opened=text))


_PIPED = Importer("notes, or a table by its first bytes or --columns", _read_piped, (), takes_columns=True)
_EMPTIED = Importer("a file of no bytes, in any format", lambda _: iter(()), (), takes_columns=True)


def _file_importer(path: Path, reading: ReadOptions) -> Importer:
    if str(path) == "-":
        return _PIPED
    if importer := _recognise(path, reading):
        return importer
    names = ", ".join(IMPORTERS)
    raise InputError(
        "its ending names no known format. Save a document as .docx and a spreadsheet as .xlsx or .csv, "
        f"or name the format with --source-format: {names}.",
        path,
    )


def _recognise(path: Path, reading: ReadOptions) -> Importer | None:
    suffix = format_suffix(path)
    fitting = [importer for importer in IMPORTERS.values() if suffix in importer.suffixes]
    if reading.columns is not None and (table := next((one for one in fitting if one.takes_columns), None)):
        return table
    # A pipe can be read only once, so only a regular file is looked into.
    if path.is_file() and any(importer.signature for importer in fitting):
        head = _head(path)
        if head and re.search(r"(?i)(?:^|\t)subject\t(?:.*\t)?predicate\b", head[0]):
            fitting = [importer for importer in fitting if not importer.signature]  # the header's word holds
        for importer in fitting:
            if head and importer.signature and importer.signature(head):
                return importer
    return next((importer for importer in fitting if not importer.signature), None)


def _head(path: Path) -> list[str]:
    """The first lines that are not blank, reduced to ASCII: signatures need no more."""
    with open_bytes(path) as stream:
        data = stream.read(_HEAD_BYTES)
    lines = data.replace(b"\0", b"").decode("ascii", errors="ignore").splitlines()
    if len(data) == _HEAD_BYTES:
        del lines[-1:]  # cut short
    return [line for line in lines if line.strip()][:_HEAD_LINES]


def _folder_files(
    source: KnowledgeSource, named: Importer | None, report: ImportReport, earlier: Earlier
) -> list[tuple[SourceFile, Importer]]:
    folder, reading, files, unknown = Path(source.path), source.reading, [], []
    for path, importer in _walk(folder, named, reading, set()):
        name = Path(source.name or folder, path.relative_to(folder)).as_posix()
        file = SourceFile(path, name, reading)
        if again := _again(file, named, importer, earlier):
            files.append(again)
        elif importer and (named or not importer.holds or importer.holds(file)):
            files.append((file, importer))
        elif _is_hidden(path):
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
) -> Iterator[tuple[Path, Importer | None]]:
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
            if entry.is_dir() and not _is_hidden(entry):
                yield from _walk(entry, named, reading, seen)
            elif _is_hidden(entry) or not entry.is_file():
                yield entry, None
            elif named:
                yield entry, named if format_suffix(entry) in named.suffixes else None
            else:
                yield entry, _recognise(entry, reading)
    except OSError as error:
        raise InputError(f"cannot be read: {error.strerror}. Check its permissions.", folder) from error


def _is_hidden(path: Path) -> bool:
    """Also Word's lock files, and the folder that macOS adds to a zip file."""
    return path.name.startswith((".", "~$", "__MACOSX"))
