"""What a model that reads one row at a time cannot settle, however sure it is."""

import re
from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from nsqa.language.morphology import adjective_lemma, finite_tag, verb_form
from nsqa.language.word_lists import any_of
from nsqa.language.words import content_words, is_stop_word, stem
from nsqa.logic.tables.grammar import parses
from nsqa.logic.tables.lexicon import KINDS, WORDS, words_of
from nsqa.logic.tables.mentions import Sentence, cuts, unknown_places
from nsqa.logic.tables.schema import Schema
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.reasoning.tables.answers import has_namesake, schemas_of
from nsqa.reasoning.tables.doubts import is_doubted
from nsqa.records import Evidence
from nsqa.records.passages import CELL_SEPARATOR

_BOUNDS = re.compile(r"\bat (?:least|most)\b")
_DETERMINERS = ("the", "a", "an", "'s", "his", "her", "its", "their")
_PROSE, _NARROW = 6, 3  # lower-case words in a cell; columns
_MOST_ROWS = 200  # that are looked through


class _Row(NamedTuple):
    columns: list[str]
    cells: list[str]
    schema: Schema
    shelf: Shelf

    @property
    def key(self) -> str:
        """The cell that names it, or nothing."""
        name = self.schema.key.column.name if self.schema.key else None
        return self.cells[self.columns.index(name)] if name in self.columns else ""


def is_from_rows(evidence: Sequence[Evidence], shelves: Sequence[Shelf]) -> bool:
    return bool(evidence) and all(CELL_SEPARATOR in one.quote or _row(one, shelves) for one in evidence)


def overreaches(
    text: str, evidence: Sequence[Evidence], shelves: Sequence[Shelf], *, is_claim: bool = False
) -> bool:
    """Whether it was read from single rows alone, which do not account for it, or it is of several rows."""
    if not is_from_rows(evidence, shelves):
        return False
    said, quoted = " ".join(words_of(text)), " ".join(words_of(" ".join(one.text for one in evidence)))
    rows = [row for one in evidence if (row := _row(one, shelves))]
    if rows and not _accounts_for(text, rows[0], quoted, is_claim=is_claim):
        return True
    if is_claim:
        is_compared = len(rows) > 1 and not WORDS.selecting.isdisjoint(said.split())
        return is_compared or _is_of_several(_BOUNDS.sub("", said), quoted, WORDS.across_rows)
    is_counted = "how many" in said and len(rows) > 1
    is_named = all(_picks_out(text, row, len(rows)) for row in rows)
    return is_counted or not is_named or _is_of_several(said, quoted, WORDS.across_rows | WORDS.selecting)


def misread(
    text: str, evidence: Sequence[Evidence], shelves: Sequence[Shelf], *, is_denied: bool
) -> str | None:
    """Why the rows that a claim was read from do not settle it."""
    rows = [row for one in evidence if (row := _row(one, shelves))]
    if not rows or len(rows) < len(evidence):
        return None
    sentence = Sentence(text)
    words, is_dated = set(sentence.words), any(one.tag != "NUMBER" for one in sentence.literals.values())
    if words & {"is", "are"} and not is_dated and all(_is_over(one, text) for one in rows):
        return "a dated row does not say how things stand now"
    if any(has_namesake(one.key, sentence, schemas_of(one.shelf)) for one in rows):
        return "two people have that name"
    if is_denied:
        has_amount = any(one.tag == "NUMBER" for one in sentence.literals.values())
        is_one_of_several = has_amount and not all(_picks_out(text, one, len(rows)) for one in rows)
        return "other rows bear on it too" if is_one_of_several else None
    named = [one for one in rows if one.schema is rows[0].schema and _names(text, one.key)]
    if (
        named[1:]
        and "and" not in words
        and not any({own.key for own in named} <= {*one.cells} for one in named)
    ):
        return "neither row speaks of the other"
    own = {word for one in evidence for word in words_of(one.text)}
    statuses = (one for row in rows for one in row.schema.about(["status"], kind="TEXTS"))
    if words.isdisjoint({"not", "no"}) and any(
        (word,) in one.spellings for one in statuses for word in words - own
    ):
        return "its row has another status"
    return None


def _is_over(row: _Row, text: str) -> bool:
    """Whether it is of a past occasion, and the text names no cell that lasts, as a department does."""
    if not (when := row.schema.occasions) or when.column.name not in row.columns:
        return False
    lasting = row.schema.about(KINDS.staff, KINDS.places, KINDS.regions, kind="TEXTS")
    cells = dict(zip(row.columns, row.cells, strict=True))
    return not any(_names(text, cells.get(one.column.name, "")) for one in lasting)


def are_unlinked(evidence: Sequence[Evidence], shelves: Sequence[Shelf]) -> bool:
    """Whether they are rows of different tables with no word in common. Row 3 of each is no link."""
    rows = [row for one in evidence if (row := _row(one, shelves))]
    if len(rows) < len(evidence) or len({one.schema for one in rows}) < 2:
        return False
    cells = ({cell for cell in one.cells if re.search(r"[^\W\d]|\d{3}", cell)} for one in rows)
    return all(one.isdisjoint(other) for one, other in combinations(cells, 2))


def _row(cited: Evidence, shelves: Sequence[Shelf]) -> _Row | None:
    """If it is of one of the whole tables."""
    for shelf, schema in ((own, one) for own in shelves for one in schemas_of(own)):
        header = schema.table.header
        if sum(f"{name}: " in cited.text for name in header if name) > 1:
            names = "|".join(map(re.escape, filter(None, header)))
            opening, *rest = re.split(rf"(?:^|;? )({names}): ", cited.text)
            rest = rest if header[0] else ["", opening, *rest]
            return _Row(rest[::2], rest[1::2], schema, shelf)
    return None


def _accounts_for(text: str, row: _Row, quoted: str, *, is_claim: bool) -> bool:
    """Whether the row, its headers and its headings have the words. A salary is no "monthly salary".

    A cell of prose may say a thing in other words, and in a narrow table a verb means its one relation.
    """
    sentence, width = Sentence(text), len(row.schema.headings)
    words, known = sentence.words, {*content_words(quoted), *row.schema.title_stems}
    unknown = {
        at: opens_name and (words[at - 1] in _DETERMINERS or not finite_tag(words[at]))
        for at, opens_name in unknown_places(sentence, row.schema).items()
        if not is_stop_word(words[at]) and stem(words[at]) not in known
    }
    if any(unknown.values()) or not (WORDS.rates | WORDS.bygone).isdisjoint(words[at] for at in unknown):
        return False
    if any(sum(word.islower() for word in cell.split()) >= _PROSE for cell in row.cells):
        return True
    if unknown:
        is_verb = width <= _NARROW and len(unknown) == 1 and verb_form(words[min(unknown)], "VB")
        return bool(is_claim or is_verb)
    # Words that are all the table's own were refused as a query. In a claim, only an amount needs one.
    found = list(parses(sentence, [row.schema], is_claim=is_claim))
    if any(map(is_doubted, found)):
        return False
    is_refused = cuts(sentence, row.schema) and not found
    is_plain = is_claim and all(one.tag != "NUMBER" for one in sentence.literals.values())
    return width < _NARROW or is_plain or not is_refused


def _picks_out(question: str, row: _Row, cited: int) -> bool:
    """Whether it names cells of the row, and no more rows of the table have those than were cited."""
    named = " ".join(cell for cell in row.cells if _names(question, cell))
    terms = frozenset(content_words(named)).intersection(content_words(question))
    holding = row.shelf.holding(terms, _MOST_ROWS) if terms else []
    ids = row.schema.table.grid.ids
    alike = [one for one in holding if one.passage.id in ids and one.is_asserted]
    return bool(terms) and sum(WORDS.ended.isdisjoint(words_of(one.text)) for one in alike) <= cited


def _names(question: str, cell: str) -> bool:
    """By half its words, or by two."""
    words = set(content_words(cell))
    shared = len(words.intersection(content_words(question)))
    return shared > 1 or 0 < len(words) <= 2 * shared


def _is_of_several(said: str, quoted: str, cues: frozenset[str]) -> bool:
    """A word that the row has itself, as in "Total" or "First name", speaks of no other row."""
    for found in re.finditer(rf"\b{any_of(cues)}\b|\b[a-z]{{3,}}est\b", said):
        if found[0] in ("how many", "number of"):
            counted = " ".join(said[found.end() :].split()[:1])
            is_stated = set(content_words(quoted)).issuperset(content_words(counted))
        else:
            is_other_word = found[0] not in cues and adjective_lemma(found[0]) == found[0]
            following = said[found.end() :].split()[:1] * (found[0] in ("first", "last"))
            is_stated = is_other_word or f" {' '.join([found[0], *following])} " in f" {quoted} "
        if not is_stated:
            return True
    return False
