"""What a table's row says of a rule's conditions. A cell has one value, so it denies its column's others."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from nsqa.language.words import all_words, content_words, is_stop_word
from nsqa.logic.english.tokens import WORDS, day_bound
from nsqa.logic.formulas import AMOUNT, DATE, Atom, Bound, Literal
from nsqa.logic.tables.values import NO_YEAR, Number, Period, Value, read_column
from nsqa.reasoning.reading.excerpts import Excerpt
from nsqa.reasoning.reading.shelves import Shelf
from nsqa.records import Passage


def _stems(words: str) -> frozenset[str]:
    return frozenset(content_words(" ".join(one for one in all_words(words) if not is_stop_word(one))))


_NAMING = _stems("name id no number code sku ref reference full first last given family surname")
_IDENTIFYING = _NAMING - _stems("full first last given family")
_STAFF = _stems("staff employee employment personnel worker workforce hire hired")
_PEOPLE = _STAFF | _stems("name full member student")
_PARTIES = _stems("manager supervisor boss owner approver lead contact supplier customer parent spouse rep")
_LIGHT = _stems("work go ship send deliver based located live belong bound status member level team")
_SIZES = _stems("total amount value price cost sum")
_SYNONYMS = [
    _stems(one)
    for one in (
        "earn salary pay paid wage",
        "hire hired start join",
        "service tenure seniority",
        "born birth",
        "stock quantity qty unit",
    )
]
_NOT_NOW = _stems("previous former past next origin from requested applied desired preferred proposed target")
_DATING = _stems("date day")
_ENDED = re.compile(
    r"(?i)(?:\w+ )?status: (?P<state>left|leaver|former|inactive|resigned|retired|terminated|dismissed|"
    r"suspended|expelled|expired|lapsed|deceased|applicant|applied)\b|"
    r"(?:date )?(?P<column>left|leaving|termination|exit)(?: date| on)?: (?:yes|.*\d{4}-|.*[ /.]\d{4})|"
    r"active: (?:no|false)$"
)
_PENDING = re.compile(r"(?i)(?:(?:member|membership|employee|employment|enroll?ment) )?status: pending$")
_SEARCHED = 50  # rows, for one value


@dataclass(frozen=True)
class TableRow:
    passage: Passage
    shelf: Shelf

    @cached_property
    def _cells(self) -> dict[str, str]:
        own = self.passage
        return {column: own.quote(one) for column, one in zip(own.columns, own.sentences, strict=True)}

    @cached_property
    def _keys(self) -> list[str]:
        """The columns that name what the row is about. "Manager name" does not."""
        first, *others = self._cells
        own = _stems(first) | _STAFF | _stems(" ".join(self.passage.headings)) | _stems("item product")
        return [
            first,
            *(
                one
                for one in others[:2]
                if _stems(one)
                and _stems(one) <= _NAMING | own
                and (_stems(one) & _NAMING or _stems(first) & _IDENTIFYING)
                and not _stems(one) <= _stems("employment hire hired")
            ),
        ]

    @property
    def names(self) -> list[str]:
        """The likeliest first."""
        parts = [
            self._cells[one] for one in self._keys if _stems(one) & _stems("first last given family surname")
        ]
        own = [" ".join(parts)] if parts[1:] else []
        for column in self._keys:
            cell, kind = self._cells[column], " ".join(one for one in column.split() if _stems(one) - _NAMING)
            if re.search(r"\d", cell):
                own += [f"{kind} {cell}"] * bool(kind) + [cell]
            elif cell not in parts[: len(parts) * bool(parts[1:])]:
                own.insert(bool(parts[1:]), cell)
        return own

    @property
    def ending(self) -> str:
        """The word by which it says that its subject has left, or has yet to join; or nothing."""
        cells = [f"{column}: {cell}" for column, cell in self._cells.items()]
        if _stems(self._keys[0]) <= _PEOPLE and any(map(_PENDING.match, cells)):
            return "pending"
        found = map(_ENDED.match, cells)
        return next((one["state"] or one["column"] or "inactive" for one in found if one), "")

    def joined(self, wanted: Sequence[Atom]) -> Iterator[tuple[Excerpt, Literal]]:
        """What is said by another table's row with its key, or by the row of its customer or its manager."""
        for column, cell in self._cells.items():
            is_own, party = column in self._keys, _stems(column) - _NAMING
            asked = [one for one in wanted if is_own or _speaks_of(one, party)]
            found = (
                self.shelf.holding(frozenset(content_words(cell)), _SEARCHED)
                if asked and _stems(cell)
                else []
            )
            rows = {
                one: TableRow(one.passage, self.shelf)
                for one in found
                if one.passage.columns and one.is_asserted
            }
            named = {
                one: row
                for one, row in rows.items()
                if not (is_own and row.table == self.table)
                if any(row._cells[key] == cell and row._is_keyed(key, column, cell) for key in row._keys)
            }
            tables = Counter(row.table for row in named.values())
            for excerpt, row in ((one, row) for one, row in named.items() if tables[row.table] == 1):
                known = frozenset[str]() if is_own else party | _stems("placed")
                yield from ((excerpt, own) for one in asked for own in row.literals(one, known))

    @property
    def table(self) -> tuple[str, tuple[str, ...]]:
        return self.passage.source.file, self.passage.source.section

    def _is_keyed(self, key: str, column: str, cell: str) -> bool:
        """Whether its key is what that column holds. Order 7 is not customer 7, and two "ID"s may differ."""
        kind = _stems(column) - _NAMING
        return not cell.isdigit() or (bool(kind) and kind <= _stems(f"{key} {self.passage.source.file}"))

    def literals(self, atom: Atom, known: frozenset[str] = frozenset()) -> Iterator[Literal]:
        """What it says of that atom, or the amount that settles it. The `known` stems are accounted for."""
        words = _stems(" ".join(atom.words).replace(AMOUNT, "")) - known
        if atom.words[0] in ("can", "must", "will", "might", "should") or atom.variables:
            yield from self._truths(atom, words)
        elif atom.bound:
            yield from self._amounts(atom, atom.bound, words)
        elif words:
            yield from self._truths(atom, words)
            yield from self._texts(atom, words)
            yield from self._counts(atom, words)

    def _truths(self, atom: Atom, words: frozenset[str]) -> Iterator[Literal]:
        for column in self._cells:
            if _stems(column) == words and isinstance(value := self._value(column), bool):
                yield Literal(atom, value)

    def _counts(self, atom: Atom, words: frozenset[str]) -> Iterator[Literal]:
        """ "Detentions: 0" denies "has detentions"."""
        for column, cell in self._cells.items() if atom.words[0] == "have" else ():
            is_count = cell.isdecimal() and _stems(column) - _stems("number count") == words
            if is_count and re.search(r"(?i)s$|\bcount$", column):
                yield Literal(atom, any(map(int, cell)))  # by digit: `int` refuses thousands of them

    def _texts(self, atom: Atom, words: frozenset[str]) -> Iterator[Literal]:
        own = [column for column, cell in self._cells.items() if _says(column, cell, words)]
        if own:
            yield Literal(atom)
        elif any(self._excludes(one, words) for one in self._rivals(words)):
            yield Literal(atom, False)
        elif atom.words[0] == "be" and atom.said.startswith(("is a ", "is an ")) and self._is_kind(words):
            yield Literal(atom)

    def _rivals(self, words: frozenset[str]) -> set[str]:
        """The columns in which another row of its table says that."""
        own = self.passage
        searches = {words, words - _LIGHT - _stems(" ".join(own.columns))} - {frozenset[str]()}
        others = (one.passage for terms in searches for one in self.shelf.holding(terms, _SEARCHED))
        alike = (
            row for one in others if one.columns and (row := TableRow(one, self.shelf)).table == self.table
        )
        return {column for row in alike for column, cell in row._cells.items() if _says(column, cell, words)}

    def _excludes(self, column: str, words: frozenset[str]) -> bool:
        """ "Sales manager" does not deny "manager", and "TBD" denies nothing."""
        cell = self._cells.get(column, "")
        value = words - _LIGHT - _stems(column)
        is_known = re.search(r"\w", cell) and not re.fullmatch(r"(?i)tb[acd]|unknown|n/?a|other", cell)
        return bool(is_known) and not (value or words) <= _stems(cell) and not re.search("[,;/]", cell)

    def _is_kind(self, words: frozenset[str]) -> bool:
        """Whether the table is one of such things. A sheet of staff may list contractors too."""
        file = re.split(r"[/\\]", self.passage.source.file)[-1].rpartition(".")[0]
        named = _stems(" ".join([file, *self.passage.headings, *self._keys]))
        if words <= _STAFF:
            is_outside = _stems(" ".join(self._cells.values())) & _stems(
                "contractor contract consultant freelancer freelance agency volunteer former terminated"
            )
            has_terms = _stems(" ".join(self._cells)) & (_STAFF | _stems("salary department")) or re.search(
                r"(?i)(?:full|part)[ -]time", self.passage.text
            )
            return bool(named & _STAFF or has_terms) and not is_outside
        return words <= named or (
            words <= _stems("item product") and bool(named & _stems("item product sku stock inventory"))
        )

    def _amounts(self, atom: Atom, bound: Bound, words: frozenset[str]) -> Iterator[Literal]:
        """From the one column that the atom's words name, or else from the one in its unit."""
        wanted = words.union(*(one for one in _SYNONYMS if one & words))
        found = {column: own for column in self._cells if (own := self._bound(column, bound, words))}
        unit = _stems(bound.unit)
        rest = {column: _stems(re.sub(r"\(.*\)", "", column)) - unit - _DATING for column in found}
        if words:
            fitting = [one for one in found if rest[one] & wanted and not (rest[one] - wanted) & _PARTIES]
            fitting = [one for one in fitting if rest[one] <= wanted] or [
                one for one in fitting if rest[one] - wanted <= _stems("annual total base number current")
            ]
            fitting = fitting or [one for one in found if not rest[one] and unit and words <= _SYNONYMS[2]]
        elif bound.unit:
            kinds = _stems(" ".join(self._keys))
            fitting = [one for one in found if rest[one] - kinds <= _SIZES | _stems("weight length")]
            fitting = [one for one in fitting if "total" in rest[one]] or fitting
        else:
            fitting = [one for one in found if rest[one] == _stems("age")]
        if len(fitting) == 1:
            own = found[fitting[0]]
            is_bare = own.unit and own.unit != DATE and re.fullmatch(r"[\d.,]+", own.said)
            unit_name = f" {own.unit}{'s' * (own.low != 1)}" if is_bare else ""
            said = "on " * (own.unit == DATE) + own.said + unit_name
            yield Literal(
                replace(atom, bound=replace(own, said=said), said=atom.said.replace(bound.said, said))
            )

    def _bound(self, column: str, like: Bound, words: frozenset[str]) -> Bound | None:
        value, cell = self._value(column), self._cells[column]
        if isinstance(value, Period) and value.first.year != NO_YEAR:
            own = replace(day_bound(value), said=cell)
        elif isinstance(value, Number):
            is_counted = value.unit and _stems(value.unit.name) <= words
            is_named = (
                words & _stems(column)
                or _stems(column) & _SIZES
                or any(one & words and one & _stems(column) for one in _SYNONYMS)
            )
            unit = value.unit.name if value.unit else like.unit * bool(is_named and like.unit != DATE)
            is_bare = is_counted or _stems(column) == _stems("age")
            own = Bound(float(value.size), float(value.size), "" if is_bare else unit, said=cell)
        else:
            return None
        return own if own.against(like) else None

    def _value(self, column: str) -> Value | None:
        return read_column(column, [self._cells[column]])[0]


def _speaks_of(atom: Atom, party: frozenset[str]) -> bool:
    """As "is from a gold customer" does of a customer. "Is a customer" and "manages Sales" do not."""
    is_linked = atom.words[0] == "have" or not WORDS.prepositions.isdisjoint(atom.words[1:3])
    is_kind = atom.said.startswith(("is a ", "is an ", "is the "))
    return bool(party) and is_linked and not is_kind and party <= _stems(" ".join(atom.words[1:]))


def _says(column: str, cell: str, words: frozenset[str]) -> bool:
    """ "Works in Sales" is said by "Department: Sales", but not by "Previous department: Sales"."""
    own, header = _stems(cell), _stems(column)
    is_other = header & (_PARTIES | _NOT_NOW) - words
    return bool(own) and own <= words and words - own <= header | _LIGHT and not is_other
