"""GenericsKB (Bhakthavatsalam et al. 2020): the official table, or rows of term, sentence and score."""

import re
from collections.abc import Iterator, Sequence

from nsqa.formats.tables.delimited import tab_cells
from nsqa.formats.text import stream_lines
from nsqa.kb.sources.english import KIND_OF, PART_OF, templated_fact, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile, SourceSentence
from nsqa.records import Source

_SENTENCE_COLUMNS = ("generic sentence", "generic_sentence")
_SCORE = re.compile(r"[01](?:[.,]\d+)?")
# Sentences that were generated from other knowledge bases. Two of the patterns are not English.
_TEMPLATES = [
    (re.compile(r"(.+) isa (.+?)\.?"), KIND_OF),
    (re.compile(r"(.+) ha(?:s|ve) \(part\) (.+?)\.?"), "has"),
    (re.compile(r"(An? [\w -]+?) is an? ([\w -]+)"), KIND_OF),
    (re.compile(r"((?:[\w-]+ ){0,2}[\w-]+) (?:is|are) part of ((?:[\w-]+ ){0,2}[\w-]+)\."), PART_OF),
]


def is_short_row(cells: Sequence[str]) -> bool:
    """A score alone proves nothing: (water, has a density of, 1.0) is a triple."""
    if len(cells) != 3 or not _SCORE.fullmatch(cells[2]) or " " not in cells[1]:
        return False
    term, sentence = cells[0].lower(), cells[1]
    return sentence.endswith(".") or (sentence[0].isupper() and term in sentence.lower())


def _sentence_column(cells: Sequence[str]) -> int | None:
    names = [cell.lower() for cell in cells]
    if names == ["term", "sentence", "score"]:
        return 1
    return next((at for at, name in enumerate(names) if name in _SENTENCE_COLUMNS), None)


def _cells(line: str) -> list[str]:
    return [tidy(cell) for cell in tab_cells(line)]


def has_signature(head: Sequence[str]) -> bool:
    rows = [_cells(line) for line in head]
    return _sentence_column(rows[0]) is not None or sum(map(is_short_row, rows)) * 2 > len(rows)


def read(file: SourceFile) -> Iterator[Row]:
    column, width = 1, 3
    for number, line in stream_lines(file.path):
        cells = _cells(line)
        if (named := _sentence_column(cells)) is not None:
            column, width = named, len(cells)
        elif len(cells) == width and cells[column]:
            yield _generic(cells[column], file.at(number))
        elif any(cells):
            yield Skip("malformed row")


def _generic(sentence: str, source: Source) -> Row:
    for pattern, predicate in _TEMPLATES:
        if match := pattern.fullmatch(sentence):
            return [templated_fact(match[1], predicate, match[2], source, sentence)]
    return SourceSentence(sentence, source)
