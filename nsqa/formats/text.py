"""The one place where files become text. Compressed files work, and `-` is standard input."""

import codecs
import io
import logging
import re
import unicodedata
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from functools import cached_property, partial
from itertools import dropwhile, islice
from typing import TextIO

import chardet

from nsqa.errors import InputError
from nsqa.formats.content import (
    BLOCK_BYTES,
    Content,
    StrPath,
    display_name,
    open_bytes,
    open_content,
    unpacked_lines,
)
from nsqa.formats.limits import MAX_ROW_CHARACTERS, too_long
from nsqa.formats.names import shown
from nsqa.formats.read_options import ReadOptions

log = logging.getLogger(__name__)

Line = tuple[int, str]
"""A line's number, from 1, and its text without its end."""

_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252")
_ASCII = bytes(range(128))
_MOST_DOUBTS = 5
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1b\x7f\xad\u200b\u2060\ufeff\ud800-\udfff]")

# Bytes that do not decode become a character that no text holds, so that the error can name their line.
_UNDECODED = "\udcff"
codecs.register_error("nsqa.mark", lambda error: (_UNDECODED, getattr(error, "end", 0)))


class Text:
    """A file as people save it, with `\\n` for every line end. A letter and its accent become one character.

    `reading` is None where the user has no way to give options. A `quiet` text is only being looked into.
    """

    def __init__(self, content: Content, reading: ReadOptions | None = None) -> None:
        self.content, self.reading, self.name = content, reading, content.name
        self.quiet = False
        self._doubted: dict[str, set[int]] = {}

    def lines(self) -> Iterator[Line]:
        for number, line in enumerate(self._pieces(lambda text: text.readline(MAX_ROW_CHARACTERS + 1)), 1):
            line = self._checked(line, number).removesuffix("\n")
            if len(line) > MAX_ROW_CHARACTERS:
                raise too_long("the line", self.name, number)
            yield number, unicodedata.normalize("NFC", line.lstrip("\ufeff"))  # joined files have more marks

    def blocks(self) -> Iterator[str]:
        """The text in pieces that end anywhere."""
        number, last = 1, ""
        for at, piece in enumerate(self._pieces(lambda text: text.read(BLOCK_BYTES))):
            piece = self._checked(piece if at else piece.lstrip("\ufeff"), number)
            number += piece.count("\n")
            block = unicodedata.normalize("NFC", last + piece)
            last = block[-1:]  # its accent may open the next piece
            yield block[:-1]
        yield last

    def doubt(self, line: int, cause: str, kind: str = "") -> None:
        """Warn of the first few lines of each `kind` that may be misread, once however often they are read.

        Line 0 stands for the whole file.
        """
        doubted = self._doubted.setdefault(kind, set())
        if not self.quiet and line not in doubted and len(doubted) < _MOST_DOUBTS:
            doubted.add(line)
            more = " Further cases are not named." * (len(doubted) == _MOST_DOUBTS)
            log.warning("%s%s: %s%s", shown(self.name), f", line {line}" * bool(line), cause, more)

    def _pieces(self, read: Callable[[TextIO], str]) -> Iterator[str]:
        with io.TextIOWrapper(self.content.open(), self._encoding, "nsqa.mark") as stream:
            try:
                yield from iter(partial(read, stream), "")
            except UnicodeError:  # as from UTF-16 with no byte-order mark
                raise self._not_text(f" in {self._encoding}") from None

    def _checked(self, piece: str, number: int) -> str:
        for mark in ("\0", _UNDECODED):
            if mark in piece:
                line = number + piece.count("\n", 0, piece.index(mark))
                raise self._not_text(": it has a NUL byte" if mark == "\0" else f" in {self._encoding}", line)
        return piece

    @cached_property
    def _encoding(self) -> str:
        """One line has one writer: where UTF-8 goes on as something else, decoding fails and says where."""
        if self.reading and self.reading.encoding:
            return self.reading.encoding
        blocks = dropwhile(bytes.isascii, self.content.blocks())
        stretch = b"".join(islice(blocks, 2))
        line = io.BytesIO(stretch.lstrip(_ASCII)).readline()
        if encoding := chardet.detect(line, include_encodings=_ENCODINGS)["encoding"]:
            return encoding
        raise self._not_text(" in UTF-8, UTF-16 or Windows-1252")

    def _not_text(self, how: str, line: int | None = None) -> InputError:
        option = ", or name its encoding with --encoding" if self.reading else ""
        cause = f"is not text{how}. Save the file as UTF-8{option}."
        return InputError(cause, self.name, line)


def visible(text: str) -> str:
    """Single spaces, and none of the invisible characters that come with pasted text."""
    return " ".join(_INVISIBLE.sub("", text).split())


@contextmanager
def open_text(path: StrPath, reading: ReadOptions | None = None, *, held: bool = False) -> Iterator[Text]:
    with open_content(path, held=held) as content:
        yield Text(content, reading)


def read_text(path: StrPath, reading: ReadOptions | None = None) -> str:
    with open_text(path, reading, held=True) as text:
        return "".join(text.blocks())


def read_lines(path: StrPath, reading: ReadOptions | None = None) -> Iterator[Line]:
    with open_text(path, reading) as text:
        yield from text.lines()


def first_lines(path: StrPath, reading: ReadOptions) -> list[str]:
    """The lines that are not blank in a file's first block, which is all that is unpacked."""
    with open_bytes(path) as stream:
        start = io.BytesIO(stream.read(BLOCK_BYTES) + stream.readline(BLOCK_BYTES))
    lines = []
    with suppress(InputError):  # a character was cut in two, or else the file's reader names the fault
        for _, line in Text(Content(display_name(path), "", start), reading).lines():
            lines.append(line)
    return list(filter(str.strip, lines))


def stream_lines(path: StrPath) -> Iterator[Line]:
    """Like `read_lines` in one pass with no copy, for published dumps: these are UTF-8, and may not fit."""
    name = display_name(path)
    for number, line in enumerate(unpacked_lines(path, MAX_ROW_CHARACTERS + 2), 1):
        if len(line := line.rstrip(b"\r\n")) > MAX_ROW_CHARACTERS:
            raise too_long("the line", name, number)
        try:
            yield number, line.decode("utf-8-sig")
        except UnicodeDecodeError:
            raise InputError("is not UTF-8. Save it as UTF-8.", name, number) from None
