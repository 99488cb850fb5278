"""Glossaries: a term and its definition, in a table or as `term: definition` lines."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import islice

from nsqa.errors import InputError
from nsqa.formats.tables.rows import binary_kind
from nsqa.kb.sources.english import (
    SYNONYM_OF,
    WORDS,
    is_finite_verb,
    is_plural,
    make_fact,
    opening_phrase,
    steady,
    templated_fact,
    tidy,
)
from nsqa.kb.sources.interface import Importer, Row, Skip, SourceFile
from nsqa.kb.sources.tuples.delimited import (
    COLUMNS,
    TableRow,
    Uncommented,
    check_cells,
    filled_width,
    named_columns,
    or_fault,
    table_rows,
)
from nsqa.records import Fact, Source

_OPENSTAX_ROW = re.compile(r"m\d{5}\t[^\t]+\t[^\t]+")  # a module's id comes first
_TERM_AND_DEFINITION = re.compile(r"(?:[-*•] )?(.+?)(?:: | [-–—=] |—)(.+)")
_LEADING_ASIDE = re.compile(r"\((.*?)\)[,;]? ")
_LEADING_SCOPE = re.compile(r"((?:in|during|for) [\w -]{1,40}), (.+)")
_NEGATIVE_MEANING = re.compile(r"no (?!longer)|not \w+ing\b")
_OTHER_NAME = re.compile(r"also(?:,| called| known as| referred to as) (.+)")
_ABBREVIATED = re.compile(r"(.+) \((\w*[A-Z]\w*[A-Z]\w*)\)")
_VOWEL_SOUND = re.compile(r"(?!uni|us[eu]|ur[aei]|ute|eu|one\b)[aeiou]|hour")
_TITLE_ROWS = 10
_MALFORMED = (
    "expected a term and its definition. Mend the row; further columns need a header row that "
    "names `term` and `definition`, or --columns."
)


def glossary_columns(cells: Sequence[str]) -> tuple[int, int] | None:
    """The places of term and definition, if the row is a glossary's header."""
    columns = named_columns(cells, COLUMNS["glossary"])
    return (columns["term"], columns["definition"]) if len(columns) == 2 else None


def _is_glossary(head: Sequence[str]) -> bool:
    return _header_delimiter(head) is not None or all(map(_OPENSTAX_ROW.fullmatch, head))


def _header_delimiter(lines: Sequence[str]) -> str | None:
    opening = [line for line in lines if line.strip()][:_TITLE_ROWS]
    return next((mark for line in opening for mark in "\t;," if glossary_columns(line.split(mark))), None)


def _read(file: SourceFile) -> Iterator[Row]:
    with file.open(held=True) as opened:
        text = Uncommented(opened)
        lines = () if binary_kind(text) else (line for _, line in text.lines() if line.strip())
        usual = "\t;," if text.content.suffix == ".csv" else "\t"
        delimiters = _header_delimiter(list(islice(lines, _TITLE_ROWS))) or usual
        rows = list(table_rows(text, delimiters, 2, glossary_columns))
    if all(isinstance(row, InputError) or len(row[1]) == 1 for row in rows):
        rows = [row if isinstance(row, InputError) else (row[0], _split_entry(row[1][0])) for row in rows]
    return table_entries(rows, file)


def _split_entry(line: str) -> list[str]:
    match = _TERM_AND_DEFINITION.fullmatch(line)
    return [tidy(part) for part in match.groups()] if match else [line]


def table_entries(table: Iterable[TableRow], file: SourceFile) -> Iterator[Row]:
    rows = list(table)
    split = [row[1] for row in rows if not isinstance(row, InputError)]
    with_ids = all(_OPENSTAX_ROW.fullmatch("\t".join(cells)) for cells in split)
    (term, definition), width = ((1, 2), 3) if with_ids else ((0, 1), 2)
    for at, row in enumerate(rows[:_TITLE_ROWS]):
        if not isinstance(row, InputError) and (columns := glossary_columns(row[1])):
            yield from (Skip("title above the header") for _ in range(at))
            (term, definition), width, rows = columns, filled_width(row[1]), rows[at + 1 :]
            break
    for row in rows:
        if isinstance(row, InputError):
            yield row
        elif not max(term, definition) < filled_width(cells := row[1]) <= width:
            yield file.fault(_MALFORMED, row[0])
        elif not glossary_columns(cells):
            yield from or_fault(partial(entry_rows, cells[term], cells[definition], file, row[0]))


def entry_rows(term: str, definition: str, file: SourceFile, line: int) -> list[Row]:
    if not (term and definition):
        raise file.fault(_MALFORMED, line)
    check_cells({"term": term, "definition": definition}, file, line)
    if "<math>" in term + definition:
        return [Skip("formula left out of the text")]
    return [list(entry_facts(term, definition, file.at(line)))]


def entry_facts(term: str, definition: str, source: Source) -> Iterator[Fact]:
    sentence, names = f"{term}: {definition}", []
    if abbreviated := _ABBREVIATED.fullmatch(term):
        term, names = abbreviated[1], [abbreviated[2]]
    if aside := _LEADING_ASIDE.match(definition):  # "(plural: cilia)", "(also, windpipe)"
        definition = definition[aside.end() :]
        names += _OTHER_NAME.findall(aside[1])[:1]
    for part in _parts(definition.removesuffix(".")):
        if other := _OTHER_NAME.fullmatch(part):
            names.append(other[1])
        else:
            yield _statement(term, part, source, sentence)
    yield from (templated_fact(name, SYNONYM_OF, term, source, sentence) for name in names)


def _parts(definition: str) -> Iterable[str]:
    """What follows a semicolon is a fact of its own when the term is its subject."""
    parts: list[str] = []
    for part in filter(None, definition.split("; ")):
        if not parts or _OTHER_NAME.match(part) or _opens_with_verb(part):
            parts.append(part)
        else:
            parts[-1] += f"; {part}"
    return parts


def _opens_with_verb(definition: str) -> bool:
    first, _, rest = definition.partition(" ")
    return is_finite_verb(first) and bool(rest) and not rest.startswith(("of ", "that "))


def _statement(term: str, definition: str, source: Source, sentence: str) -> Fact:
    first, space, rest = definition.partition(" ")
    if _is_common_word(first.lower()) and first[1:] == first[1:].lower():
        first = first.lower()
        definition = f"{first}{space}{rest}"
    if _opens_with_verb(definition):
        return make_fact(term, first, rest, source, sentence=sentence)
    scoped = _LEADING_SCOPE.fullmatch(definition)
    meaning = f"{_with_article(scoped[2])}, {scoped[1]}" if scoped else _with_article(definition)
    fact = templated_fact(term, *steady("is", meaning), source, sentence)
    # "Fasting: not eating" says what fasting is, and denies nothing about it.
    return replace(fact, negated=False) if _NEGATIVE_MEANING.match(meaning) else fact


def _is_common_word(word: str) -> bool:
    return word in WORDS["determiners"] or word in WORDS["prepositions"] or is_finite_verb(word)


def _with_article(definition: str) -> str:
    """Glossaries drop it: "(an) enzyme that splits fat", "(the) study of rocks"."""
    words = opening_phrase(definition)
    if not words or not definition[0].islower() or words[0] in WORDS["determiners"] | WORDS["prepositions"]:
        return definition
    participle = words[0].endswith(("ed", "ing")) and (len(words) == 1 or words[1] in WORDS["determiners"])
    if (
        participle
        or words[0].startswith("some")
        or words[0] in ("when", "where", "how", "not", "able", "capable", "having")
    ):
        return definition
    if definition.split()[len(words) :][:1] == ["of"] and words[-1] not in ("type", "kind", "form", "part"):
        return f"the {definition}"
    if any(is_plural(word) or word in WORDS["mass_nouns"] for word in words):
        return definition
    return f"{'an' if _VOWEL_SOUND.match(definition) else 'a'} {definition}"


IMPORTER = Importer("terms and their definitions", _read, (".tsv", ".csv", ".txt"), _is_glossary)
