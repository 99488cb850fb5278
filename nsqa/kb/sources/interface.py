"""What an importer is given, and what it gives."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from dataclasses import dataclass, field
from pathlib import Path

from nsqa.errors import InputError
from nsqa.formats.content import display_name
from nsqa.formats.names import shown
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.formats.text import Text, open_text
from nsqa.records import Fact, Source
from nsqa.records.passages import Passage

log = logging.getLogger(__name__)

MAX_FACT_CHARACTERS = 100_000
"""For a sentence, or one cell of a table."""


@dataclass(frozen=True)
class KnowledgeSource:
    """A file or folder to import.

    `format` names an importer; without it, each file's signature or ending decides. `name` is what
    facts cite in place of the path: for a folder, the prefix of its files' names.
    """

    path: Path
    format: str | None = None
    name: str | None = None
    reading: ReadOptions = DEFAULT_READ_OPTIONS


Earlier = Callable[[Path], KnowledgeSource | None]
"""How a base last read a file; None for a file or folder that is new to it."""


@dataclass
class ImportReport:
    """`rows` counts every row, tuple or sentence that was read; `skipped` those that gave no fact.

    `found` holds each source with its files. `unread` has the cause for each file of a folder that could not
    be read, by its name; such a file stays in `found`. Files whose names are put in `kept` before the first
    row is asked for are not read.
    """

    rows: int = 0
    skipped: Counter[str] = field(default_factory=Counter)
    found: "list[tuple[KnowledgeSource, list[SourceFile]]]" = field(default_factory=list)
    unread: dict[str, str] = field(default_factory=dict)
    kept: set[str] = field(default_factory=set)

    def leave_unread(self, name: str, fault: InputError) -> None:
        self.unread[name] = fault.cause if fault.line is None else f"line {fault.line}: {fault.cause}"
        log.warning("%s is left out: %s", shown(name), shown(self.unread[name]))


class UnreadableError(InputError):
    """A fault of a whole document, found before its first row. The rest of its folder can still be read."""


@contextmanager
def unreadable() -> Iterator[None]:
    try:
        yield
    except InputError as fault:
        raise UnreadableError(fault.cause, fault.file, fault.line) from fault


@dataclass(frozen=True, slots=True)
class SourceSentence:
    """A row with no structure of its own: the decomposer turns it into facts.

    One from a document has the id of its `passage`, and the `quote` that `text` was made from.
    """

    text: str
    source: Source
    passage: int | None = None
    quote: str = ""


@dataclass(frozen=True, slots=True)
class Skip:
    """A row that gives no fact. The reason is a short noun phrase, the same for all rows of its kind."""

    reason: str


Row = Sequence[Fact] | SourceSentence | Skip | InputError | Passage
"""What became of one row of a file. A malformed row of a user's own is given as its error.

A document gives each passage before the rows that come from it.
"""


@dataclass(frozen=True)
class SourceFile:
    """`opened` is its text once that has been looked into, for a pipe cannot be opened again."""

    path: Path
    name: str
    reading: ReadOptions = DEFAULT_READ_OPTIONS
    opened: Text | None = None

    def at(self, line: int) -> Source:
        return Source(self.name, line)

    def fault(self, cause: str, line: int | None = None) -> InputError:
        return InputError(cause, display_name(self.path), line)

    def open(self, *, held: bool = False) -> AbstractContextManager[Text]:
        return nullcontext(self.opened) if self.opened else open_text(self.path, self.reading, held=held)


@dataclass(frozen=True)
class Importer:
    """One format.

    `suffixes` are the endings of its files. `signature` recognises a file by its first lines.
    `members` gives the files to read in a folder that has the format's own layout, and none for
    any other folder.
    `holds` is for endings that any program uses: in a folder, it tells the files that are meant.
    With `may_be_document`, a file that holds no tuples is read as a document, unless the format was named.
    """

    read: Callable[[SourceFile], Iterator[Row]]
    suffixes: tuple[str, ...]
    signature: Callable[[Sequence[str]], bool] | None = None
    members: Callable[[Path], list[Path]] | None = None
    holds: Callable[[SourceFile], bool] | None = None
    takes_columns: bool = False
    may_be_document: bool = False
