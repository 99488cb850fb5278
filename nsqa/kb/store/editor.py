"""Writing facts and passages into a draft's SQLite file: merging duplicates, dropping what nothing states."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

from xxhash import xxh3_128_digest

from nsqa.kb.store.catalogue import Catalogue
from nsqa.kb.store.facts import connect_to_write
from nsqa.kb.store.holdings import Holdings, Mention
from nsqa.kb.store.passages import basis, free_id, insert_passage
from nsqa.records import Fact, Passage

# A capital that only starts the sentence. "Co", "CO" and "Mm" keep theirs: the case is the meaning.
_OPENING_CAPITAL = re.compile(r"(?:[A-Z][a-z]{2,}|A|An|It|We|If|To|Of|On|By)\b")


def wording(text: str) -> str:
    """A text without what cannot change its meaning: spacing, a final stop, the sentence's capital."""
    text = " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split()).removesuffix(".").rstrip()
    return text[0].lower() + text[1:] if _OPENING_CAPITAL.match(text) else text


def identity(text: str, subject: str, predicate: str, object: str, negated: bool) -> bytes:
    """Equal for duplicates. Where the tuple is cut ("is a | bird", "is | a bird") makes no difference."""
    slots = wording(f"{subject} {predicate} {object}")
    return xxh3_128_digest(f"{negated:d}\n{wording(text)}\n{slots}".encode())


@contextmanager
def editing(revision: Path) -> Iterator["FactEditor"]:
    """Edit the revision's facts, starting from none if it has no file yet."""
    with closing(connect_to_write(revision)) as connection:
        editor = FactEditor(connection)
        yield editor
        editor.finish()
        connection.commit()


class FactEditor:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._connection, self._run = connection, connection.execute
        self.sources = Catalogue(connection)
        self.dropped: tuple[str, ...] = ()
        self.added = self.merged = self.removed = 0

    def add(self, read: Iterable[Passage | Fact], sources: Mapping[str, int]) -> None:
        """`read` is as `read_facts` gives it. `sources` has the id for each name that it cites."""
        rows = self._run("SELECT id, text, subject, predicate, object, negated FROM facts")
        known = {identity(*row[1:]): row[0] for row in rows}
        document: list[Passage] = []
        self.merged += self.sources.kept_mentions()
        for one in read:
            source = sources[one.source.file]
            if isinstance(one, Passage):
                if one.id == 0:
                    document = []
                document.append(
                    replace(one, id=document[-1].id + 1 if document else free_id(self._connection))
                )
                insert_passage(self._connection, document[-1], source)
                continue
            columns = one.text, one.subject, one.predicate, one.object, one.negated
            if (key := identity(*columns)) in known:
                self.merged += 1
            else:
                known[key] = self._run("INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?)", columns).lastrowid
                self.added += 1
            passage = None if one.passage is None else document[one.passage]
            place = known[key], source, one.source.line, basis(one.sentence, passage)
            self._mention(place, one, passage.id if passage else None)

    def put(self, source: int, held: Holdings) -> None:
        """Replace all that the base has of a source. The passages' ids count from 0."""
        self.sources.empty(source)
        first = free_id(self._connection)
        for passage in held.passages:
            insert_passage(self._connection, replace(passage, id=first + passage.id), source)
        for one in held.mentions:
            passage_id = None if one.passage is None else first + one.passage
            self._mention((one.fact, source, one.line, one.basis), one, passage_id)

    def _mention(self, place: tuple[object, ...], one: Fact | Mention, passage: int | None) -> None:
        row = *place, None if one.sentence == one.text else one.sentence, passage
        self._run("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?, ?, ?)", row)

    def query(self, sql: str, *parameters: object) -> list[Any]:
        return self._run(sql, parameters).fetchall()

    def finish(self) -> None:
        """Drop the facts that nothing states any longer."""
        self.sources.drop_renamed()
        self.dropped = self.sources.save()
        unstated = "DELETE FROM facts WHERE NOT EXISTS (SELECT 1 FROM mentions WHERE fact = facts.id)"
        self.removed = self._run(unstated).rowcount
