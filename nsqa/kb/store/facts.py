"""Reading facts from a revision's SQLite file."""

import json
import os
import sqlite3
import threading
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from functools import cached_property
from pathlib import Path, PurePath
from typing import Any
from urllib.parse import quote

from nsqa.records import Fact, Source

FACTS_FILE = "facts.sqlite"

# Each fact with the first place that states it. The ids are one parameter, however many they are.
_FACTS = """
    SELECT facts.id, text, subject, predicate, object, negated, coalesce(sentence, text), source, line
    FROM facts JOIN mentions ON mentions.fact = facts.id
    WHERE facts.id IN (SELECT value FROM json_each(?))
    AND (source, line) = (SELECT source, line FROM mentions WHERE fact = facts.id ORDER BY 1, 2)
"""


def file_uri(path: PurePath) -> str:
    """Of an absolute path. SQLite refuses a host in a URI, so a UNC path's server stays in the path."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file://{text}" if text.startswith("/") else f"file:///{text}"


def connect(revision: Path, options: str = "") -> sqlite3.Connection:
    """Always by URI, for SQLite may take a plain path that starts with "file:" for one."""
    uri = f"{file_uri((revision / FACTS_FILE).absolute())}?{options}"
    return sqlite3.connect(uri, uri=True, check_same_thread=False)


def cited_sources(query: Callable[[str], Iterable[Any]]) -> dict[int, str]:
    """What facts cite for each source that states any. Namesakes get their full paths, or else numbers."""
    stating = "EXISTS (SELECT 1 FROM mentions WHERE source = id)"
    rows = list(query(f"SELECT id, name, path FROM sources WHERE {stating} ORDER BY id"))
    uses = Counter(name for _, name, _ in rows)
    names = {id: path if path and uses[name] > 1 else name for id, name, path in rows}
    uses = Counter(names.values())
    return {id: f"{name} ({id})" if uses[name] > 1 else name for id, name in names.items()}


class FactStore:
    """Stays readable after its file is deleted, and may be shared between threads."""

    def __init__(self, revision: Path) -> None:
        self._connection = connect(revision, "mode=ro&immutable=1")
        self._lock = threading.Lock()
        self._query("PRAGMA mmap_size = 2000000000")
        self._query("SELECT 1 FROM facts LIMIT 1")

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()

    @cached_property
    def _cited(self) -> dict[int, str]:
        return cited_sources(self._query)

    def __len__(self) -> int:
        return int(self._query("SELECT count(*) FROM facts")[0][0])

    def facts(self, ids: Iterable[int]) -> dict[int, Fact]:
        """Each with the first place that states it."""
        rows = self._query(_FACTS, json.dumps(list(ids)))
        return {
            id: Fact(text, subject, predicate, object, bool(negated), sentence, Source(self._cited[at], line))
            for id, text, subject, predicate, object, negated, sentence, at, line in rows
        }

    def ids(self) -> list[int]:
        return [fact for (fact,) in self._query("SELECT id FROM facts ORDER BY id")]

    def texts(self, first_id: int = 0) -> Iterator[tuple[int, str]]:
        sql = "SELECT id, text FROM facts WHERE id >= ? ORDER BY id LIMIT 4096"
        while page := self._query(sql, first_id):
            yield from page
            first_id = page[-1][0] + 1

    def source_sizes(self) -> list[tuple[str, int]]:
        """Each source's name, and the number of facts that it states."""
        sizes = self._query("SELECT source, count(DISTINCT fact) FROM mentions GROUP BY 1 ORDER BY 1")
        return [(self._cited[source], size) for source, size in sizes]

    def copy_to(self, revision: Path) -> None:
        with self._lock, closing(connect(revision)) as copy:
            self._connection.backup(copy)
