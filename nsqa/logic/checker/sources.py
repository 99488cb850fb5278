"""The sources that results cite, each read again from its own file where that is there."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cached_property
from pathlib import Path, PurePath

from nsqa.assets.shipped import KNOWLEDGE
from nsqa.errors import InputError, NsqaError
from nsqa.formats.content import StrPath
from nsqa.formats.read_options import ReadOptions
from nsqa.kb.freshness import file_digest
from nsqa.kb.named_bases import STARTER, is_starter, locate
from nsqa.kb.sources import ImportReport, KnowledgeSource
from nsqa.kb.sources.discovery import find_files
from nsqa.kb.store.facts import FactStore, cited_sources
from nsqa.kb.store.folder import is_base
from nsqa.kb.store.holdings import Holdings, holdings
from nsqa.kb.store.migration import open_migrated
from nsqa.kb.watching.comparison import read_unparsed, source_of, still_held
from nsqa.logic.checker.step import UnsoundError
from nsqa.records import Fact, Passage, Source

_READING = ReadOptions(skip_bad=True)


class Original:
    """What one source holds. The fact of a sentence that was not parsed has no predicate."""

    def __init__(self, passages: Sequence[Passage], facts: Iterable[Fact] = ()) -> None:
        self.passages, self._facts = passages, facts

    @cached_property
    def passages_at(self) -> dict[int, list[Passage]]:
        lines = defaultdict(list)
        for passage in self.passages:
            for line in {passage.source.line, *(one.line for one in passage.sentences)}:
                lines[line].append(passage)
        return lines

    @cached_property
    def facts_at(self) -> dict[int, list[Fact]]:
        lines = defaultdict(list)
        for fact in self._facts:
            lines[fact.source.line].append(fact)
        return lines


class Originals:
    """Of a base, or of documents. Nothing is indexed, and no base is changed."""

    def __init__(self, kb: StrPath | None) -> None:
        self.as_built: list[str] = []
        """The sources for which the base's word was taken."""
        self._kb, self._read = kb, dict[str, Original]()
        self._store: FactStore | None = None
        self._files: dict[tuple[str, ...], Path] = {}
        is_named = kb is None or (kb in (STARTER, "none") and not is_base(Path(kb)))
        folder = None if kb is None or is_named else locate(kb)
        if folder is None or is_starter(folder):
            self._root = KNOWLEDGE / STARTER
            self._files = {(path.name,): path for path in self._root.glob("*.tsv") if kb != "none"}
        elif is_base(folder):
            self._store = open_migrated(folder, in_place=False).store
        else:
            self._root = folder if folder.is_dir() else folder.parent
            found = find_files(KnowledgeSource(folder, reading=_READING), ImportReport())
            self._files = {file.path.relative_to(self._root).parts: file.path for file, _ in found}

    def __getitem__(self, file: str) -> Original:
        if file not in self._read:
            self._read[file] = (
                self._in_base(self._store, file) if self._store is not None else self._among_files(file)
            )
        return self._read[file]

    def _among_files(self, file: str) -> Original:
        """The folder may have been moved or named by another path, as long as it keeps its name."""
        parts, root = PurePath(file).parts, self._root.resolve()
        for at in range(len(parts)):
            above = Path(*parts[:at])
            if parts[at:] in self._files and (
                above.name in ("", self._root.name, root.name) or above.resolve() == root
            ):
                return Original(*_read(KnowledgeSource(self._files[parts[at:]], None, file, _READING)))
        if self._kb is None and parts[:1] != (STARTER,):
            raise InputError(f"it cites {file!r:.200}. Name its base or its documents with --kb.")
        raise UnsoundError(f"{self._kb or STARTER} has no source {file}")

    def _in_base(self, store: FactStore, file: str) -> Original:
        number = next((id for id, name in cited_sources(store.query).items() if name == file), None)
        if number is None:
            raise UnsoundError(f"{self._kb} has no source {file}")
        origin = next((one for one in store.origins() if one.id == number), None)
        if origin is None or file_digest(Path(origin.path)) is None:
            self.as_built.append(file)
            return _stored(holdings(store.query, number), file)
        if origin.is_digested:
            return Original(*_read(source_of(origin)))
        # Format 1 cut sentences elsewhere. Those that the file still shows keep either line.
        held = holdings(store.query, number)
        shown = still_held(origin, held).mentions
        facts = {one.fact for one in shown}
        return _stored(Holdings([], [*shown, *(one for one in held.mentions if one.fact in facts)]), file)


def _read(source: KnowledgeSource) -> tuple[list[Passage], list[Fact]]:
    try:
        return read_unparsed(source)
    except NsqaError as error:
        raise UnsoundError(f"its source cannot be read: {error}") from None


def _stored(held: Holdings, file: str) -> Original:
    passages = [replace(one, source=replace(one.source, file=file)) for one in held.passages]
    sections = {one.id: one.source.section for one in passages}
    facts = (
        Fact(
            *(one.text, one.subject, one.predicate, one.object),
            bool(one.negated),
            one.sentence,
            Source(file, one.line, () if one.passage is None else sections[one.passage]),
            one.passage,
        )
        for one in held.mentions
    )
    return Original(passages, facts)
