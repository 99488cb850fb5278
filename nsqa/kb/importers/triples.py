"""A user's own triples, as TSV, CSV or JSON lines.

A malformed row stops the import: a base that lacks one of its owner's facts gives wrong answers
that are hard to trace, and the row is quick to mend.
"""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice

from nsqa.errors import InputError
from nsqa.formats.rows import read_rows
from nsqa.formats.text import display_name, read_text
from nsqa.kb.importers import conceptnet, genericskb
from nsqa.kb.importers.delimited import (
    COLUMNS,
    Cells,
    best_delimiter,
    filled_width,
    named_columns,
    split_comments,
    table_rows,
)
from nsqa.kb.importers.english import WORDS, is_finite_verb, make_fact, templated_fact, tidy
from nsqa.kb.importers.interface import Importer, Row, Skip, SourceFile
from nsqa.records import Fact

_SLOTS = {"subject": 0, "predicate": 1, "object": 2}
_OPENING_ROWS = 20
_TRUTH = {"true": True, "yes": True, "1": True, "false": False, "no": False, "0": False, "": False}
_IDENTIFIER = re.compile(r"[A-Za-z]+(?:_[A-Za-z]+)+|[A-Za-z][a-z]+(?:[A-Z][a-z]*)+|isa")
_RELATIONS = {
    name.lower(): template["says"]
    for name, template in conceptnet.RELATIONS.items()
    if "says" in template and not template.get("reversed")
}
_LOOKALIKES = {"conceptnet": conceptnet.is_short_row, "genericskb": genericskb.is_short_row}


def triple_columns(cells: Sequence[str]) -> dict[str, int] | None:
    """The columns that a row names, if it is a header of triples."""
    columns = named_columns(cells, COLUMNS["triples"])
    if columns.keys() >= _SLOTS.keys():
        return columns
    # "Thing, Relation, Value": no fact has such a word as its whole predicate.
    return dict(_SLOTS) if filled_width(cells) == 3 and columns.get("predicate") == 1 else None


def table_triples(rows: Iterable[Cells], file: SourceFile) -> Iterator[Row]:
    rows = iter(rows)
    opening = list(islice(rows, _OPENING_ROWS))
    columns, header = _SLOTS, None
    start = next((at for at, (_, cells) in enumerate(opening) if sum(map(bool, cells)) >= 3), 0)
    if opening and (named := triple_columns(opening[start][1])):
        yield from (Skip("title above the header") for _ in range(start))
        columns, header = named, opening[start][1]
        del opening[: start + 1]
    else:
        _refuse_lookalikes(opening, file)
        _refuse_attribute_table(opening, file)
    width = filled_width(header) if header else len(_SLOTS)
    for line, cells in chain(opening, rows):
        if triple_columns(cells):  # files that were joined repeat their header
            continue
        if filled_width(cells) > width or len(cells) <= max(columns[slot] for slot in _SLOTS):
            raise InputError(_width_fault(cells, header), display_name(file.path), line)
        yield [_fact({name: cells[at] for name, at in columns.items() if at < len(cells)}, file, line)]


def _refuse_lookalikes(opening: Sequence[Cells], file: SourceFile) -> None:
    for name, fits in _LOOKALIKES.items():
        if sum(fits(cells) for _, cells in opening) * 2 > len(opening):
            raise InputError(
                f"has the columns of {name}, not subject, predicate and object. Import it, with tabs between "
                f"the columns, with --source-format {name}. If these are triples, add a header row.",
                display_name(file.path),
                opening[0][0],
            )


def _refuse_attribute_table(opening: Sequence[Cells], file: SourceFile) -> None:
    """Under "Animal, Habitat, Diet", the row "owl, forest, mice" has three cells but is no triple."""
    if len(opening) < 2 or not all(cell[:1].isupper() for cell in opening[0][1] if cell):
        return
    predicates = [cells[1] for _, cells in opening if len(cells) > 2]
    if len(predicates) == len(opening) and not any(map(_may_be_predicate, predicates)):
        raise InputError(
            "its second column has no verb, so these are not triples. If each row describes one thing, use "
            "--source-format table. If they are triples, add the header row subject, predicate, object.",
            display_name(file.path),
            opening[0][0],
        )


def _may_be_predicate(cell: str) -> bool:
    verbs = WORDS["verbs"] | WORDS["prepositions"]
    words = cell.lower().split()
    return bool(_IDENTIFIER.fullmatch(cell)) or any(
        word in verbs or is_finite_verb(word) or word.endswith("ed") for word in words
    )


def _width_fault(cells: Sequence[str], header: Sequence[str] | None) -> str:
    expected = list(header[: filled_width(header)] if header else _SLOTS)
    found = filled_width(cells)
    if found > len(expected):
        cure = "Remove the stray separator, or quote the cell; further columns need a header row"
    else:
        cure = "Add the missing separator (an object may be empty); a comment starts with #"
    return (
        f"expected {len(expected)} columns ({', '.join(expected)}) but found {found}. {cure}. "
        "If each row describes one thing, use --source-format table."
    )


def _fact(fields: Mapping[str, str], file: SourceFile, line: int) -> Fact:
    for slot in ("subject", "predicate"):
        if not fields[slot]:
            raise InputError(
                f"the {slot} is empty. Fill it in, or remove the row.", display_name(file.path), line
            )
    subject, predicate, object_ = (fields[slot] for slot in _SLOTS)
    sentence = fields.get("sentence") or f"{subject} {predicate} {object_}".strip()
    if _IDENTIFIER.fullmatch(predicate):  # "is_a", "partOf"
        words = re.sub(r"_|(?<=[a-z])(?=[A-Z])", " ", predicate).lower()
        predicate = _RELATIONS.get(words.replace(" ", ""), words)
        subject, object_ = subject.replace("_", " "), object_.replace("_", " ")
        fact = templated_fact(subject, predicate, object_, file.at(line), sentence)
    else:
        fact = make_fact(subject, predicate, object_, file.at(line), sentence=sentence)
    negated = _TRUTH.get(fields.get("negated", "").lower())
    if negated is None:
        cause = f"negated must be true or false, not {fields['negated']!r}."
        raise InputError(cause, display_name(file.path), line)
    if negated and not fact.negated:
        return replace(fact, text=f"it is not true that {fact.text}", negated=True)
    return fact


def _read_table(delimiters: str, file: SourceFile) -> Iterator[Row]:
    text, comments = split_comments(read_text(file.path))
    delimiter = best_delimiter(text, delimiters, len(_SLOTS))
    for comment in comments:
        cells = comment.split(delimiter)
        if filled_width(cells) == len(_SLOTS) and not triple_columns(cells) and not comment.startswith("# "):
            yield Skip("row that starts with #")
    yield from table_triples(table_rows(text, display_name(file.path), delimiter), file)


def _read_json(file: SourceFile) -> Iterator[Row]:
    for row in read_rows(file.path, lambda names: bool(triple_columns(list(names))), [list(_SLOTS)]):
        line, record = row.line, row.fields
        columns, values = named_columns(list(record), COLUMNS["triples"]), list(record.values())
        if missing := [slot for slot in _SLOTS if slot not in columns]:
            cause = f"has no {missing[0]!r}. Each object needs subject, predicate and object."
            raise InputError(cause, display_name(file.path), line)
        fields = {name: _json_text(name, values[at], file, line) for name, at in columns.items()}
        yield [_fact(fields, file, line)]


def _json_text(name: str, value: object, file: SourceFile, line: int) -> str:
    if isinstance(value, list | dict) or (isinstance(value, bool) and name != "negated"):
        raise InputError(
            f"{name!r} must be a text or a number. Write one fact a line.", display_name(file.path), line
        )
    return "" if value is None else tidy(str(value))


TSV = Importer("tab-separated triples", partial(_read_table, "\t"), (".tsv",))
CSV = Importer("comma- or semicolon-separated triples", partial(_read_table, ",;\t|"), (".csv",))
JSONL = Importer("triples as JSON lines", _read_json, (".jsonl", ".ndjson"))
