"""The tuples of a table's rows. The first column names a thing, and the others say something of it."""

from collections import Counter
from collections.abc import Iterator, Sequence

from nsqa.documents.wrapping import paragraph_sentences
from nsqa.formats.tables.cells import LostCell, exported
from nsqa.kb.sources.english import is_plural, make_fact, templated_fact, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile
from nsqa.kb.sources.notes.prose import sentence_row
from nsqa.kb.sources.tuples.fields import converted, denied, field_texts
from nsqa.kb.sources.tuples.glossary import entry_facts, glossary_columns
from nsqa.kb.sources.tuples.triples import triple_columns, triple_rows
from nsqa.language.word_classes import WORDS, is_finite_verb
from nsqa.records import Fact, Source
from nsqa.records.passages import Passage

_NO_VALUE = frozenset({"-", "–", "—", "?", "n/a", "unknown"})
_ANSWERS = {"yes": True, "true": True, "no": False, "false": False}
_NUMBERING = ("#", "no", "no.", "id")
_MOST_QUALIFIERS = 3

_Cells = list[tuple[str, str]]
"""A row's filled cells, each after the name of its column."""


def table_rows(
    passages: Sequence[Passage], file: SourceFile, *, strict: bool
) -> Iterator[Iterator[tuple[Row, str]]]:
    """What each of some rows that follow each other gives, with the row's text."""
    tables: list[tuple[dict[str, None], list[Passage]]] = []
    for passage in passages:
        if not tables or tables[-1][0].keys().isdisjoint(passage.columns) or _opens(passage, *tables[-1]):
            tables.append(({}, []))
        tables[-1][0].update(dict.fromkeys(passage.columns))
        tables[-1][1].append(passage)
    for header, rows in tables:
        table = _Table(list(header), rows, file, strict)
        yield from map(table.rows_of, rows)


def _opens(row: Passage, header: dict[str, None], above: Sequence[Passage]) -> bool:
    """Whether it is the first of another table, which shares some names with the one above."""
    return row.columns[0] not in header and row.source.line > above[-1].source.line + 1


class _Table:
    def __init__(self, header: list[str], rows: Sequence[Passage], file: SourceFile, strict: bool) -> None:
        self._file, self._strict = file, strict
        self._slots = {slot: header[at] for slot, at in (triple_columns(header) or {}).items()}
        term, definition = glossary_columns(header) or (None, None)
        self._numbering = header[0] if header[0].lower() in _NUMBERING and len(header) > 1 else None
        self._key = header[term if term is not None else int(self._numbering is not None)]
        self._definition = None if definition is None else header[definition]
        self._openings = Counter(
            tuple(cells[:length])
            for cells in map(self._keyed, rows)
            for length in range(1, min(len(cells), _MOST_QUALIFIERS + 1) + 1)
        )

    def rows_of(self, row: Passage) -> Iterator[tuple[Row, str]]:
        for given in list(converted([row], self._facts)) or [Skip("table row with no value")]:
            yield given, row.text

    def _keyed(self, row: Passage) -> _Cells:
        """Its values, with the one that names its thing first. None if there is no such."""
        cells = zip(
            row.columns, (tidy(cell.completed or row.quote(cell)) for cell in row.sentences), strict=True
        )
        kept = [
            (column, cell)
            for column, cell in cells
            if column != self._numbering and cell.lower() not in _NO_VALUE
            if not isinstance(exported(cell), LostCell)
        ]
        kept.sort(key=lambda cell: cell[0] != self._key)
        return kept if kept and kept[0][0] == self._key else []

    def _facts(self, row: Passage) -> Iterator[Row]:
        source, named = row.source, dict(zip(row.columns, map(row.quote, row.sentences), strict=True))
        if self._strict:
            field_texts(
                {f"cell under {name!r}": cell for name, cell in named.items()}, self._file, source.line
            )
        if self._slots:
            values = {slot: named.get(column, "") for slot, column in self._slots.items()}
            yield from triple_rows(values, self._file, source.line)
        elif not any(row.columns):
            yield Skip("table row with no header")
        elif cells := self._keyed(row):
            yield from self._described(cells, source)

    def _described(self, cells: _Cells, source: Source) -> Iterator[Row]:
        """Where rows name the same thing, the next cells tell them apart: "Oslo (Year: 2020)"."""
        name, told = cells[0][1], list[str]()
        for at, (column, cell) in enumerate(cells[1:], 1):
            thing = f"{name} ({', '.join(told)})" if told else name
            is_sentence = cell.endswith(".") and cell[0].isupper() and name.lower() in cell.lower()
            if column == self._definition:
                yield list(entry_facts(name, cell, source))
            elif (name.endswith("?") and len(cells) == 2) or (is_sentence and not told):
                yield from (sentence_row(text, source) for _, text in paragraph_sentences([(0, cell)]))
            else:
                yield [_cell_fact(thing, tidy(column), cell.removesuffix("."), source)]
            if self._openings[tuple(cells[:at])] > 1 and at <= _MOST_QUALIFIERS:
                told.append(f"{tidy(column)}: {cell}".removeprefix(": "))


def _cell_fact(thing: str, column: str, cell: str, source: Source) -> Fact:
    name = column.rstrip("?:")
    name = " ".join(word.lower() if word.istitle() else word for word in name.split())
    words = name.split()
    if not words:
        return templated_fact(thing, "is", cell, source)
    opens_with_verb = is_finite_verb(words[0]) and words[0] not in ("uses", "forms", "needs")
    if cell.lower() in _ANSWERS:  # "Has fur: no", "Magnetic: yes"
        phrase = name if opens_with_verb else f"{'has' if is_plural(name) else 'is'} {name}"
        verb, _, rest = phrase.partition(" ")
        fact = templated_fact(thing, verb, rest, source)
        return fact if _ANSWERS[cell.lower()] else denied(fact)
    if opens_with_verb:  # "Eats", "Lives in"
        return templated_fact(thing, name, cell, source)
    if words[-1] in WORDS["prepositions"]:  # "Found in"
        return templated_fact(thing, f"is {name}", cell, source)
    return make_fact(f"the {name} of {thing}", "are" if is_plural(name) else "is", cell, source)
