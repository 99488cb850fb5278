"""Reading facts from a revision's SQLite file."""

import json
import sqlite3
import threading
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from nsqa.records import Fact, Source

FACTS_FILE = "facts.sqlite"

_COLUMNS = """
    facts.id, text, subject, predicate, object, negated, coalesce(sentence, text), sources.name, line
    FROM facts JOIN mentions ON mentions.fact = facts.id JOIN sources ON sources.id = mentions.source
"""
_FIRST_MENTION = "(source, line) = (SELECT source, line FROM mentions WHERE fact = facts.id ORDER BY 1, 2)"
_LISTED = "IN (SELECT value FROM json_each(?))"  # one parameter, however long the list


class FactStore:
    """Stays readable after its file is deleted, and may be shared between threads."""

    def __init__(self, revision: Path) -> None:
        uri = f"{(revision / FACTS_FILE).absolute().as_uri()}?mode=ro&immutable=1"
        self._connection = sqlite3.connect(uri, uri=True, check_same_thread=False)
        self._lock = threading.Lock()
        self._query("PRAGMA mmap_size = 2000000000")
        self._query("SELECT 1 FROM facts LIMIT 1")

    def _query(self, sql: str, *parameters: object) -> list[Any]:
        with self._lock:
            return self._connection.execute(sql, parameters).fetchall()

    def _stream(self, sql: str, *parameters: object) -> Iterator[Any]:
        with self._lock:
            cursor = self._connection.execute(sql, parameters)
        while True:
            with self._lock:
                rows = cursor.fetchmany(4096)
            if not rows:
                return
            yield from rows

    def __len__(self) -> int:
        return int(self._query("SELECT count(*) FROM facts")[0][0])

    def facts(self, ids: Iterable[int]) -> dict[int, Fact]:
        """Each with the first place that states it."""
        sql = f"SELECT {_COLUMNS} WHERE facts.id {_LISTED} AND {_FIRST_MENTION}"
        return {row[0]: _fact(row) for row in self._query(sql, json.dumps(list(ids)))}

    def with_predicates(self, predicates: Sequence[str]) -> Iterator[Fact]:
        sql = f"SELECT {_COLUMNS} WHERE predicate {_LISTED} AND {_FIRST_MENTION} ORDER BY facts.id"
        return map(_fact, self._stream(sql, json.dumps(predicates)))

    def predicates(self) -> list[str]:
        return [predicate for (predicate,) in self._query("SELECT DISTINCT predicate FROM facts")]

    def ids(self) -> list[int]:
        return [fact for (fact,) in self._stream("SELECT id FROM facts ORDER BY id")]

    def texts(self, first_id: int = 0) -> Iterator[tuple[int, str]]:
        return self._stream("SELECT id, text FROM facts WHERE id >= ? ORDER BY id", first_id)

    def source_sizes(self) -> list[tuple[str, int]]:
        """Each source's name, and the number of facts that it states."""
        return self._query(
            "SELECT name, count(DISTINCT fact) FROM mentions JOIN sources ON sources.id = source "
            "GROUP BY source ORDER BY source"
        )

    def copy_to(self, revision: Path) -> None:
        with self._lock, closing(sqlite3.connect(revision / FACTS_FILE)) as copy:
            self._connection.backup(copy)


def _fact(row: Sequence[Any]) -> Fact:
    return Fact(row[1], row[2], row[3], row[4], bool(row[5]), row[6], Source(row[7], row[8]))
