"""Tables in notes or spreadsheets. The first column names a thing, and the others say something of it."""

from collections.abc import Iterator
from dataclasses import dataclass

from nsqa.formats.content import display_name
from nsqa.formats.tables.columns import Columns
from nsqa.formats.tables.delimited import DELIMITERS, Cells, Uncommented, filled
from nsqa.formats.tables.grid import Grid, read_grid
from nsqa.formats.tables.headers import Header, Layout
from nsqa.kb.sources.english import WORDS, is_finite_verb, is_plural, make_fact, templated_fact, tidy
from nsqa.kb.sources.interface import Row, Skip, SourceFile, SourceSentence
from nsqa.kb.sources.notes.wrapping import paragraph_sentences
from nsqa.kb.sources.tuples.fields import TITLE, converted, denied, field_texts
from nsqa.kb.sources.tuples.glossary import entry_facts, glossary_columns
from nsqa.kb.sources.tuples.triples import table_triples, triple_columns
from nsqa.records import Fact, Source

_NO_VALUE = frozenset({"", "-", "–", "—", "?", "n/a", "unknown"})
_ANSWERS = {"yes": True, "true": True, "✓": True, "no": False, "false": False, "✗": False}
_CURE = "Name every column in a header row, or remove the stray separator."
_LAYOUT = Layout(lambda names: len(filled(list(names))) > 1, (), _CURE, delimiters=DELIMITERS, title_cells=1)


@dataclass(frozen=True)
class Table:
    """The first row is the header."""

    rows: list[Cells]


def table_facts(table: Table, file: SourceFile) -> Iterator[Row]:
    if not table.rows:
        return
    (top, header), *body = table.rows
    if triple_columns(header):
        yield from table_triples(
            Grid(display_name(file.path), Header("", top, header), [row for row in body if any(row[1])]), file
        )
    elif len(header) == 1 or not body:  # a box around text
        for line, cells in table.rows:
            yield from (row for cell in cells if cell for row in _sentences(cell, file.at(line)))
    else:
        for line, cells in body:
            yield from list(_row(header, cells, file.at(line))) or [Skip("table row with no value")]


def _row(header: list[str], cells: list[str], source: Source) -> Iterator[Row]:
    term, definition = glossary_columns(header) or (None, None)
    key = term if term is not None else int(header[0].lower() in ("#", "no", "no.", "id"))
    if key >= len(cells) or not cells[key]:
        return
    thing = cells[key]
    for at, (column, cell) in enumerate(zip(header, cells, strict=False)):
        if at == key or (at == 0 and key) or cell.lower() in _NO_VALUE:
            continue
        if at == definition:
            yield list(entry_facts(thing, cell, source))
        elif cell.endswith(".") and cell[0].isupper() and thing.lower() in cell.lower():
            yield from _sentences(cell, source)
        else:
            yield [_cell_fact(thing, column, cell.removesuffix("."), source)]


def _sentences(cell: str, source: Source) -> Iterator[Row]:
    for _, text in paragraph_sentences([(source.line, cell)]):
        yield Skip("question") if text.endswith("?") else SourceSentence(text, source)


def _cell_fact(thing: str, column: str, cell: str, source: Source) -> Fact:
    sentence = f"{thing} | {column}: {cell}"
    name = column.rstrip("?:")
    name = " ".join(word.lower() if word.istitle() else word for word in name.split())
    words = name.split()
    if not words:
        return templated_fact(thing, "is", cell, source, sentence)
    opens_with_verb = is_finite_verb(words[0]) and words[0] not in ("uses", "forms", "needs")
    if cell.lower() in _ANSWERS:  # "Has fur: no", "Magnetic: yes"
        phrase = name if opens_with_verb else f"{'has' if is_plural(name) else 'is'} {name}"
        verb, _, rest = phrase.partition(" ")
        fact = templated_fact(thing, verb, rest, source, sentence)
        return fact if _ANSWERS[cell.lower()] else denied(fact)
    if opens_with_verb:  # "Eats", "Lives in"
        return templated_fact(thing, name, cell, source, sentence)
    if words[-1] in WORDS["prepositions"]:  # "Found in"
        return templated_fact(thing, f"is {name}", cell, source, sentence)
    return make_fact(
        f"the {name} of {thing}", "are" if is_plural(name) else "is", cell, source, sentence=sentence
    )


def read(file: SourceFile) -> Iterator[Row]:
    table = Table([])

    def keep(row: Cells) -> list[Row]:
        cells = {f"cell in column {at}": cell for at, cell in enumerate(row[1], 1)}
        table.rows.append((row[0], list(field_texts(cells, file, row[0]).values())))
        return []

    with file.open(held=True) as text:
        grid = read_grid(Uncommented(text), Columns(), _LAYOUT)
        yield from [TITLE] * grid.titles
        table.rows.append((grid.header.line, [tidy(cell) for cell in grid.header.cells]))
        yield from converted(grid.fitted(1, _CURE), keep)
    yield from table_facts(table, file)
