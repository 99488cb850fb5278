"""A user's own triples, as rows of cells or as named fields.

A malformed row is an error: a base that lacks one of its owner's facts gives wrong answers that are hard
to trace, and the row is quick to mend.
"""

import logging
import re
from collections.abc import Iterator, Mapping, Sequence

from nsqa.formats.names import field_name, has
from nsqa.formats.tables.delimited import Cells, trimmed
from nsqa.formats.tables.grid import Grid
from nsqa.kb.sources.english import make_fact, templated_fact, tidy
from nsqa.kb.sources.interface import Row, SourceFile
from nsqa.kb.sources.public import conceptnet, genericskb
from nsqa.kb.sources.tuples.fields import COLUMNS, TITLE, converted, denied, field_texts, named_columns
from nsqa.language import morphology
from nsqa.language.word_classes import WORDS, is_verb

log = logging.getLogger(__name__)

SLOTS = {"subject": 0, "predicate": 1, "object": 2}
_WIDTH_CURE = (
    "Add the missing separator (an object may be empty), or remove a stray one or quote its cell. Further "
    "columns need a header row or --columns, whole sentences go in a .txt file, and a comment starts with #. "
    "If each row describes one thing, use --source-format table."
)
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
    if columns.keys() >= SLOTS.keys():
        return columns
    # "Thing, Relation, Value": no fact has such a word as its whole predicate.
    return dict(SLOTS) if len(trimmed(cells)) == 3 and columns.get("predicate") == 1 else None


def table_triples(grid: Grid, file: SourceFile) -> Iterator[Row]:
    if not grid.header.line:
        opening = [(line, [tidy(cell) for cell in cells]) for line, cells in grid.opening]
        for check in (_refuse_lookalikes, refuse_dataset, _check_verbs, _refuse_unknown_header):
            check(opening, file)
    columns = triple_columns(grid.header.cells) or SLOTS

    def facts(row: Cells) -> list[Row]:
        line, cells = row
        if triple_columns(cells):  # files that were joined have headers of their own
            return []
        return triple_rows({name: cells[at] for name, at in columns.items() if at < len(cells)}, file, line)

    yield from [TITLE] * grid.titles
    yield from converted(grid.fitted(1 + max(columns[slot] for slot in SLOTS), _WIDTH_CURE), facts)


def are_triples(opening: Sequence[Cells]) -> bool:
    """Whether the first rows of a table with no header of triples are meant as such, even if malformed."""
    rows = [[tidy(cell) for cell in cells] for _, cells in opening]
    if any(sum(map(fits, rows)) * 2 > len(rows) for fits in _LOOKALIKES.values()):
        return True
    rows = [cells for cells in rows if len(cells) >= len(SLOTS) >= len(trimmed(cells)) and cells[1]]
    if 2 * len(rows) < len(opening) - 1 or not rows:
        return False
    (subject, first, *_), predicates = rows[0], [cells[1] for cells in rows]
    if (
        first[0].islower()
        and first.replace(" ", "").isalpha()
        and (subject.istitle() or first in predicates[1:])
    ):
        return True  # no column is named so
    is_name = [field_name(cell).rpartition("_")[2] in WORDS["field_names"] for cell in rows[0]]
    if sum(is_name) > 1 and (is_name[1] or first[0].isupper()):
        return False
    opens_with_verb = _may_be_verb(first) if first[0].islower() else _may_be_predicate(first)
    return 2 * sum(map(_may_be_verb if opens_with_verb else _is_plain_predicate, predicates)) > len(rows)


def _is_plain_predicate(cell: str) -> bool:
    return cell[0].islower() and _may_be_predicate(cell)


def _may_be_verb(cell: str) -> bool:
    """By the dictionary too. A lower-case word that it lacks may be one."""
    word = cell.split()[0]
    if _may_be_predicate(cell) or not word.isalpha():
        return _may_be_predicate(cell)
    return bool(morphology.finite_tag(word.lower())) or (word.islower() and not morphology.is_known(word))


def _refuse_lookalikes(opening: Sequence[Cells], file: SourceFile) -> None:
    for name, fits in _LOOKALIKES.items():
        if sum(fits(cells) for _, cells in opening) * 2 > len(opening):
            raise file.fault(
                f"has the columns of {name}, not subject, predicate and object. Import it, with tabs between "
                f"the columns, with --source-format {name}. If these are triples, add a header row.",
                opening[0][0],
            )


def refuse_dataset(opening: Sequence[Cells], file: SourceFile) -> None:
    """A quiz that lies among the notes must not put its wrong choices and false claims into the base."""
    names = [field_name(cell) for _, cells in opening[:1] for cell in cells]
    is_asked = has(names, "question") or has(names, "claim")
    if (is_asked and has(names, "key")) or (has(names, "premise") and has(names, "hypothesis")):
        raise file.fault(
            "holds questions, claims or pairs, not facts. Give it to predict or evaluate, and keep it out of "
            "the base's sources.",
            opening[0][0],
        )


def _check_verbs(opening: Sequence[Cells], file: SourceFile) -> None:
    """Under "Animal, Habitat, Diet", the row "owl, forest, mice" has three cells but is no triple.

    Without such capitals it is only a doubt, since the list of verbs is short.
    """
    predicates = [cells[1] for _, cells in opening if len(cells) > 2]
    if len(opening) < 2 or len(predicates) < len(opening) or any(map(_may_be_predicate, predicates)):
        return
    line, first = opening[0]
    cure = (
        "If each row describes one thing, use --source-format table. "
        "If they are triples, add the header row subject, predicate, object."
    )
    if all(cell[:1].isupper() for cell in first if cell):
        raise file.fault(f"its second column has no verb, so these are not triples. {cure}", line)
    doubt = f"the rows are read as triples, though the second column has no known verb. {cure}"
    log.warning("%s", file.fault(doubt, line))


def _refuse_unknown_header(opening: Sequence[Cells], file: SourceFile) -> None:
    """Above "owls, eat, mice", the row "Animal, Action, Food" is no fact."""
    rows = [cells for _, cells in opening if len(cells) >= len(SLOTS)]
    names = len(rows) > 1 and all(cell[:1].isupper() and len(cell.split()) <= 2 for cell in rows[0][:3])
    if names and not _IDENTIFIER.fullmatch(rows[0][1]) and all(cells[1][:1].islower() for cells in rows[1:]):
        raise file.fault(
            "this looks like a header of unknown names. Name the columns subject, predicate and object, "
            "in a header row or with --columns.",
            next(line for line, cells in opening if cells is rows[0]),
        )


def _may_be_predicate(cell: str) -> bool:
    return bool(_IDENTIFIER.fullmatch(cell)) or any(
        is_verb(word) or word in WORDS["prepositions"] or word.endswith("ed") for word in cell.lower().split()
    )


def triple_rows(values: Mapping[str, object], file: SourceFile, line: int) -> list[Row]:
    fields = field_texts(values, file, line)
    for slot in ("subject", "predicate"):
        if not fields[slot]:
            raise file.fault(f"the {slot} is empty. Fill it in, or remove the row.", line)
    subject, predicate, object_ = (fields[slot] for slot in SLOTS)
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
        raise file.fault(f"negated must be true or false, not {fields['negated']!r:.60}.", line)
    return [[denied(fact) if negated and not fact.negated else fact]]
