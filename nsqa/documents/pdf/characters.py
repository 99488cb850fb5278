"""From PDFium's characters to words, without those that are struck out."""

import math
import re
import unicodedata
from bisect import bisect
from collections.abc import Iterator
from ctypes import addressof, c_double, c_int, c_uint, create_string_buffer
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from pypdfium2 import raw

from nsqa.documents.pdf.pieces import SPACE, Font, Word
from nsqa.documents.typeset.boxes import Box, edges
from nsqa.documents.typeset.symbol_fonts import as_drawn

Corners = tuple[float, float, float, float]
"""In the file's own coordinates, where y points up: left, bottom, right, top."""

_ASCENT = 0.7
_BOLD = re.compile(r"bold|black|heavy|demi|-medi$|cmbx|sfbx|cmb10", re.IGNORECASE)
_ITALIC = re.compile(r"ital|oblique|cmti|sfti|-it$", re.IGNORECASE)
_SYMBOL_FONT = re.compile(r"symbol|wingdings", re.IGNORECASE)
_LINE_END_HYPHENS = (0x2, 0xFFFE)  # PDFium's own codes
_UNREADABLE = re.compile("[\x00-\x1f\x80-\x9f\ue000-\uf8ff\ufffd]")
_LIGATURE = re.compile("[\ufb00-\ufb06]")
_LOOSE_ACCENT = re.compile("([´¨ˆ˜ˇ˚˘¸])([A-Za-zı])")  # TeX draws an accent, and then the letter under it
_ACCENTS = dict(zip("´¨ˆ˜ˇ˚˘¸", "\u0301\u0308\u0302\u0303\u030c\u030a\u0306\u0327", strict=True))


class Pen(NamedTuple):
    font: Font
    turn: int | None
    """Quarter turns from left-to-right, anticlockwise. None for a slant."""
    symbol_font: str
    is_embedded: bool
    is_clear: bool
    is_white: bool


@dataclass
class TextObject:
    """What one instruction of the file draws. Each character says whether a space comes before it."""

    pen: Pen
    origin: tuple[float, float]
    characters: list[tuple[str, Corners, bool]] = field(default_factory=list)


def upright(corners: Corners, turn: int) -> Box:
    left, bottom, right, top = corners
    for _ in range(turn):
        left, bottom, right, top = bottom, -right, top, -left
    return Box(left, -top, right, -bottom)


def characters_of(text_page: Any) -> list[TextObject]:
    page, rect, x, y = text_page.raw, raw.FS_RECTF(), c_double(), c_double()
    objects: list[TextObject] = []
    fonts: dict[int, tuple[bool, bool, str, bool]] = {}
    address, follows_space = 0, False
    for index in range(raw.FPDFText_CountChars(page)):
        code = raw.FPDFText_GetUnicode(page, index)
        character = "-" if code in _LINE_END_HYPHENS else chr(code) if code < 0x110000 else "\ufffd"
        if character.isspace() or not (drawn := raw.FPDFText_GetTextObject(page, index)):
            follows_space |= character in " \xa0"
            continue
        raw.FPDFText_GetLooseCharBox(page, index, rect)
        if address != (address := addressof(drawn.contents)):
            raw.FPDFText_GetCharOrigin(page, index, x, y)
            objects.append(TextObject(_pen(page, index, drawn, rect, fonts), (x.value, y.value)))
        objects[-1].characters.append(
            (character, (rect.left, rect.bottom, rect.right, rect.top), follows_space)
        )
        follows_space = False
    return objects


def _pen(page: Any, index: int, drawn: Any, rect: Any, fonts: dict[int, tuple[bool, bool, str, bool]]) -> Pen:
    font, matrix, colour = raw.FPDFTextObj_GetFont(drawn), raw.FS_MATRIX(), [c_uint() for _ in range(4)]
    if (key := addressof(font.contents)) not in fonts:
        fonts[key] = _face(font)
    is_bold, is_italic, symbol_font, is_embedded = fonts[key]
    raw.FPDFText_GetMatrix(page, index, matrix)
    size = raw.FPDFText_GetFontSize(page, index)
    quarters = math.atan2(matrix.b * size, matrix.a * size) / (math.pi / 2)
    turn = round(quarters) % 4 if abs(quarters - round(quarters)) < 0.1 else None
    size = abs(size * (matrix.a * matrix.d - matrix.b * matrix.c)) / (math.hypot(matrix.a, matrix.b) or 1)
    height = rect.right - rect.left if turn in (1, 3) else rect.top - rect.bottom
    size = height if size < height / 4 else size  # a bitmap font has units of its own
    mode = raw.FPDFTextObj_GetTextRenderMode(drawn)
    is_filled = mode == raw.FPDF_TEXTRENDERMODE_FILL and raw.FPDFText_GetFillColor(page, index, *colour)
    is_clear = mode == raw.FPDF_TEXTRENDERMODE_INVISIBLE or bool(is_filled and not colour[3].value)
    is_white = bool(is_filled) and min(part.value for part in colour[:3]) > 250
    is_bold |= mode == raw.FPDF_TEXTRENDERMODE_FILL_STROKE
    return Pen(Font(round(size, 1), is_bold, is_italic), turn, symbol_font, is_embedded, is_clear, is_white)


def _face(font: Any) -> tuple[bool, bool, str, bool]:
    buffer, slant = create_string_buffer(256), c_int()
    raw.FPDFFont_GetBaseFontName(font, buffer, len(buffer))
    raw.FPDFFont_GetItalicAngle(font, slant)
    name = buffer.value.decode("latin-1").rpartition("+")[2]
    symbols = _SYMBOL_FONT.search(name)
    is_italic = bool(_ITALIC.search(name) or slant.value)
    return (
        bool(_BOLD.search(name)),
        is_italic,
        symbols[0] if symbols else "",
        raw.FPDFFont_GetIsEmbedded(font) == 1,
    )


def words_of(
    objects: list[TextObject], turn: int, rules: list[Box], strikes: list[Box]
) -> list[tuple[Word, Pen]]:
    """None at all where the page's fonts do not say which letters they draw."""
    words = list(_words(objects, turn, []))
    if strikes := strikes + _strikes([word for word, _ in words], rules):
        words = list(_words(objects, turn, strikes))
    text = "".join(word.text for word, _ in words)
    if len(_UNREADABLE.findall(text)) > 0.3 * len(text):
        return []
    places = set()
    once = []
    for word, pen in words:  # a word may be drawn twice, for a shadow or for weight
        if (place := (word.text, round(word.left), round(word.bottom))) not in places:
            places.add(place)
            word.text = (
                word.text if word.text.isascii() and word.text.isprintable() else _spelled(word.text, pen)
            )
            once.append((word, pen))
    return [(word, pen) for word, pen in once if word.text]


def _words(objects: list[TextObject], turn: int, strikes: list[Box]) -> Iterator[tuple[Word, Pen]]:
    word, last, has_space = Word(0, 0, 0, 0, "", Font(0, False, False)), None, False
    for one in objects:
        pen, size = one.pen, one.pen.font.size
        baseline = upright((*one.origin, *one.origin), turn).bottom
        crossing = [strike for strike in strikes if strike.top < baseline - 0.3 * size < strike.bottom]
        for character, corners, follows_space in one.characters:
            box, has_space = upright(corners, turn), has_space or follows_space
            is_in_line = abs(word.bottom - baseline) < 0.1 * size and word.left - size < box.left
            if crossing and any(strike.left < box.centre[0] < strike.right for strike in crossing):
                if is_in_line and box.left < word.right + size:  # a hole in the line would look like a gutter
                    word.right = max(word.right, box.right - has_space * 2 * SPACE * size)
                continue
            if pen.turn != turn and pen == last and _continues_turned(word, box, size):
                word.text += " " * has_space + character
                word.left, word.top, word.right, word.bottom = edges([word, box])
            elif is_in_line and not has_space and box.left < word.right + SPACE * size and pen == last:
                word.text += character
                word.right = max(word.right, box.right)
            else:
                top, bottom = (
                    (baseline - _ASCENT * size, baseline) if pen.turn == turn else (box.top, box.bottom)
                )
                word = Word(
                    box.left, top, box.right, bottom, character, pen.font, has_space, pen.turn != turn
                )
                yield word, pen
            last, has_space = pen, False


def _continues_turned(word: Word, box: Box, size: float) -> bool:
    across = max(box.left - word.right, word.left - box.right)
    down = max(box.top - word.bottom, word.top - box.bottom)
    return max(across, down) < size and min(across, down) < -0.3 * size


def _strikes(words: list[Word], rules: list[Box]) -> list[Box]:
    """The rules that run through the middle of words, and not far past them as a chart's lines do."""
    strikes = []
    flat = sorted((rule for rule in rules if rule.width > rule.height), key=lambda rule: rule.centre[1])
    heights = [rule.centre[1] for rule in flat]
    crossed: dict[int, list[Word]] = {}
    for word in words if flat else ():
        low, high = (bisect(heights, word.bottom - share * word.font.size) for share in (0.48, 0.14))
        for at in range(low, high):
            if flat[at].left < word.right and word.left < flat[at].right and not word.is_turned:
                crossed.setdefault(at, []).append(word)
    for at, through in crossed.items():
        rule, size = flat[at], through[0].font.size
        if sum(word.width + 0.6 * size for word in through) > 0.8 * rule.width:
            strikes.append(Box(rule.left, rule.top - 0.25 * size, rule.right, rule.bottom + 0.25 * size))
    return strikes


def _spelled(text: str, pen: Pen) -> str:
    text = text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")
    text = as_drawn(text, pen.symbol_font, private_only=pen.symbol_font.lower() == "symbol")
    text = _LIGATURE.sub(lambda match: unicodedata.normalize("NFKC", match[0]), text)
    text = _LOOSE_ACCENT.sub(lambda match: match[2].replace("ı", "i") + _ACCENTS[match[1]], text)
    return unicodedata.normalize("NFC", re.sub("[\x00-\x1f]", "\ufffd", text))
