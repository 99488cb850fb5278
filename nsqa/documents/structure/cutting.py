"""A paragraph's lines as sentences, and sentences as the texts of passages of a readable length."""

from collections.abc import Iterator, Sequence
from math import ceil
from typing import NamedTuple

from nsqa.documents.structure.phrases import field
from nsqa.documents.wrapping import STOP, run_sentences, unbroken_runs
from nsqa.formats.text import Line
from nsqa.parsing.sentences import MAX_WORDS
from nsqa.records.passages import PassageSentence

PASSAGE_WORDS = 160
"""With its headings and a question, a passage of this length fits the 256 tokens that the models read."""


class Unit(NamedTuple):
    """A sentence, a field, a cell or a line of code, before it has its place in a passage."""

    line: int
    text: str
    completed: str = ""
    number: str = ""
    """That of its list item. It stands in the passage's text, but is no part of the sentence."""


def sentence_runs(lines: Sequence[Line]) -> Iterator[list[Line]]:
    """The sentences of each stretch of lines that is wrapped as one. Each field starts a stretch."""
    start = 0
    for at in range(1, len(lines) + 1):
        opens_field = at < len(lines) and field(lines[at][1]) and field(lines[start][1])
        is_apart = opens_field and (lines[at][1][0].isupper() or lines[start][1][0].islower())
        if at == len(lines) or is_apart or (lines[at - 1][1].endswith(":") and lines[at][1][0].isupper()):
            for run in unbroken_runs(lines[start:at]):
                if sentences := [piece for one in run_sentences(run) for piece in _pieces(one)]:
                    yield sentences
            start = at


def _pieces(sentence: Line) -> list[Line]:
    """Text that runs on with no full stop, past the length that a parser reads, is cut between words."""
    line, text = sentence
    if len(words := text.split()) <= MAX_WORDS:
        return [sentence]
    size = ceil(len(words) / ceil(len(words) / PASSAGE_WORDS))
    return [(line, " ".join(words[at : at + size])) for at in range(0, len(words), size)]


def even_groups(units: Sequence[Unit]) -> list[list[Unit]]:
    """The fewest groups of about equal length that keep to the limit. A single sentence may exceed it."""
    sizes = [len(unit.text.split()) for unit in units]
    groups: list[list[Unit]] = []
    left, size, wanted = sum(sizes), 0, 0.0
    for unit, words in zip(units, sizes, strict=True):
        if not groups or size + words > PASSAGE_WORDS or size + words / 2 > wanted:
            groups.append([])
            size, wanted = 0, left / max(ceil(left / PASSAGE_WORDS), 1)
        groups[-1].append(unit)
        size, left = size + words, left - words
    return groups


def joined(units: Sequence[Unit], separator: str = "") -> tuple[str, tuple[PassageSentence, ...]]:
    """With no `separator`, a space follows a full stop, and a line break follows what has none."""
    text, sentences = "", []
    for unit in units:
        text += text and (separator or (" " if STOP.search(text[-8:]) else "\n"))
        text += unit.number and f"{unit.number} "
        indent = len(unit.text) - len(unit.text.lstrip())
        span = len(text) + indent, len(text) + len(unit.text)
        sentences.append(PassageSentence(span, unit.line, unit.completed))
        text += unit.text
    return text, tuple(sentences)
