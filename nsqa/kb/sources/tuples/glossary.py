"""Glossaries: a term and its definition, in a table or as `term: definition` lines."""

import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace

from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import Cells, Uncommented, filled
from nsqa.formats.tables.grid import Grid, read_grid
from nsqa.formats.tables.headers import OPENING_ROWS, Layout
from nsqa.kb.sources.english import (
    SYNONYM_OF,
    is_plural,
    make_fact,
    opening_phrase,
    steady,
    templated_fact,
    tidy,
)
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.tuples.fields import COLUMNS, TITLE, converted, field_texts, named_columns
from nsqa.language.morphology import indefinite
from nsqa.language.word_classes import WORDS, in_title_case, is_finite_verb
from nsqa.records import Fact, Source

_OPENSTAX_ROW = re.compile(r"m\d{5}\t[^\t]+\t[^\t]+")  # a module's id comes first
_TERM_AND_DEFINITION = re.compile(r"(?:[-*•] )?(.+?)(?:: | [-–—=] |—)(.+)")
_LEADING_ASIDE = re.compile(r"\((.*?)\)[,;]? ")
_LEADING_SCOPE = re.compile(r"((?:in|during|for) [\w -]{1,40}), (.+)")
_NEGATIVE_MEANING = re.compile(r"no (?!longer)|not \w+ing\b")
_OTHER_NAME = re.compile(r"also(?:,| called| known as| referred to as) (.+)")
_ABBREVIATED = re.compile(r"(.+) \((\w*[A-Z]\w*[A-Z]\w*)\)")
_HEADERLESS = (("term", "definition"), ("module", "term", "definition"), ("entry",))
_CURE = "Mend the row; further columns need a header row that names `term` and `definition`, or --columns."
_MALFORMED = f"expected a term and its definition. {_CURE}"


def glossary_columns(cells: Sequence[str]) -> tuple[int, int] | None:
    """The places of term and definition, if the row is a glossary's header."""
    columns = named_columns(cells, COLUMNS["glossary"])
    return (columns["term"], columns["definition"]) if len(columns) == 2 else None


def has_signature(head: Sequence[str]) -> bool:
    has_header = any(glossary_columns(re.split("[\t;,]", line)) for line in head[:OPENING_ROWS])
    return has_header or all(map(_OPENSTAX_ROW.fullmatch, head))


def read(file: SourceFile) -> Iterator[Row]:
    with file.open(held=True) as text:
        marks = "\t;," if text.content.suffix == ".csv" else "\t"
        layout = Layout(
            lambda names: bool(glossary_columns(list(names))), _HEADERLESS, _CURE, delimiters=marks
        )
        yield from table_entries(read_grid(Uncommented(text), Columns(), layout), file)


def table_entries(grid: Grid, file: SourceFile) -> Iterator[Row]:
    term, definition = glossary_columns(grid.header.cells) or (0, 1)

    def title(row: Cells) -> list[Row]:
        line, cells = row
        if _is_entry(cells):
            cure = "Move it below the header or, if it is a title, start it with #."
            raise file.fault(f"this entry stands above the header on line {grid.header.line}. {cure}", line)
        return [TITLE]

    def facts(row: Cells) -> list[Row]:
        line, cells = row
        if len(grid.header.cells) == 1 and (entry := _TERM_AND_DEFINITION.fullmatch(tidy(cells[0]))):
            cells = list(entry.groups())
        has_stray_cell = term and not grid.header.line and not _OPENSTAX_ROW.match("\t".join(cells))
        if has_stray_cell or len(cells) <= max(term, definition):
            raise file.fault(_MALFORMED, line)
        if glossary_columns(cells):  # files that were joined have headers of their own
            return []
        return entry_rows({"term": cells[term], "definition": cells[definition]}, file, line)

    yield from converted(grid.opening[: grid.titles], title)
    yield from converted(grid.fitted(1, _CURE), facts)


def _is_entry(row: Sequence[str]) -> bool:
    """Of a row above the header. It may come from a file with another separator."""
    first, *rest = filled(re.split(r"\t|[,;](?=[^\W\d])", "\t".join(row))) or [""]
    is_entry_line = first[:1].islower() and bool(_TERM_AND_DEFINITION.fullmatch(first))
    return is_entry_line or not all(in_title_case(cell.strip()) for cell in rest)


def entry_rows(values: Mapping[str, object], file: SourceFile, line: int) -> list[Row]:
    texts = field_texts(values, file, line)
    if not ((term := texts["term"]) and (definition := texts["definition"])):
        raise file.fault(_MALFORMED, line)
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
    return indefinite(definition)
