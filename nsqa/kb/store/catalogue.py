"""A draft's table of sources: which stored source a file is, and which of them a folder no longer holds."""

# ruff: noqa: PTH100, PTH110, PTH113  # unlike Path's methods, these functions never raise

import json
import logging
import os
import sqlite3
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache
from itertools import takewhile
from os.path import abspath, exists, isfile, realpath
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.formats.names import shown
from nsqa.formats.read_options import ReadOptions
from nsqa.kb.freshness import file_digest, reader
from nsqa.kb.sources.interface import KnowledgeSource, SourceFile
from nsqa.kb.store.facts import cited_sources
from nsqa.kb.store.passages import storable

log = logging.getLogger(__name__)


@dataclass
class _Entry:
    """`given` is the absolute path by which the file was reached, links and all. `path` has no link."""

    id: int
    name: str
    path: Path | None = None
    given: Path | None = None
    options: str | None = None  # JSON: its --source-format and --columns
    digest: str | None = None
    encoding: str | None = None
    reading: str | None = None
    unread: str | None = None

    @property
    def paths(self) -> list[Path]:
        return [path for path in (self.given, self.path) if path]

    def root(self, depth: int) -> Path:
        """The folder that many levels above the file."""
        return Path(*self.paths[0].parts[: -depth or None])


def _absolute(path: str | Path) -> Path:
    """Keeps its links, unless ".." follows one."""
    plain = abspath(path)
    return Path(
        plain if ".." not in Path(path).parts or realpath(plain) == realpath(path) else realpath(path)
    )


def _is_gone(path: Path) -> bool:
    return not (path.is_absolute() and exists(path))  # another system's path is not absolute here


class Catalogue:
    """Holds the table in memory, until `save`."""

    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self._real = cache(lambda path: storable(realpath(path)))
        self._cited = cited_sources(self._run)
        self._stating = self._with_facts()
        self._entries: dict[int, _Entry] = {}
        self._read: set[int] = set()
        self.kept: set[int] = set()
        """The sources that `enter` left as they are, because reading them would give the same."""
        columns = "id, name, path, given, options, digest, encoding, reading, unread"
        rows = self._run(f"SELECT {columns} FROM sources LEFT JOIN imports USING (path) ORDER BY id")
        for id, name, path, given, *rest in rows:
            given = given or (path and Path(name).is_absolute() and name)
            paths = (Path(os.fsdecode(one)) if one else None for one in (path, given))
            self._entries[id] = _Entry(id, name, next(paths), next(paths), *rest)
        self._named = {entry.name: entry for entry in self._entries.values() if not entry.path}
        self._last_old = max(self._entries, default=0)
        self._index()

    def _places(self, *paths: Path) -> set[str]:
        """The paths and the folders above them, each in its one true spelling."""
        return {self._real(place) for path in paths for place in (path, *path.parents)}

    def _index(self) -> None:
        self._at = {self._real(path): entry for entry in self._entries.values() for path in entry.paths}
        self._under: dict[str, list[_Entry]] = {}
        for entry in self._entries.values():
            for place in self._places(*entry.paths):
                self._under.setdefault(place, []).append(entry)

    def follow(self, sources: Sequence[KnowledgeSource]) -> None:
        """A folder has moved if one of its files is in `sources` by name, and its old place is gone."""
        roots = [_absolute(source.path) for source in sources if source.name is None]
        added, around = set(map(self._real, roots)), self._places(*roots)
        tops, moves = [], set()
        for entry in self._entries.values():
            if entry.path and (depth := sum(part != ".." for part in Path(entry.name).parts)):
                here = replace(entry, given=_absolute(entry.name))
                old, new = entry.root(depth - 1), here.root(depth - 1)
                tops.append((entry, here, {(old, new), (old.parent, new.parent)}))
                is_added = self._real(new) in around or added & self._places(new)
                if is_added and self._real(new) not in self._under and exists(here.root(0)) and _is_gone(old):
                    moves.add((old, new))
                    if self._real(new.parent) in added and _is_gone(old.parent):  # as with `kb add .`
                        moves.add((old.parent, new.parent))
        for entry, here, own in tops:
            if own & moves:
                entry.given, entry.path = here.given, Path(self._real(here.given))
        self._index()

    def earlier(self, path: Path) -> KnowledgeSource | None:
        """How the base last read a file, or None if it knows nothing of that file or folder."""
        if entry := self._at.get(self._real(path)):
            format, columns = json.loads(entry.options or "[null, null]")
            return KnowledgeSource(path, format, reading=ReadOptions(columns))
        return KnowledgeSource(path) if self._real(path) in self._under else None

    def enter(
        self, found: Sequence[tuple[KnowledgeSource, Sequence[SourceFile]]], parser: str | None
    ) -> dict[str, int]:
        """Empty the sources that must be read again, and drop those that are gone. Gives each name's id.

        `parser` is None for one that has no name.
        """
        ids = {file.name: self._start(source, file, parser).id for source, files in found for file in files}
        read = {self._real(file.path) for _, files in found for file in files}
        for source, files in found:
            root = self._real(source.path)
            for entry in self._under.get(root, ()) if source.name is None else ():
                if entry.id in self._read:
                    continue
                inside = (path for path in entry.paths if root in self._places(path))
                if not any(isfile(path) and self._real(path) not in read for path in inside):
                    self._drop([entry.id])
                elif entry.id in self._cited:
                    log.warning("%s is not read again, and keeps its facts.", shown(self._cited[entry.id]))
            if not files:  # so that the emptied folder is still known
                self._start(source, SourceFile(source.path, str(source.path)), None)
        return ids

    def _start(self, source: KnowledgeSource, file: SourceFile, parser: str | None) -> _Entry:
        name, real = storable(file.name), self._real(file.path)
        is_pipe = str(file.path) == "-" or not (isfile(file.path) or Path(file.path).is_dir())
        index, key = (self._named, name) if source.name else ({} if is_pipe else self._at, real)
        entry = index.get(key)  # a pipe is new each time
        is_taken = entry and entry.id in self._read and str(entry.path or key) != key  # a link led elsewhere
        if entry is None or entry.id not in self._entries or is_taken:
            id = int(self._run("INSERT INTO sources (name) VALUES (?)", (name,)).lastrowid or 0)
            entry = index[key] = self._entries[id] = _Entry(id, name)
        if index is self._at:
            entry.path = Path(real)
            if entry.given != entry.path:  # a link may come and go while the file stays
                entry.given = _absolute(file.path)
            if source.format or source.reading.columns is not None:
                entry.options = json.dumps([source.format, source.reading.columns], default=dict)
        if entry.id not in self._read:  # one file may be given under two spellings
            self._read.add(entry.id)
            entry.name = name
            self._renew(entry, file, parser)
        return entry

    def _renew(self, entry: _Entry, file: SourceFile, parser: str | None) -> None:
        """The digest is taken first, so that an edit during the import shows later."""
        digest = file_digest(file.path) if entry.path and isfile(file.path) else None
        how = reader(), parser, file.path.name, entry.options, file.reading.encoding, file.reading.skip_bad
        reading = json.dumps(how) if parser and digest else None
        if reading and (entry.digest, entry.reading) == (digest, reading):
            self.kept.add(entry.id)
        else:
            self.empty(entry.id)
            entry.digest, entry.encoding, entry.reading = digest, file.reading.encoding, reading
            entry.unread = None

    def kept_mentions(self) -> int:
        sql = "SELECT count(*) FROM mentions WHERE source IN (SELECT value FROM json_each(?))"
        return int(self._run(sql, (json.dumps(list(self.kept)),)).fetchone()[0])

    def drop_others(self) -> None:
        """All sources but those that were entered."""
        self._drop([id for id in self._entries if id not in self._read])

    def note_altered(self, ids: Iterable[int]) -> None:
        """These no longer have all that their files give, so adding them again must read them."""
        for id in ids:
            self._entries[id].reading = None

    def drop_renamed(self) -> None:
        """Drop a vanished file that a new one mostly repeats; and a vanished folder, if half of it is so."""
        new = {id: one for id, one in self._entries.items() if id > self._last_old and one.path}
        unread = (one for id, one in self._entries.items() if new and one.path and id not in self._read)
        gone = {one.id: one for one in unread if all(map(_is_gone, one.paths))}
        size = "(SELECT count(DISTINCT fact) FROM mentions WHERE source = {}.source)"
        repeats = self._run(
            "SELECT old.source, new.source FROM mentions old CROSS JOIN mentions new USING (fact) "
            "WHERE old.source IN (SELECT value FROM json_each(?)) AND +new.source > ? GROUP BY 1, 2 "
            f"HAVING 4 * count(DISTINCT fact) > {size.format('old')} + {size.format('new')}",
            (json.dumps(list(gone)), self._last_old),
        ).fetchall()
        copies = {one.digest: id for id, one in new.items() if one.digest}
        alike = {*repeats, *((id, copies[one.digest]) for id, one in gone.items() if one.digest in copies)}
        folders: Counter[str] = Counter()
        for old, other in ((gone[old], new[id]) for old, id in alike if id in new):
            tails = zip(old.paths[0].parts[::-1], Path(other.name).parts[::-1], strict=False)
            shared = takewhile(lambda pair: pair[0] == pair[1], tails)
            roots = (old.root(up) for up, _ in enumerate(shared, 1))
            folders.update(self._real(root) for root in roots if _is_gone(root))
            self._drop([old.id])
        for folder, count in folders.items():
            if 2 * count >= len(self._under[folder]):
                self._drop(one.id for one in self._under[folder] if one.id in gone)

    def remove(self, given: str) -> None:
        """A file, or all files under a folder: by where it lay, or else by the name that facts cite."""
        name = Path(storable(display_name(given)))
        entries = list(self._entries.values()) if name.parts else []
        named = [one for one in entries if Path(one.name).is_relative_to(name)]
        by_path = self._under.get(self._real(given), []) if given else []
        meanings = {self._meaning(one, name) for one in named if one.id in self._cited} - {""}
        if len(meanings) > 1 and given != "-" and not (by_path and given.startswith(("./", ".\\"))):
            choices = "".join(f"\n  {shown(meaning)}" for meaning in sorted(meanings))
            raise InputError(f"{str(name)!r} is ambiguous. Nothing was removed. Name one of these:{choices}")
        chosen = by_path or named or [one for one in entries if self._cited.get(one.id) == str(name)]
        if not chosen:
            raise InputError(f"the base has no source {str(name)!r}. `nsqa kb info` lists its sources.")
        self._drop(one.id for one in chosen)

    def _meaning(self, entry: _Entry, name: Path) -> str:
        """The file or folder that `name` stood for when this source was added, if that can be told."""
        tail = Path(entry.name).relative_to(name).parts
        if not tail:
            return self._cited[entry.id]
        is_plain = entry.path and entry.paths[0].parts[-len(tail) :] == tail
        return self._real(entry.root(len(tail))) if is_plain else ""

    def _drop(self, ids: Iterable[int]) -> None:
        for id in ids:
            self.empty(id)
            self._entries.pop(id, None)

    def empty(self, id: int) -> None:
        self._run("DELETE FROM mentions WHERE source = ?", (id,))
        self._run("DELETE FROM passages WHERE source = ?", (id,))

    def note_unread(self, causes: Mapping[str, str], ids: Mapping[str, int]) -> None:
        """Such a file is tried again each time. A folder that cannot be listed is no source."""
        for name in causes.keys() & ids.keys():
            entry = self._entries[ids[name]]
            entry.unread, entry.reading = storable(causes[name]), None

    def _with_facts(self) -> set[int]:
        stating = "EXISTS (SELECT 1 FROM mentions WHERE source = id)"
        return {id for (id,) in self._run(f"SELECT id FROM sources WHERE {stating}")}

    def save(self) -> tuple[str, ...]:
        """Gives the names of the sources that have lost all their facts, or all that they had."""
        self._run("DELETE FROM sources")
        self._run("DELETE FROM imports")
        for one in self._entries.values():
            state = one.digest, one.encoding, one.reading, one.unread
            source = one.id, one.name, one.path and str(one.path), *state
            self._run("INSERT INTO sources VALUES (?, ?, ?, ?, ?, ?, ?)", source)
            if one.path and one.given:
                row = str(one.path), os.fsencode(one.given), one.options
                self._run("INSERT OR REPLACE INTO imports VALUES (?, ?, ?)", row)
        lost = (self._stating - self._with_facts()) | (self._cited.keys() - cited_sources(self._run).keys())
        return tuple(name for id, name in self._cited.items() if id in lost)
