"""How the published sets store their items, and the tables and abstracts that come beside them."""

import io
import json
import re
import tarfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from nsqa.errors import IN_MEMORY, InputError
from nsqa.formats.bad_rows import unfailing
from nsqa.formats.content import Content, StrPath, open_bytes
from nsqa.formats.datasets.fields import Fields
from nsqa.formats.limits import check_held
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import split_rows
from nsqa.formats.tables.headers import Layout
from nsqa.formats.tables.json_items import json_items
from nsqa.formats.tables.rows import read_rows
from nsqa.formats.text import Text, open_text

Grid = tuple[tuple[str, ...], ...]

_OPENING_BYTES = 1000
_SQUAD_OPENING = re.compile(
    rb'[^\w\[]*{\s*("version":[^,]*,\s*)?"data":\s*\[\s*{\s*("title":.*?,\s*)?"paragraphs":'
)
_ESCAPES = {"n": "\n", "p": "|", "\\": "\\"}


def objects(path: Path) -> Iterator[Any]:
    """From JSON lines or an array."""
    with open_text(path) as text:
        yield from (item for _, item in unfailing(json_items(text)))


def whole(path: Path) -> Any:
    with open_text(path) as text:
        return whole_object(text)


def whole_object(text: Text) -> Any:
    """One object that holds the whole set, and so may be far longer than a row."""
    check_held(text.content.size, text.name)
    try:
        return json.loads("".join(text.blocks()))
    except (ValueError, RecursionError) as error:
        raise InputError(f"not valid JSON ({error}). Check that the download finished.", text.name) from None


def is_whole_squad(text: Text) -> bool:
    start = text.content.open().read(_OPENING_BYTES).replace(b"\0", b"")  # which makes ASCII of UTF-16
    return bool(_SQUAD_OPENING.match(start))


def records(path: Path, split: Callable[[Text], Grid]) -> Iterator[dict[str, str]]:
    with open_text(path) as text:
        header, *rows = split(text)
    return (dict(zip(header, row, strict=True)) for row in rows)


def quoted(text: Text, delimiter: str = ",") -> Grid:
    _, header = next(unfailing(split_rows(text, delimiter)), (0, ()))
    return tuple(tuple(cells) for _, cells in unfailing(split_rows(text, delimiter, width=len(header))))


def unquoted(text: Text) -> Grid:
    """WikiTableQuestions' TSV, where a quote is text."""
    return tuple(tuple(line.split("\t")) for _, line in text.lines() if line.strip())


def unescaped(cell: str) -> str:
    return re.sub(r"\\([np\\])", lambda found: _ESCAPES[found[1]], cell)


def tables_beside(path: Path, split: Callable[[Text], Grid]) -> Callable[[str], Grid]:
    """A table by its name: from tables.tar.gz in the questions' folder, or a file there or one folder up."""
    packed = {}
    if (archive := path.with_name("tables.tar.gz")).exists():
        with open_bytes(archive) as stream, tarfile.open(fileobj=stream, mode="r|") as members:
            packed = {one.name: file.read() for one in members if (file := members.extractfile(one))}

    @cache
    def table(name: str) -> Grid:
        if name in packed:
            return split(Text(Content(name, "", io.BytesIO(packed[name]))))
        near, above = path.parent / name, path.absolute().parent.parent / name
        with open_text(above if above.exists() and not near.exists() else near) as text:
            return split(text)

    return table


class Beside:
    """The rows that a file's rows point to by id, from a second file in its folder. That is read once."""

    def __init__(self, file: StrPath) -> None:
        self._file, self._rows = file, dict[str, Fields]()

    def row(self, stem: str, column: str, name: str) -> Fields:
        self._rows = self._rows or self._read(stem, column)
        if name not in self._rows:
            raise InputError(f"{column} {name:.60} is not in the file {stem}")
        return self._rows[name]

    def _read(self, stem: str, column: str) -> dict[str, Fields]:
        cause = f"the rows point to texts in {stem}.jsonl."
        if self._file == IN_MEMORY:
            raise InputError(f"{cause} Merge its rows into these, by {column}.", self._file)
        if (path := min(Path(self._file).parent.glob(f"{stem}.*"), default=None)) is None:
            raise InputError(f"{cause} Put {stem}.jsonl in the same folder.", self._file)
        layout = Layout(lambda names: column in names, (), f"It needs a column {column}.")
        with open_text(path) as text:
            return {
                str(row.fields.get(column)): row.fields
                for row in unfailing(read_rows(text, Columns(), layout))
            }
