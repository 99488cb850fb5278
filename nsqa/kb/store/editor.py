"""Writing facts into a draft revision's SQLite file: merging duplicates, replacing and removing sources."""

import logging
import os
import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path, PurePath

from xxhash import xxh3_128_digest

from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.kb.store.facts import FACTS_FILE
from nsqa.records import Fact

log = logging.getLogger(__name__)

# A capital that only starts the sentence. "Co", "CO" and "Mm" keep theirs: the case is the meaning.
_OPENING_CAPITAL = re.compile(r"(?:[A-Z][a-z]{2,}|A|An|It|We|If|To|Of|On|By)\b")


def wording(text: str) -> str:
    """A text without what cannot change its meaning: spacing, a final stop, the sentence's capital."""
    text = " ".join(unicodedata.normalize("NFC", text).replace("’", "'").split()).removesuffix(".").rstrip()
    return text[0].lower() + text[1:] if _OPENING_CAPITAL.match(text) else text


def _identity(text: str, subject: str, predicate: str, object: str, negated: bool) -> bytes:
    """Equal for duplicates. Where the tuple is cut ("is a | bird", "is | a bird") makes no difference."""
    slots = wording(f"{subject} {predicate} {object}")
    return xxh3_128_digest(f"{negated:d}\n{wording(text)}\n{slots}".encode())


def _storable(name: str) -> str:
    """A file name may hold bytes that are not UTF-8, which SQLite refuses."""
    return name.encode(errors="backslashreplace").decode()


@contextmanager
def editing(revision: Path) -> Iterator["FactEditor"]:
    """Edit the revision's facts, starting from none if it has no file yet."""
    is_new = not (revision / FACTS_FILE).exists()
    with closing(sqlite3.connect(revision / FACTS_FILE)) as connection:
        # A draft that fails is thrown away, so it needs no journal. Removed text must not linger in the file.
        connection.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON"
        )
        if is_new:
            connection.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
        editor = FactEditor(connection)
        yield editor
        editor.finish()
        connection.commit()


class FactEditor:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self._old_sources = self._run("SELECT id, name, path FROM sources ORDER BY id").fetchall()
        self._read: dict[str | Path, int] = {}
        self.added = self.merged = self.removed = 0

    def add(self, facts: Iterable[Fact]) -> None:
        """A source that the base already has is replaced by its new content."""
        rows = self._run("SELECT id, text, subject, predicate, object, negated FROM facts")
        known = {_identity(*row[1:]): row[0] for row in rows}
        for fact in facts:
            columns = fact.text, fact.subject, fact.predicate, fact.object, fact.negated
            if (identity := _identity(*columns)) in known:
                self.merged += 1
            else:
                known[identity] = self._run(
                    "INSERT INTO facts VALUES (NULL, ?, ?, ?, ?, ?)", columns
                ).lastrowid
                self.added += 1
            sentence = None if fact.sentence == fact.text else fact.sentence
            mention = known[identity], self._source(fact.source.file), fact.source.line, sentence
            self._run("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?)", mention)

    def _source(self, name: str) -> int:
        if name not in self._read:
            path = Path(name)
            if os.path.isfile(path):  # noqa: PTH113  # unlike Path's, these never raise
                if (path := path.resolve()) not in self._read:  # one file may be given under two spellings
                    self._read[path] = self._start_source(_storable(name), _storable(str(path)))
                self._read[name] = self._read[path]
            elif name == display_name("-") or os.path.exists(path):  # noqa: PTH110
                self._read[name] = self._new_source(_storable(name), None)  # a pipe is new each time
            else:
                self._read[name] = self._start_source(_storable(name), None)
        return self._read[name]

    def _start_source(self, name: str, path: str | None) -> int:
        for source, old_name, old_path in self._old_sources:
            # Another notes.txt that still exists is another source. One that is gone has moved here.
            moved = old_name == name and not (old_path and os.path.exists(old_path))  # noqa: PTH110
            if (moved or (path and path == old_path)) and source not in self._read.values():
                log.info("The base already has %s: its old content is replaced.", old_name)
                self._run("UPDATE sources SET name = ?, path = ? WHERE id = ?", (name, path, source))
                self._run("DELETE FROM mentions WHERE source = ?", (source,))
                return int(source)
        return self._new_source(name, path)

    def _new_source(self, name: str, path: str | None) -> int:
        return int(self._run("INSERT INTO sources VALUES (NULL, ?, ?)", (name, path)).lastrowid or 0)

    def remove_source(self, given: str) -> None:
        """A file, or all files under a folder: by where it lay, or else by the name that facts cite."""
        name = _storable(display_name(given))
        path = _storable(str(Path(given).resolve()))
        sources = [id for id, _, old in self._old_sources if old and PurePath(old).is_relative_to(path)] or [
            id
            for id, old, _ in self._old_sources
            if PurePath(name).parts and PurePath(old).is_relative_to(name)
        ]
        if not given or not sources:
            raise InputError(f"the base has no source {name!r}. `nsqa kb info` lists its sources.")
        self._run(f"DELETE FROM mentions WHERE source IN ({','.join(map(str, sources))})")

    def remove_texts(self, texts: Sequence[str]) -> None:
        """The facts with these texts, whatever states them."""
        wanted: dict[str, list[int]] = {wording(text): [] for text in texts}
        for fact, text in self._run("SELECT id, text FROM facts") if texts else ():
            wanted.get(wording(text), []).append(fact)
        for text in texts:
            if not wanted[wording(text)]:
                raise InputError(f"the base has no fact {text!r}. `nsqa kb search` shows each fact's text.")
            for fact in wanted[wording(text)]:
                self._run("DELETE FROM mentions WHERE fact = ?", (fact,))

    def finish(self) -> None:
        """Drop the facts that nothing states any longer, and the sources that state nothing."""
        unstated = "DELETE FROM facts WHERE NOT EXISTS (SELECT 1 FROM mentions WHERE fact = facts.id)"
        self.removed = self._run(unstated).rowcount
        self._run("DELETE FROM sources WHERE id NOT IN (SELECT source FROM mentions)")
