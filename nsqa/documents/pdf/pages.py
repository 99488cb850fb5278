"""What can be seen on each page: its words, and its rules (straight horizontal and vertical lines).

Coordinates are in points, on a page that is turned until most of its text is upright.
"""

import threading
from collections import Counter
from collections.abc import Generator, Iterator
from contextlib import closing, nullcontext
from ctypes import c_float, c_int
from dataclasses import dataclass
from itertools import pairwise
from typing import Any

import numpy as np
import pypdfium2 as pdfium
from numpy.typing import NDArray
from pypdfium2 import raw

from nsqa.documents.pdf.characters import Corners, Pen, characters_of, upright, words_of
from nsqa.documents.pdf.pieces import Font, Word
from nsqa.documents.typeset.boxes import Box
from nsqa.errors import InputError
from nsqa.formats.content import Content

_LOCK = threading.Lock()  # PDFium may be used by one thread at a time
_THICKEST_RULE = 3.0
_MOST_SEGMENTS = 2_000  # a longer path is a drawing
_MOST_PIXELS = 2_000  # along a side
_CONTRAST = 8  # of 255


@dataclass
class Page:
    frame: Box
    words: list[Word]
    rules: list[Box]
    has_picture: bool


def read_pages(content: Content) -> Generator[Page, None, None]:
    try:
        with _LOCK, closing(pdfium.PdfDocument(content.open())) as document:
            document.init_forms()
            for index in range(len(document)):
                with closing(document[index]) as page:
                    strikes, boxes, was_flattened = _settle_annotations(page)
                    with closing(document[index]) if was_flattened else nullcontext(page) as settled:
                        yield _page(settled, strikes, boxes)
    except pdfium.PdfiumError as error:
        if error.err_code in (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY):
            raise InputError("is locked with a password. Save a copy without one.", content.name) from None
        raise InputError(
            "cannot be read as PDF: it is damaged, or is no PDF. Export it again.", content.name
        ) from error


def _settle_annotations(page: Any) -> tuple[list[Corners], list[tuple[Corners, str]], bool]:
    """The strike-outs and check boxes, and whether fields or typed-on text were made part of the page.

    They show when it is loaded again. The file itself is not changed.
    """
    strikes, boxes, has_text = [], [], False
    rect, quad = raw.FS_RECTF(), raw.FS_QUADPOINTSF()
    for index in range(raw.FPDFPage_GetAnnotCount(page)):
        annotation = raw.FPDFPage_GetAnnot(page, index)
        kind, flags = raw.FPDFAnnot_GetSubtype(annotation), raw.FPDFAnnot_GetFlags(annotation)
        is_shown = not flags & (raw.FPDF_ANNOT_FLAG_HIDDEN | raw.FPDF_ANNOT_FLAG_NOVIEW)
        field = raw.FPDFAnnot_GetFormFieldType(page.formenv, annotation) if page.formenv else None
        if is_shown and kind == raw.FPDF_ANNOT_STRIKEOUT:
            for at in range(raw.FPDFAnnot_CountAttachmentPoints(annotation)):
                raw.FPDFAnnot_GetAttachmentPoints(annotation, at, quad)
                xs, ys = (quad.x1, quad.x2, quad.x3, quad.x4), (quad.y1, quad.y2, quad.y3, quad.y4)
                strikes.append((min(xs), min(ys), max(xs), max(ys)))
        elif is_shown and field in (raw.FPDF_FORMFIELD_CHECKBOX, raw.FPDF_FORMFIELD_RADIOBUTTON):
            raw.FPDFAnnot_GetRect(annotation, rect)
            is_checked = raw.FPDFAnnot_IsChecked(page.formenv, annotation)
            boxes.append(((rect.left, rect.bottom, rect.right, rect.top), "☒" if is_checked else "☐"))
            is_shown = False
        if is_shown and kind in (raw.FPDF_ANNOT_WIDGET, raw.FPDF_ANNOT_FREETEXT, raw.FPDF_ANNOT_STAMP):
            has_text = True
        else:
            raw.FPDFAnnot_SetFlags(annotation, raw.FPDF_ANNOT_FLAG_HIDDEN)
        raw.FPDFPage_CloseAnnot(annotation)
    if has_text:
        raw.FPDFPage_Flatten(page, raw.FLAT_NORMALDISPLAY)
    return strikes, boxes, has_text


def _page(page: Any, strikes: list[Corners], boxes: list[tuple[Corners, str]]) -> Page:
    with closing(page.get_textpage()) as text:
        objects = characters_of(text)
    turns: Counter[int] = Counter()
    for one in objects:
        turns[one.pen.turn or 0] += len(one.characters)
    turn = max(turns, key=turns.__getitem__, default=0)
    frame = upright(page.get_bbox(), turn)
    rules: list[Box] = []
    pictures: list[Box] = []
    for corners, is_picture in _drawn(page.raw, None):
        (pictures if is_picture else rules).append(upright(corners, turn))
    words = words_of(objects, turn, rules, [upright(corners, turn) for corners in strikes])
    seen = _seen(words, page, turn, frame, pictures) if words else []
    for corners, sign in boxes:
        seen.append(_check_box(upright(corners, turn), sign, seen))
    return Page(frame, seen, rules, bool(pictures))


def _check_box(box: Box, sign: str, words: list[Word]) -> Word:
    """As a character on the line of its label."""
    beside = [word for word in words if word.top < box.bottom and box.top < word.bottom]
    label = min(beside, key=lambda word: abs(word.left - box.right), default=None)
    line, font = (label, label.font) if label else (box, Font(box.height, False, False))
    return Word(box.left, line.top, box.right - 0.2 * font.size, line.bottom, sign, font)


def _seen(words: list[tuple[Word, Pen]], page: Any, turn: int, frame: Box, pictures: list[Box]) -> list[Word]:
    """A word can be seen if the drawn page is not of one colour at its place.

    That leaves out what is covered, clipped, off the page, on a hidden layer or in the colour of its ground.
    """
    scale = min(1.0, _MOST_PIXELS / max(frame.width, frame.height, 1))
    page.set_rotation(90 * turn)
    bitmap = page.render(scale, grayscale=True, draw_annots=False, may_draw_forms=False)
    pixels: NDArray[np.uint8] = np.array(bitmap.to_numpy()).reshape(bitmap.height, bitmap.width)
    bitmap.close()

    def patch(word: Word, above: float, below: float) -> NDArray[np.uint8]:
        """From so many ems above the baseline to so many below it."""
        inset = 1 if word.width > 8 else -1  # clear of the edge of what may cover it
        left, right = (
            max(round((x - frame.left) * scale), 0) for x in (word.left + inset, word.right - inset)
        )
        ys = (
            (word.top, word.bottom)
            if word.is_turned
            else (word.bottom + ems * word.font.size for ems in (-above, below))
        )
        top, bottom = (min(max(round((y - frame.top) * scale), 0), len(pixels) - 1) for y in ys)
        return pixels[top : max(bottom, top + 2), min(left, pixels.shape[1] - 1) : max(right, left + 2)]

    def is_seen(word: Word, pen: Pen) -> bool:
        if pen.is_clear:  # only OCR's layer over a scan is meant to be read
            return any(picture.holds(*word.centre) for picture in pictures)
        if pen.is_white and np.median(patch(word, 0, 0.15)) > 255 - _CONTRAST:  # it may lie over other text
            return False
        if not (pen.is_embedded or word.text.isascii()):  # this machine may have no font to draw it with
            return True
        ink = patch(word, 0.6, 0) if any(map(str.isalnum, word.text)) else patch(word, 0.9, 0.3)
        return bool(ink.max() - ink.min() > _CONTRAST)

    return [
        word
        for word, pen in words
        if frame.holds(*word.centre) and word.font.size >= 1 and is_seen(word, pen)
    ]


def _drawn(holder: Any, outer: Any) -> Iterator[tuple[Corners, bool]]:
    """The place of each rule and picture, and whether it is a picture. `outer` is a form object's matrix."""
    count, get = (
        (raw.FPDFFormObj_CountObjects, raw.FPDFFormObj_GetObject)
        if outer
        else (raw.FPDFPage_CountObjects, raw.FPDFPage_GetObject)
    )
    own = raw.FS_MATRIX()
    for index in range(count(holder)):
        drawn = get(holder, index)
        if (kind := raw.FPDFPageObj_GetType(drawn)) == raw.FPDF_PAGEOBJ_TEXT:
            continue
        raw.FPDFPageObj_GetMatrix(drawn, own)
        matrix = pdfium.PdfMatrix.from_raw(own)
        matrix = matrix.multiply(outer) if outer else matrix
        if kind == raw.FPDF_PAGEOBJ_FORM:
            yield from _drawn(drawn, matrix)
        elif kind == raw.FPDF_PAGEOBJ_IMAGE:
            yield matrix.on_rect(0, 0, 1, 1), True
        elif kind == raw.FPDF_PAGEOBJ_PATH:
            yield from ((corners, False) for corners in _rules(drawn, matrix))


def _rules(path: Any, matrix: Any) -> Iterator[Corners]:
    """A rule is a stroked line, or a thin filled shape."""
    count, x, y, fill, stroke = raw.FPDFPath_CountSegments(path), c_float(), c_float(), c_int(), c_int()
    raw.FPDFPath_GetDrawMode(path, fill, stroke)
    shapes: list[list[tuple[float, float]]] = []
    for index in range(count if count <= _MOST_SEGMENTS else 0):
        segment = raw.FPDFPath_GetPathSegment(path, index)
        if (kind := raw.FPDFPathSegment_GetType(segment)) == raw.FPDF_SEGMENT_BEZIERTO and not stroke:
            return
        raw.FPDFPathSegment_GetPoint(segment, x, y)
        if kind != raw.FPDF_SEGMENT_LINETO or not shapes:
            shapes.append([])
        shapes[-1].append(matrix.on_point(x.value, y.value))
    for points in [line for shape in shapes for line in pairwise(shape)] if stroke else shapes:
        xs, ys = zip(*points, strict=True)
        thickness, length = sorted((max(xs) - min(xs), max(ys) - min(ys)))
        if thickness <= (0.5 if stroke else _THICKEST_RULE) and length > _THICKEST_RULE:
            yield min(xs), min(ys), max(xs), max(ys)
