"""A file or a text as passages."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import PurePath

from nsqa.documents import html, markdown, plain, sheets
from nsqa.documents.blocks import Block
from nsqa.documents.structure.outline import passages_of
from nsqa.errors import InputError
from nsqa.formats.content import COMPRESSIONS, StrPath
from nsqa.formats.limits import check_held
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.formats.text import Text, open_text
from nsqa.records.passages import Passage

BackEnd = Callable[[Text], Iterable[Block | InputError]]
"""It raises a fault of the whole file, and yields that of one row. A binary file is in `text.content`."""


def _imported_late(module: str) -> BackEnd:
    """Its libraries are loaded only when such a file is read."""
    return lambda text: import_module(f"nsqa.documents.{module}").read(text)


BACK_ENDS: dict[str, BackEnd] = {
    **dict.fromkeys((".txt", ".text"), plain.read),
    **dict.fromkeys((".md", ".markdown"), markdown.read),
    **dict.fromkeys((".html", ".htm"), html.read),
    **dict.fromkeys((".csv", ".tsv", ".xlsx", ".xlsm"), sheets.read),
    ".pdf": _imported_late("pdf"),
    ".docx": _imported_late("office.docx"),
    ".pptx": _imported_late("office.pptx"),
}


@dataclass(frozen=True)
class Document:
    passages: tuple[Passage, ...]
    bad_rows: tuple[InputError, ...] = ()
    """The rows that were left out, as `skip_bad` allows."""


def read_document(path: StrPath, name: str, reading: ReadOptions = DEFAULT_READ_OPTIONS) -> Document:
    """`name` is what its passages cite."""
    with open_text(path, reading, held=True) as text:
        if text.content.suffix not in BACK_ENDS:
            raise InputError(f"its ending names no kind of document: {', '.join(BACK_ENDS)}.", text.name)
        return opened_document(text, name, BACK_ENDS[text.content.suffix])


def opened_document(text: Text, name: str, back_end: BackEnd) -> Document:
    check_held(text.content.size, text.name)
    blocks, bad_rows = [], []
    for block in back_end(text):
        if not isinstance(block, InputError):
            blocks.append(block)
        elif text.reading and text.reading.skip_bad:
            bad_rows.append(block)
        else:
            raise block
    passages = passages_of(blocks, name, _title(name))
    if bad_rows:  # a table may lack them
        passages = tuple(replace(one, grid=None) for one in passages)
    return Document(passages, tuple(bad_rows))


def text_document(text: str, name: str = "") -> Document:
    """A text in memory, read as a .txt file is."""
    blocks = plain.text_blocks(enumerate(re.split(r"\r\n?|\n", text), 1))
    return Document(passages_of(blocks, name, _title(name)))


def _title(name: str) -> str:
    """The words of a file's name: "parental leave" for `hr/parental-leave.md`. Other names have none."""
    path = PurePath(name)
    path = PurePath(path.stem) if path.suffix.lower() in COMPRESSIONS else path
    if not path.suffix or not any(map(str.isalpha, path.stem)):
        return ""
    gaps = "_" if " " in path.stem else r"_|(?<!\d)-|-(?!\d)"
    return " ".join(re.sub(gaps, " ", path.stem).split())
