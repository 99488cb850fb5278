"""The sentences of a premise or a statement, as people paste them: wrapped, or in lists."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from nsqa.documents.plain import BULLET
from nsqa.documents.wrapping import unbroken_runs
from nsqa.formats.text import Line
from nsqa.language.morphology import finite_tag
from nsqa.language.negation import ANY_NEGATION
from nsqa.language.words import all_words
from nsqa.parsing import split_sentences
from nsqa.parsing.sentences import printable
from nsqa.records import Span

POINTS_BACK = re.compile(
    r"\W*(?:its?|they|their|s?he|his|her|this|that|these|those|such|both|but|however|yet|no,|instead|then|later|"
    r"afterwards|therefore|thus|so|as a result|(?:in|on|at|by|after) [\w ]{1,20},? s?he)(?!\w)",
    re.IGNORECASE,
)
"""The opening of a sentence that leans on the one before it."""

OPENING_PRONOUN = re.compile(r"(?:(Its|His|Her|Their)|It|He|She|They) (?![A-Z])")
"""Its group is a possessive."""

CONJUNCTION = re.compile(r"\b(?:and|but|(?<!not )yet|nor|while|whereas|as well as)\b|;| & ", re.IGNORECASE)
"""A sign that a sentence makes several claims."""

QUALIFIES = re.compile(
    rf"{ANY_NEGATION}|\b(?:false|untrue|wrong|incorrect|mistak|myth|rumou?r|lie|joke|doubt|den[iy]|dream|"
    r"suppos|imagin|follow|if\b)",
    re.IGNORECASE,
)
"""A word that denies, doubts or supposes."""
CHANGES = re.compile(
    r"\b(?:(?:chang|relocat|replac|renam|switch|swap)\w*|now(?:adays)?|since|instead|moved|raised|lowered|"
    r"increased|reduced|extended|postponed|rescheduled|delayed|brought forward|pushed|took over|taken over|"
    r"sold|dropped|revised|cut)\b",
    re.IGNORECASE,
)
"""A sign that something is no longer as it was."""
FORETELLS = re.compile(
    r"\b(?:will|would|may|might|(?:going|due|set|plans?|is|are) to|next (?:week|month|year))\b"
)
"""A sign that a change has not come about yet."""
RETORT = 50  # characters: "He was mistaken." takes a sentence back, where a longer one goes on from it

ENDED_LINE = re.compile(r"([^\r\n]*)(?:\r\n?|\n|\Z)")
"""A line with any kind of ending. Its group is the line without that."""

_AUXILIARY = re.compile(r"\b(?:(was|were|did|had)|is|are|am|does|do|has|have|will|can|must)\b")
_LETTER = re.compile(r"[^\W\d_]")
_UNMARKED = re.compile(r"(?=.*?[^\W_])[\s*#]*(.*[^\s*])", re.DOTALL)
_LINE = re.compile(r"(?m)^.*$")


class PlacedSentence(NamedTuple):
    span: Span
    lead_ins: tuple[int, ...] = ()
    """The sentences that introduce its list, by index."""


def is_of_past(sentence: str) -> bool:
    """By its first auxiliary; or with none, by any word that can be a verb in the past."""
    if found := _AUXILIARY.search(sentence.lower()):
        return bool(found[1])
    return any(finite_tag(word) == "VBD" for word in all_words(sentence))


def placed_sentences(text: str) -> list[PlacedSentence]:
    """Never empty. Marks of lists and emphasis are left out, and a bare number stays with its neighbour."""
    found: list[PlacedSentence] = []
    lead_ins: tuple[int, ...] = ()
    in_list = any_letter = False
    for is_item, spans in _blocks(printable(text)) if "\n" in text else [(False, split_sentences(text))]:
        if found and is_item and not in_list:
            lead_ins = (len(found) - 1,)
        elif not is_item and len(found) - 1 not in lead_ins:
            lead_ins = ()
        in_list = is_item
        for span in (words.span(1) for span in spans if (words := _UNMARKED.match(text, *span))):
            has_letter = bool(_LETTER.search(text, *span))
            if found and not (has_letter and any_letter):
                found[-1] = found[-1]._replace(span=(found[-1].span[0], span[1]))
            else:
                found.append(PlacedSentence(span, lead_ins))
            any_letter |= has_letter
            if text[span[1] - 1] == ":":
                lead_ins = (*lead_ins[:is_item], len(found) - 1)
    return found or [PlacedSentence((0, len(text)))]


def _blocks(text: str) -> Iterator[tuple[bool, list[Span]]]:
    """The sentences of each paragraph or list item, and whether it is an item."""
    blocks: list[tuple[bool, list[Line]]] = [(False, [])]
    for line in _LINE.finditer(text):
        is_item, lines = blocks[-1]
        # In a wrapped paragraph, a line may open with a dash, or with the "12." that ends its sentence.
        runs_on = not is_item and lines and lines[-1][1][-1].isalnum()
        bullet = BULLET.match(line[0]) if not runs_on or line[0].startswith(("1. ", *"-*•")) else None
        rest = line[0][bullet.end() if bullet else 0 :].lstrip()
        if bullet or not rest or (is_item and rest.rstrip().endswith(":")):
            blocks.append((bool(bullet), []))
        if rest:
            blocks[-1][1].append((line.end() - len(rest), rest.rstrip()))
    for is_item, lines in blocks:
        if lines:
            runs = ((run[0][0], run[-1][0] + len(run[-1][1])) for run in unbroken_runs(lines))
            yield is_item, [(at + a, at + b) for at, end in runs for a, b in split_sentences(text[at:end])]
