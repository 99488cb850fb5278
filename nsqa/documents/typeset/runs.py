"""Stretches of formatted text, joined into the characters that a reader sees."""

import re
from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple

from nsqa.documents.blocks import Paragraph
from nsqa.documents.plain import BULLET, item_number
from nsqa.documents.structure.stance import MARK
from nsqa.formats.tables.cells import scripted

_NOTE_MARK = re.compile(r"\s*(?:\[?\d{1,3}(?:[,–-] ?\d{1,3})*\]?|[*†‡]+)\s*")
_TAKES_NO_POWER = re.compile(
    r"(?:[.,;:!?%”’\"]|\b(?:1[5-9]|20)\d\d|[^\W\d]{4}(?<!met(?:re|er))(?<!met(?:re|er)s)(?<!inch|feet|foot|mile|yard))$"
)


class Run(NamedTuple):
    text: str
    script: str = ""
    """Empty on the baseline; otherwise "superscript" or "subscript"."""


def joined(runs: Iterable[Run]) -> str:
    """A raised number is a power, as in 10³, unless it marks a note on a year, a word or a clause."""
    text = ""
    for script, group in groupby((run for run in runs if run.text), key=lambda run: run.script):
        piece = "".join(run.text for run in group)
        if script == "superscript" and _NOTE_MARK.fullmatch(piece) and _TAKES_NO_POWER.search(text[-12:]):
            text += piece[len(piece.rstrip()) :]
        else:
            text += scripted(piece, script)
    return text


def without_marker(text: str) -> str:
    """A list item without the bullet or number that was typed before it."""
    marker = BULLET.match(text)
    return text[marker.end() :] if marker else text


def paragraph_at(place: int, text: str, depth: int = 0, marker: str = "") -> list[Paragraph]:
    """Text with line breaks. A line that opens with a typed bullet starts a list item.

    `marker` is what the program draws before it. A number is kept, and so is a sign that says yes or no.
    """
    paragraphs: list[Paragraph] = []
    sign, number = (marker, "") if MARK.fullmatch(marker) else ("", marker)
    for line in filter(None, (" ".join(line.split()) for line in text.split("\n"))):
        if (bullet := BULLET.match(line)) and not number:
            paragraphs.append(Paragraph([(place, line[bullet.end() :])], depth or 1, item_number(bullet)))
        elif not paragraphs:
            paragraphs.append(Paragraph([(place, f"{sign} {line}".lstrip())], depth, number))
        else:
            paragraphs[-1].lines.append((place, line))
        sign = number = ""
    return paragraphs


def telling(bullet: str) -> str:
    """Nothing for a bullet that only decorates."""
    return bullet if MARK.fullmatch(bullet) else ""
