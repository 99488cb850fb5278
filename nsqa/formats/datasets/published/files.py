"""How the published sets store their items, and the tables and abstracts that come beside them."""

import io
import json
import re
import tarfile
from collections.abc import Callable, Iterator
from functools import cache
from pathlib import Path
from typing import Any

from nsqa.errors import InputError
from nsqa.formats.bad_rows import unfailing
from nsqa.formats.content import Content, open_bytes
from nsqa.formats.datasets.choices import literal
from nsqa.formats.datasets.published.rows import TitledText
from nsqa.formats.tables.delimited import split_rows
from nsqa.formats.tables.json_items import json_items
from nsqa.formats.text import Text, open_text, read_text

Grid = tuple[tuple[str, ...], ...]

_ESCAPES = {"n": "\n", "p": "|", "\\": "\\"}


def objects(path: Path) -> Iterator[Any]:
    """From JSON lines or an array."""
    with open_text(path) as text:
        yield from (item for _, item in unfailing(json_items(text)))


def whole(path: Path) -> Any:
    """One object that holds the whole set, and so may be far longer than a row."""
    return json.loads(read_text(path))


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


def abstracts_beside(path: Path) -> dict[str, TitledText]:
    """SciFact's corpus by id, from corpus.jsonl or corpus.csv."""
    corpus = min(path.parent.glob("corpus.*"), default=None)
    if corpus is None:
        raise InputError("the claims need their abstracts. Put corpus.jsonl in the same folder.", path)
    if ".csv" not in corpus.suffixes:
        return {
            str(one["doc_id"]): TitledText(" ".join(one["abstract"]), one["title"]) for one in objects(corpus)
        }
    rows = records(corpus, quoted)
    return {one["doc_id"]: TitledText(" ".join(literal(one["abstract"])), one["title"]) for one in rows}
