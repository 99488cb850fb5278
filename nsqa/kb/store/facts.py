"""Reading facts and passages from a revision's SQLite file."""

import json
import os
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import closing, suppress
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any, NamedTuple
from urllib.parse import quote

from nsqa.kb.store.passages import storable, stored_passage
from nsqa.records import Fact, Passage, Source
from nsqa.records.grids import Grid, whole_grid

FACTS_FILE = "facts.sqlite"
UNDIGESTED = "before "
"""Starts the digest of a source that format 1 read. The time of that base follows."""

# Each fact with the first place that states it. The ids are one parameter, however many they are.
_FACTS = """
    SELECT facts.id, facts.text, subject, predicate, object, negated, coalesce(sentence, facts.text),
        mentions.source, mentions.line, section, passage
    FROM facts JOIN mentions ON mentions.fact = facts.id LEFT JOIN passages ON passages.id = passage
    WHERE facts.id IN (SELECT value FROM json_each(?))
    AND (mentions.source, mentions.line, basis)
        = (SELECT source, line, basis FROM mentions WHERE fact = facts.id ORDER BY 1, 2, 3)
"""
_GRID = (
    "SELECT id, stance, grid FROM passages WHERE source = ? AND id >= ? AND grid NOT NULL ORDER BY id LIMIT ?"
)


def file_uri(path: PurePath) -> str:
    """Of an absolute path. SQLite refuses a host in a URI, so a UNC path's server stays in the path."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def connect(revision: Path, options: str = "") -> sqlite3.Connection:
    """Always by URI, for SQLite may take a plain path that starts with "file:" for one."""
    uri = f"{file_uri((revision / FACTS_FILE).absolute())}?{options}"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def connect_to_write(draft: Path) -> sqlite3.Connection:
    """A draft that fails is thrown away, so it needs no journal. Removed text must not linger in the file."""
    connection = connect(draft)
    connection.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON")
    if _lacks_grids(connection.execute):
        connection.execute("ALTER TABLE passages ADD COLUMN grid TEXT")
    connection.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    return connection


def _lacks_grids(query: Callable[[str], Iterable[Any]]) -> bool:
    """The column is optional, so a base may have passages without it."""
    columns = [name for (name,) in query("SELECT name FROM pragma_table_info('passages')")]
    return bool(columns) and "grid" not in columns


def cited_sources(query: Callable[[str], Iterable[Any]]) -> dict[int, str]:
    """What is cited for each source that has a fact or passage. Namesakes get their paths, or numbers."""
    stating = "id IN (SELECT source FROM passages) OR EXISTS (SELECT 1 FROM mentions WHERE source = id)"
    rows = list(query(f"SELECT id, name, path FROM sources WHERE {stating} ORDER BY id"))
    uses = Counter(name for _, name, _ in rows)
    names = {id: path if path and uses[name] > 1 else name for id, name, path in rows}
    uses = Counter(names.values())
    return {id: f"{name} ({id})" if uses[name] > 1 else name for id, name in names.items()}


class Origin(NamedTuple):
    """A source's file, and how it was read."""

    id: int
    name: str
    path: str
    digest: str
    options: str | None
    encoding: str | None

    @property
    def is_digested(self) -> bool:
        return not self.digest.startswith(UNDIGESTED)

    def is_older_than_its_base(self, least_bytes: int = 0) -> bool:
        """For a base of format 1. It proves nothing: the base may have been copied since an edit."""
        with suppress(OSError):
            found = Path(self.path).stat()
            if not self.is_digested and found.st_size >= least_bytes:
                return max(found.st_mtime_ns, found.st_ctime_ns) <= int(self.digest.removeprefix(UNDIGESTED))
        return False


class FactStore:
    """Stays readable after its file is deleted, and may be shared between threads."""

    def __init__(self, revision: Path) -> None:
        self._connection = connect(revision, "mode=ro&immutable=1")
        self._lock = threading.Lock()
        self._root = self._root_name = ""
        self.query("PRAGMA mmap_size = 2000000000")
        self.query("SELECT 1 FROM facts LIMIT 1")

    def query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()

    @cached_property
    def _cited(self) -> dict[int, str]:
        return {id: self._renamed(name) for id, name in cited_sources(self.query).items()}

    def cite_under(self, root: str, name: str) -> None:
        """Have `name` stand for the path `root`, with which every source starts. Call it before any read."""
        self._root, self._root_name = storable(root), storable(name)

    def _renamed(self, name: str) -> str:
        return (self._root_name + name.removeprefix(self._root)).removeprefix("./") if self._root else name

    def __len__(self) -> int:
        return int(self.query("SELECT count(*) FROM facts")[0][0])

    def facts(self, ids: Iterable[int]) -> dict[int, Fact]:
        """Each with the first place that states it."""
        found = {}
        for id, *row, at, line, section, passage in self.query(_FACTS, json.dumps(list(ids))):
            text, subject, predicate, object, negated, sentence = row
            source = Source(self._cited[at], line, tuple(json.loads(section)) if section else ())
            found[id] = Fact(text, subject, predicate, object, bool(negated), sentence, source, passage)
        return found

    def passages(self, ids: Sequence[int]) -> list[Passage]:
        """Those that exist, in the order given."""
        sql = "SELECT passages.* FROM json_each(?) CROSS JOIN passages ON passages.id = value ORDER BY key"
        return [stored_passage(row, self._cited[row[1]]) for row in self.query(sql, json.dumps(ids))]

    def passage_ids(self) -> list[int]:
        return [passage for (passage,) in self.query("SELECT id FROM passages ORDER BY id")]

    def passage_texts(self, first_id: int = 0) -> Iterator[tuple[int, str]]:
        return ((row[0], stored_passage(row).in_context) for row in self._rows("* FROM passages", first_id))

    def bulk_ids(self) -> set[int]:
        sql = "SELECT id FROM passages WHERE grid LIKE '%true]'"
        return set() if _lacks_grids(self.query) else {passage for (passage,) in self.query(sql)}

    def grids(self) -> Iterator[Grid]:
        """The tables that it holds whole."""
        sql = "SELECT * FROM passages INDEXED BY first_rows WHERE substr(grid, 1, 3) = '[0,'"
        for row in () if _lacks_grids(self.query) else self.query(sql):
            first = stored_passage(row, self._cited[row[1]])
            found = self.query(_GRID, row[1], first.id, first.grid and first.grid.size)
            marks = json.loads(f"[{','.join(grid for _, _, grid in found)}]")
            rows = [
                (id, stance, mark[0], mark[2]) for (id, stance, _), mark in zip(found, marks, strict=True)
            ]
            if grid := whole_grid(first, rows):
                yield grid

    def ids(self) -> list[int]:
        return [fact for (fact,) in self.query("SELECT id FROM facts ORDER BY id")]

    def texts(self, first_id: int = 0) -> Iterator[tuple[int, str]]:
        return self._rows("id, text FROM facts", first_id)

    def _rows(self, selection: str, first_id: int) -> Iterator[Any]:
        while page := self.query(f"SELECT {selection} WHERE id >= ? ORDER BY id LIMIT 4096", first_id):
            yield from page
            first_id = page[-1][0] + 1

    def source_sizes(self) -> list[tuple[str, int]]:
        """Each source's name, and the number of facts that it states."""
        sizes = dict(self.query("SELECT source, count(DISTINCT fact) FROM mentions GROUP BY 1"))
        return [(name, sizes.get(source, 0)) for source, name in self._cited.items()]

    def unread(self) -> dict[str, str]:
        """The files that could not be read, each with the cause."""
        rows = self.query("SELECT name, unread FROM sources WHERE unread IS NOT NULL ORDER BY id")
        return {self._renamed(name): cause for name, cause in rows}

    def origins(self) -> list[Origin]:
        """Of the sources that were files, and gave something. Each by its link, while that is there."""
        rows = self.query(
            "SELECT id, path, given, digest, options, encoding FROM sources LEFT JOIN imports USING (path) "
            "WHERE path IS NOT NULL AND digest IS NOT NULL ORDER BY id"
        )
        return [
            Origin(
                id, self._cited[id], os.fsdecode(given if given and os.path.lexists(given) else path), *how
            )
            for id, path, given, *how in rows
            if id in self._cited
        ]

    def copy_to(self, revision: Path) -> None:
        with self._lock, closing(connect(revision)) as copy:
            self._connection.backup(copy)
