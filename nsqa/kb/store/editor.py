"""Writing facts into a draft revision's SQLite file: merging duplicates, and dropping what nothing states."""

import re
import sqlite3
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

from xxhash import xxh3_128_digest

from nsqa.errors import InputError
from nsqa.kb.store.catalogue import Catalogue
from nsqa.kb.store.facts import connect
from nsqa.records import Fact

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


@contextmanager
def editing(revision: Path) -> Iterator["FactEditor"]:
    """Edit the revision's facts, starting from none if it has no file yet."""
    with closing(connect(revision)) as connection:
        # A draft that fails is thrown away, so it needs no journal. Removed text must not linger in the file.
        connection.executescript(
            "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA secure_delete = ON"
        )
        connection.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
        editor = FactEditor(connection)
        yield editor
        editor.finish()
        connection.commit()


class FactEditor:
    def __init__(self, connection: sqlite3.Connection) -> None:
        self._run = connection.execute
        self.sources = Catalogue(connection)
        self.dropped: tuple[str, ...] = ()
        self.added = self.merged = self.removed = 0

    def add(self, facts: Iterable[Fact], sources: Mapping[str, int]) -> None:
        """`sources` has the id for each name that the facts cite."""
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
            mention = known[identity], sources[fact.source.file], fact.source.line, sentence
            self._run("INSERT OR IGNORE INTO mentions VALUES (?, ?, ?, ?)", mention)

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
        """Drop the facts that nothing states any longer."""
        self.sources.drop_renamed()
        self.dropped = self.sources.save()
        unstated = "DELETE FROM facts WHERE NOT EXISTS (SELECT 1 FROM mentions WHERE fact = facts.id)"
        self.removed = self._run(unstated).rowcount
