"""WorldTree's tablestore (Xie et al. 2020): a row's cells, read from left to right, are a sentence."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import Path

from nsqa.formats.content import format_suffix
from nsqa.formats.text import read_lines
from nsqa.kb.sources.english import make_fact, steady, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile, SourceSentence
from nsqa.language.word_classes import WORDS, is_finite_verb
from nsqa.records import Fact, Source

_VERB_COLUMN = re.compile(r"VERB|ACTION|DID|DIRECTION|EATS")
_CONDITION = re.compile(r"(?:if|when|as) ", re.IGNORECASE)
_CONSEQUENCE = re.compile(r",? ?then\b|,$")
_BEFORE_VERB = WORDS["frequency_adverbs"] | WORDS["auxiliaries"] | {"not", "be"}
_NO_VERB = WORDS["prepositions"] | WORDS["determiners"] | WORDS["connectives"]
_LOOSE_PUNCTUATION = re.compile(r" (?=[,)]|'s\b)|(?<=\() ")


def has_signature(head: Sequence[str]) -> bool:
    return "[SKIP]" in head[0] and "UID" in head[0]


def members(folder: Path) -> list[Path]:
    """Only the tables: the release also holds a README, and questions under another licence."""
    for store in (folder, *sorted(folder.glob("tablestore/*"))):
        tables = store / "tables" if (store / "tables").is_dir() else store
        if (store / "tableindex.txt").is_file() or (tables / "tableindex.txt").is_file():
            return sorted(path for path in tables.glob("[!.]*") if format_suffix(path) == ".tsv")
    return []


def read(file: SourceFile) -> Iterator[Row]:
    header: list[str] = []
    for number, line in read_lines(file.path, file.reading):
        cells = [tidy(cell) for cell in line.split("\t")]
        if not any(cells):
            continue
        if not header:
            if not has_signature([line]):
                raise file.fault("is not a WorldTree table: it has no [SKIP] UID column.", number)
            header = [cell.upper() for cell in cells]
            continue
        filled = [(column, cell) for column, cell in zip(header, cells, strict=False) if cell.strip("; ")]
        if any(column.startswith("[SKIP] DEP") for column, _ in filled):
            yield Skip("deprecated row")
        else:
            yield _row([pair for pair in filled if not pair[0].startswith("[SKIP]")], file.at(number))


def _row(filled: list[tuple[str, str]], source: Source) -> Row:
    if len(filled) < 2:
        return Skip("malformed row")
    columns, cells = zip(*filled, strict=True)
    sentence, readings = _join(cells), _readings(cells)
    # A rule stays in one piece: neither its condition nor its consequence is a fact.
    if _CONDITION.match(sentence):
        turn = next((at for at in range(1, len(cells) - 1) if _CONSEQUENCE.match(cells[at])), None)
        if turn:
            return [_rule(reading, turn, sentence, source) for reading in readings]
    if verb := _verb_cell(columns, readings[0]):
        return [_statement(reading, verb, sentence, source) for reading in readings]
    return SourceSentence(_join(readings[0]), source)


def _readings(cells: Sequence[str]) -> list[list[str]]:
    """The row with the first of each cell's `;` alternatives, then with each of the others.

    Cells with equally many alternatives change together, because they may be parallel: "273; 32"
    goes with "K; F".
    """
    choices = [[choice.strip() for choice in cell.split(";") if choice.strip()] for cell in cells]
    turns = [(count, turn) for count in sorted(set(map(len, choices))) for turn in range(1, count)]
    return [
        [options[turn if len(options) == count else 0] for options in choices]
        for count, turn in [(1, 0), *turns]
    ]


def _verb_cell(columns: Sequence[str], cells: Sequence[str]) -> int | None:
    """The table's own relation is in a [FILL] column; failing that, a column is named for its verbs."""
    first = {at: cells[at].split()[0] for at in range(1, len(cells))}
    fills = [at for at in first if columns[at].startswith("[FILL")]
    finite = [at for at in first if is_finite_verb(first[at].rstrip(","))]
    named_fills = [
        at
        for at in fills
        if any(map(is_finite_verb, re.findall(r"[a-z]+", columns[at].lower()))) and first[at] not in _NO_VERB
    ]
    named = [at for at in first if _VERB_COLUMN.match(columns[at]) and not first[at].endswith("ing")]
    auxiliaries = [at for at in finite if first[at] in WORDS["auxiliaries"]]
    others = [at for at in first if at in finite or first[at] in WORDS["verbs"]]
    finite_fills = [at for at in finite if at in fills]
    return next(iter(finite_fills or named_fills or named or auxiliaries or others), None)


def _statement(cells: Sequence[str], verb: int, sentence: str, source: Source) -> Fact:
    start, end = verb, verb + 1
    while start > 1 and _BEFORE_VERB.issuperset(cells[start - 1].split()):
        start -= 1
    while end < len(cells) - 1 and _extends_verb(cells[end - 1], cells[end]):
        end += 1
    predicate, object_ = steady(_join(cells[start:end]), _join(cells[end:]))
    return make_fact(_join(cells[:start]), predicate, object_, source, text=_join(cells), sentence=sentence)


def _extends_verb(last: str, following: str) -> bool:
    wants_verb = last in ("can", "cannot", "will", "may", "must", "do not", "does not", "can be")
    return wants_verb or following in WORDS["frequency_adverbs"] or following == "not"


def _rule(cells: Sequence[str], turn: int, sentence: str, source: Source) -> Fact:
    consequence = _join([_CONSEQUENCE.sub("", cells[turn]), *cells[turn + 1 :]])
    fact = make_fact(_join(cells[:turn]), "then", consequence, source, text=_join(cells), sentence=sentence)
    return replace(fact, negated=False)


def _join(cells: Sequence[str]) -> str:
    return _LOOSE_PUNCTUATION.sub("", " ".join(cells)).strip()
