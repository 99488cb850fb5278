"""Words on a page, and the pieces of lines that they form. Distances in text are in ems: font sizes."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from itertools import pairwise
from typing import NamedTuple, TypeVar

from nsqa.documents.structure.stance import MARK
from nsqa.documents.typeset.boxes import Box, edges
from nsqa.documents.typeset.runs import Run, joined, without_marker

SPACE = 0.15
"""The narrowest gap between words."""
GUTTER = 0.75
"""The narrowest gap between columns."""
STOP = re.compile(r"[.!?:…][\"'’”)\]]*$")

_SECTION_NUMBER = re.compile(r"\d+(?:\.\d+)+\.?")
_FRACTION = re.compile("([⁰¹²³⁴-⁹]+)[⁄/]([₀-₉]+|\\d+)")
_DIGITS = str.maketrans("⁰¹²³⁴⁵⁶⁷⁸⁹₀₁₂₃₄₅₆₇₈₉", "0123456789" * 2)


class Font(NamedTuple):
    size: float
    is_bold: bool
    is_italic: bool


@dataclass(slots=True)
class Word(Box):
    """Characters in one font with no space between them. Its box stands on the baseline."""

    text: str
    font: Font
    follows_space: bool = False
    is_turned: bool = False
    """It runs another way than the page's text, and then holds a whole line."""


@dataclass(slots=True)
class Piece(Box):
    """A line, or its part in one column. Its box stands on the baseline."""

    text: str
    font: Font
    """Bold or italic only if all of it is."""
    first_width: float
    """Of its first word."""


@dataclass(slots=True)
class PlacedTable(Box):
    rows: list[list[str]]
    header_rows: int | None = None


@dataclass
class Sheet:
    number: int
    frame: Box
    pieces: list[Piece]
    tables: list[PlacedTable]
    turned: list[str]
    has_picture: bool

    @property
    def is_empty(self) -> bool:
        return not (self.pieces or self.tables or self.turned)


T = TypeVar("T", Word, Piece)


def pieces_of(words: Iterable[Word]) -> list[Piece]:
    pieces = []
    for row in _word_rows(words):
        group = row[:1]
        for word in row[1:]:
            gap = (word.left - group[-1].right) / max(word.font.size, group[-1].font.size)
            if gap > GUTTER and not (len(group) == 1 and _labels(group[0].text, word.text, gap)):
                pieces.append(_piece(group))
                group = []
            group.append(word)
        pieces.append(_piece(group))
    return pieces


def _labels(label: str, word: str, gap: float) -> bool:
    """Whether a bullet or a number belongs to the words after it."""
    if _SECTION_NUMBER.fullmatch(label):
        return gap < 2 and word[0].isalpha()
    return gap < 3 and (label == "o" or bool(MARK.fullmatch(label)) or without_marker(f"{label} x") == "x")


def _word_rows(words: Iterable[Word]) -> list[list[Word]]:
    """Words on one baseline, from the left, with the smaller ones that are raised or lowered beside them."""
    rows = rows_of(words)
    for at, row in enumerate(rows):
        near = [other for other in rows[max(at - 3, 0) : at + 4] if other and row and other is not row]
        near = [other for other in near if abs(other[0].bottom - row[0].bottom) < 0.6 * other[0].font.size]
        for word in [*row, *reversed(row)] if near else ():
            home = next((other for other in near if any(_carries(base, word) for base in other)), None)
            if home and word in row:
                row.remove(word)
                home.append(word)
    return [sorted(row, key=lambda word: word.left) for row in rows if row]


def _carries(base: Word, word: Word) -> bool:
    touches = max(word.left - base.right, base.left - word.right) < 0.4 * base.font.size
    return touches and (
        word.font.size < 0.9 * base.font.size or (word.bottom, word.font) == (base.bottom, base.font)
    )


def rows_of(boxes: Iterable[T]) -> list[list[T]]:
    """Those on each baseline, from the left."""
    rows: list[list[T]] = []
    for box in sorted(boxes, key=lambda box: box.bottom):
        if not rows or box.bottom - rows[-1][0].bottom > 0.2 * min(box.font.size, rows[-1][0].font.size):
            rows.append([])
        rows[-1].append(box)
    return [sorted(row, key=lambda box: box.left) for row in rows]


def _piece(words: Sequence[Word]) -> Piece:
    size = common_size(words)
    base = next(word for word in words if word.font.size == size)
    runs = []
    for before, word in pairwise([words[0], *words]):
        gap = (word.left - before.right) / size
        if gap > SPACE or (word.follows_space and gap > 0.03):
            runs.append(Run(" "))
        rise = (base.bottom - word.bottom) / size if word.font.size < 0.9 * size else 0
        runs.append(Run(word.text, "superscript" if rise > 0.15 else "subscript" if rise < -0.08 else ""))
    font = _font(size, [word for word in words if any(map(str.isalpha, word.text))] or [base])
    text = _FRACTION.sub(_fraction, joined(runs))
    return Piece(
        words[0].left, base.top, max(w.right for w in words), base.bottom, text, font, words[0].width
    )


def _fraction(match: re.Match[str]) -> str:
    after_digit = match.string[match.start() - 1 : match.start()].isdigit()
    return f"{' ' * after_digit}{match[1]}/{match[2]}".translate(_DIGITS)


def common_size(texts: Iterable[Word | Piece]) -> float:
    """The size of most characters. Of sizes in one line that are about as common, the larger."""
    sizes: Counter[float] = Counter()
    for text in texts:
        sizes[text.font.size] += len(text.text)
    return max(sizes, key=lambda size: sizes[size] * size, default=0)


def lines_of(pieces: Iterable[Piece]) -> list[Piece]:
    """Whole lines, where the pieces belong to one column."""
    return [
        Piece(
            *edges(row), " ".join(one.text for one in row), _font(common_size(row), row), row[0].first_width
        )
        for row in rows_of(pieces)
    ]


def _font(size: float, texts: Sequence[Word | Piece]) -> Font:
    return Font(size, all(one.font.is_bold for one in texts), all(one.font.is_italic for one in texts))


def is_full(line: Piece, following: Piece, margin: float) -> bool:
    """Whether the next line's first word had no room on this one."""
    return line.right + following.first_width + 1.5 * line.font.size > margin


def flows(lines: Sequence[Piece]) -> bool:
    """Whether the lines are wrapped prose, as those of a list or of a table's column are not."""
    margin = max((line.right for line in lines), default=0)
    wraps = sum(
        line.text.count(" ") >= 2
        and is_full(line, following, margin)
        and following.text[0].islower()
        and not STOP.search(line.text)
        for line, following in pairwise(lines)
    )
    return wraps >= max(1, 0.2 * len(lines)) and any(
        STOP.search(line.text) or ". " in line.text for line in lines
    )
