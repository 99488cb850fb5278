"""What a table's columns are about, and the words by which its columns and cells are known."""

import re
from collections import defaultdict
from collections.abc import Collection, Sequence
from functools import cached_property
from itertools import pairwise

import numpy as np

from nsqa.language.morphology import is_plural
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.tables.layout import name_parts
from nsqa.logic.tables.lexicon import (
    IMPLIED,
    KINDS,
    STEMS,
    TOPICS,
    WORDS,
    Words,
    name_words,
    stems_of,
    words_of,
)
from nsqa.logic.tables.table import Column, Indices, Table
from nsqa.logic.tables.values import Number, Period, as_period, is_percentage

_BRACKETS = re.compile(r"\(.*?\)|\[.*?\]")
_ITEM_BREAK = re.compile(r"[,;] | ?/ ?|[()]")
_AWAY = re.compile(r"^(?:at|@|vs\.?) ")
_PERIOD = re.compile(r"(?:19|20)\d\d|q[1-4]")
_MOSTLY = 0.8  # a column that names its rows may repeat a few names
_NAME_WORDS = 8  # a longer cell is prose, and no part of it stands for it
_OPTIONAL, _LIMITING, _IDENTIFYING = (
    {one[-1] for one in STEMS[name]} for name in ("optional", "limiting", "identifiers")
)
_NUMBERING = ("id", "number", "no", "#")
_DATING = {"date", "year", "on", "at"}
_ENDS = (("to",), ("until",), ("end",))
_FAMILIES = (KINDS.people, KINDS.agents, KINDS.parties)


class Heading:
    """A column, as a question may speak of it."""

    def __init__(self, at: int, column: Column, rows: int) -> None:
        self.at, self.column, self._rows = at, column, rows
        self.words = name_words(_BRACKETS.sub(" ", column.name)) or name_words(column.name)
        self.words = ("number", *self.words[1:]) if self.words[:2] == ("no", "of") else self.words
        self.stems = stems_of(self.words)
        self._full = stems_of(name_words(column.name))
        self._first = stems_of(name_words(column.name.partition("/")[0]))
        """The first name of "Album/Single"."""

    def fit(self, stems: Words) -> float | None:
        """How far the words are from its name: 0 if they are it, and None if they are no name of it.

        "Price" names "Unit price", but neither "Previous price" nor "Price change".
        """
        said, own = (
            set(stems) - {"of", "the"} or set(stems),
            set(self.stems) - {"of", "the"} or set(self.stems),
        )
        if said == own or stems == self._full or "".join(stems) == "".join(self.stems):
            return 0.0
        if own < said <= {*self._full, "in"} or (stems == self._first and self.kind == "TEXTS"):
            return 0.05
        if (
            self.is_identifier
            and stems[-1] in _NUMBERING
            and stems[:-1]
            and stems[:-1] in (self.stems, self.stems[:-1])
        ):
            return 0.1  # "order number" for "Order ID"
        if not (said < own and said - _OPTIONAL) or (own - said) & _LIMITING:
            return None
        if all(one in _OPTIONAL or _PERIOD.fullmatch(one) for one in own - said):
            return 0.1
        head = next(
            (own for own, after in pairwise(self.stems) if after in WORDS.prepositions), self.stems[-1]
        )
        rest = [one for one in self.stems if one not in _OPTIONAL]
        return 0.3 if head in said or (head in _OPTIONAL and rest[-1] in said) else None

    def is_of_period(self, words: Words) -> bool:
        """As "Sales 2023" is of 2023."""
        return len(words) == 1 and bool(_PERIOD.fullmatch(words[0])) and words[0] in self._full

    def is_dated_by(self, stems: Words) -> bool:
        """As "Ship date" is by "shipped"."""
        return self.kind == "DATES" and set(self.stems) - _DATING - {"of"} == set(stems)

    @cached_property
    def topics(self) -> frozenset[str]:
        fits = {
            name: min(found)
            for name, topic in TOPICS.items()
            if (found := [far for one in topic.names if (far := self._fit_name(one)) is not None])
        }
        return frozenset(name for name, far in fits.items() if far == min(fits.values()))

    def _fit_name(self, name: Words) -> float | None:
        """A first name is a name, though "first" limits any other word."""
        return 0.2 if name == ("name",) and self.stems[:1] in (("first",), ("last",)) else self.fit(name)

    def is_about(self, *kinds: Collection[str]) -> bool:
        return any(not self.topics.isdisjoint(kind) for kind in kinds)

    @cached_property
    def is_identifier(self) -> bool:
        is_amount = self.stems[:1] in STEMS["statistics"]  # "Min order"
        return (
            bool(self.stems)
            and self.stems[-1] in _IDENTIFYING
            and not (is_plural(self.words[-1]) or is_amount)
        )

    @cached_property
    def kind(self) -> str:
        """The tag of its mentions."""
        sample = self.column.sample
        if sample is None or self.is_identifier:
            return "TEXTS"
        if isinstance(sample, Period) or (
            as_period(sample) and (self.is_about(KINDS.dates) or "year" in self.words)
        ):
            return "DATES"
        return "AMOUNTS" if isinstance(sample, Number) else "TRUTHS"

    @cached_property
    def is_unique(self) -> bool:
        return len(self.column.cells) - 1 == self._rows

    @property
    def is_mostly_unique(self) -> bool:
        return len(self.column.cells) - 1 >= _MOSTLY * self._rows

    @property
    def is_serial(self) -> bool:
        """Whether it numbers the rows, as "Episode" does."""
        return self.kind == "AMOUNTS" and self.column.is_numbering and not self.topics

    @property
    def is_outline(self) -> bool:
        """Whether it may name each group of rows only once, so that a blank means "as above"."""
        codes = self.column.codes
        is_sparse = codes[0] and np.count_nonzero(codes) == len(self.column.cells) - 1 < len(codes)
        return self.at == 0 and self.kind == "TEXTS" and bool(is_sparse)

    @property
    def is_qualified(self) -> bool:
        """Whether its cell says nothing without its name: nobody works in their "Previous office"."""
        return self.is_about(KINDS.origins) or not WORDS.bygone.isdisjoint(self.words)

    @property
    def is_of_people(self) -> bool:
        return self.kind == "TEXTS" and self.is_about(KINDS.people, KINDS.agents)

    @property
    def is_of_parties(self) -> bool:
        return self.kind == "TEXTS" and self.is_about(*_FAMILIES)

    @property
    def is_additive(self) -> bool:
        """Whether "how much" of several rows is their sum."""
        return self.kind == "AMOUNTS" and self.is_about(KINDS.additive)

    @property
    def is_of_rates(self) -> bool:
        """Whether it has percentages that are no shares of one whole, as discounts are. They have no sum."""
        column = self.column
        return is_percentage(column.sample) and round(column.sizes[column.codes].sum() / 100, 1) != 1

    @property
    def is_agent(self) -> bool:
        """Whether its cell does what its verb says to the row's thing, as a manager manages."""
        return (
            self.is_about(KINDS.agents, KINDS.parties)
            or self.words[-1:] == ("by",)
            or self.words[-1].endswith(("er", "or"))
        )

    @cached_property
    def spellings(self) -> dict[Words, list[str]]:
        """The cells that some words are, or are an item of, as in "Python, SQL"."""
        found = defaultdict(list)
        for code, cell in enumerate(self.column.cells[1:], 1):
            if self.kind != "TEXTS" and self.column.values[code] is not None:
                continue
            items = _ITEM_BREAK.split(cell) if cell.count(" ") < 3 * _NAME_WORDS else []
            turned = [" ".join(reversed(items))] * (len(items) == 2 and self.is_of_people)  # "Berg, Anna"
            turned += [_AWAY.sub("", cell)] * self.is_about(["opponent"])
            for words in dict.fromkeys(map(words_of, dict.fromkeys([cell, *items, *turned]))):
                found[words].append(cell)
        return dict(found)

    @cached_property
    def is_of_lists(self) -> bool:
        """Whether a cell is also an item of another. Then its cells cannot be counted or grouped."""
        return any(
            len(cells) > 1 and any(words_of(one) == words for one in cells)
            for words, cells in self.spellings.items()
        )

    @cached_property
    def ends(self) -> dict[tuple[bool, Words], list[str]]:
        """The cells that end with some words, or (under False) that open with them."""
        found = defaultdict[tuple[bool, Words], list[str]](list)
        for words, cells in self.spellings.items():
            for cut in range(1, len(words)) if len(words) <= _NAME_WORDS else ():
                found[False, words[:cut]] += cells
                found[True, words[cut:]] += cells
        return dict(found)


class Schema:
    def __init__(self, table: Table) -> None:
        self.table = table
        self._joins: dict[Schema, list[Schema]] = {}
        self.width = len(table.columns) - (len(table.join.other.columns) if table.join else 0)
        """How many columns are its own. The others are joined to them."""
        repeated = self.width + table.join.key if table.join else None
        self.headings = [
            Heading(at, one, len(table.rows))
            for at, one in enumerate(table.columns)
            if at != repeated and len(one.cells) > 1 and name_words(one.name)
        ]
        if parts := name_parts(table.header):  # the whole name stands for them
            for one in (one for one in self.headings if one.at in parts):
                one.topics, one.spellings = frozenset(), {}
            self.headings.sort(key=lambda one: (one.words != ("name",), one.at in parts))
        for one in self.headings:
            if one.column.is_numbering and one.is_about(KINDS.additive) and not is_plural(one.words[-1]):
                one.topics = frozenset()  # "Goal" numbers the goals
            if table.join and one.at >= self.width and one.words == ("name",):  # of the customer, or the like
                own = name_words(table.header[table.join.own])
                one.words = (*(word for word in own if word not in WORDS.identifiers), "name")
                one.stems = stems_of(one.words)
        for one in self.headings if self.about(["price", "stock"]) else ():
            if one.words == ("name",):
                one.topics = frozenset({"item"})
        for one in self.about(["quantity"]) if self.about(["customer", "date", "seller"]) else ():
            one.topics -= {"stock"}  # it is how many were sold
        self.at = {one.at: one for one in self.headings}

    def about(self, *kinds: Collection[str], kind: str = "") -> list[Heading]:
        return [one for one in self.headings if one.is_about(*kinds) and kind in ("", one.kind)]

    def shares_a_word(self, words: Words) -> bool:
        stems = set(stems_of(words))
        topics = (TOPICS[name] for one in self.headings for name in one.topics)
        known = {word for one in topics for phrase in one.names | one.nouns for word in phrase}
        known |= self.title_stems | {word for one in self.headings for word in one.stems}
        spans = {words[start:end] for end in range(len(words) + 1) for start in range(end)}
        return bool(stems & known) or any(map(self.has_cell, spans)) or bool(self.person)

    def joined_with(self, other: "Schema") -> "list[Schema]":
        """On each column that holds mostly the cells of a key of the other table."""
        if other not in self._joins:
            keys = [
                one
                for one in other.of_kind("TEXTS")
                if one.is_unique and (one is other.key or one.is_identifier)
            ]
            pairs = [(own, key) for own in self.of_kind("TEXTS") for key in keys if _refers(own, key, other)]
            self._joins[other] = [
                Schema(self.table.joined(own.at, other.table, key.at)) for own, key in pairs
            ]
        return self._joins[other]

    def implied(self, stems: Words) -> list[str]:
        """What some words mean in a table such as this: "medals" beside "Gold" is the topic "amount"."""
        return [meant for topics, meant, phrases in IMPLIED if stems in phrases and self.about(topics)]

    def is_recursive(self, heading: Heading) -> bool:
        """Whether it names other rows of the table, as "Manager" does."""
        names = self.key.column.numbers.keys() if self.key and heading.is_about(KINDS.agents) else set()
        return len(heading.column.numbers.keys() & names) > 1

    def has_cell(self, words: Words) -> bool:
        return any(words in one.spellings for one in self.of_kind("TEXTS"))

    def of_kind(self, kind: str) -> list[Heading]:
        return [one for one in self.headings if one.kind == kind]

    @cached_property
    def key(self) -> Heading | None:
        """The column that names the rows."""
        own = [one for one in self.of_kind("TEXTS") if one.at < self.width]
        nouns = [one for one in own if any(one.fit(noun) is not None for noun in self.nouns)]
        named = [one for one in own[:2] if one.is_about(KINDS.names) and not one.is_identifier]
        worded = [one for one in own if not one.is_identifier][:1]
        for choices in (nouns, named, own[:1], worded):
            if found := [
                one for one in choices if one.is_mostly_unique and one.words not in (("no",), ("#",))
            ]:
                names = [one for one in named if one.is_mostly_unique and one.words == ("name",)]
                return min(names or found, key=lambda one: one.is_identifier)
        return None

    @cached_property
    def dates(self) -> list[Heading]:
        """The columns that date the rows themselves. A "Birth date" does not."""
        names = {name for topic in KINDS.plain_dates for name in TOPICS[topic].names}
        names |= {(*noun, "date") for noun in self.nouns}
        return [one for one in self.of_kind("DATES") if one.stems in names and one.at < self.width]

    @cached_property
    def levels(self) -> list[Heading]:
        """In dated rows, the amounts that stand at each date: a balance, or a stock that is counted again."""
        is_series = not (self.key and self.key.is_unique)
        return [
            one
            for one in self.of_kind("AMOUNTS") * bool(self.dates)
            if not WORDS.running.isdisjoint(one.words) or (is_series and one.is_about(KINDS.levels))
        ]

    @cached_property
    def ended(self) -> list[tuple[int, Indices]]:
        """Each column that tells who has left, with those cells: "former", an end date, or not "Active"."""
        found = [
            (one, [code for cell, code in one.column.numbers.items() if cell in WORDS.ended])
            for one in self.about(["status"], kind="TEXTS")
        ]
        for one in self.about(["left", "active"]) if self.is_of_staff and self.is_roster else ():
            is_past = (lambda value: value is False) if one.kind == "TRUTHS" else bool
            found.append((one, [code for code, value in enumerate(one.column.values) if is_past(value)]))
        return [(one.at, np.array(codes, np.intp)) for one, codes in found]

    @cached_property
    def void(self) -> list[tuple[int, tuple[str, ...]]]:
        """Each column of statuses, with its cells such as "Cancelled"."""
        found = (
            (one.at, tuple(cell for cell in one.column.cells if cell.lower() in WORDS.void))
            for one in self.about(["status"], kind="TEXTS")
        )
        return [one for one in found if one[1]]

    @cached_property
    def occasions(self) -> Heading | None:
        """Where a row tells of a person on one day or in one spell, the column of that day or its end."""
        is_register = self.person and self.person.is_unique and self.nouns & TOPICS["person"].names
        dates = self.of_kind("DATES") if self.person and not is_register else []
        ends = (one for one in dates[1:] if one.is_about(["left"]) or one.words in _ENDS)
        return next((one for one in self.dates if one in dates and one.is_about(["date"])), next(ends, None))

    @cached_property
    def numbers_people(self) -> bool:
        """Whether each row has its own staff number. Then two rows with one name are two people."""
        subjects = (
            tuple(set(one.stems) - _IDENTIFYING)
            for one in self.headings
            if one.is_identifier and one.is_unique
        )
        is_staff_record = self.about(["salary", "hired"]) and not self.dates
        return bool(self.person) and any(
            one in STEMS["staff"] or (is_staff_record and not one) for one in subjects
        )

    @cached_property
    def is_roster(self) -> bool:
        """Whether each row is of another person."""
        return self.numbers_people or bool(
            self.is_of_staff and self.person and self.person.is_mostly_unique and not self.dates
        )

    def names_each_row(self, heading: Heading) -> bool:
        return heading.is_unique or (heading is self.person and self.numbers_people)

    @cached_property
    def shared_number(self) -> Heading | None:
        """As "Order no" is, in a table called "Orders" where an order has several rows."""
        own = (one for one in self.of_kind("TEXTS") if one.is_identifier and one.at < self.width)
        return next((one for one in own if one.stems[:1] in self.nouns and not one.is_unique), None)

    @cached_property
    def name(self) -> Heading | None:
        """The column that is called just that."""
        return next((one for one in self.headings if one.words == ("name",)), None)

    @cached_property
    def is_of_one_side(self) -> bool:
        """Whether its rows name nobody, or only opponents."""
        parties = [one for one in self.headings if one.is_of_parties or one.is_about(["country"])]
        return all(one.is_about(["opponent"]) for one in parties)

    @cached_property
    def money(self) -> list[Heading]:
        """What a bare "how much" may be of."""
        return self.about(["amount"], kind="AMOUNTS") or self.about(["price"], kind="AMOUNTS")

    @cached_property
    def nouns(self) -> set[Words]:
        """What its title calls its rows: "order" for "Orders 2024"."""
        found = set()
        for title in self._titles:
            words = [one for one in name_words(title) if one.isalpha() and one not in WORDS.containers]
            head = next(
                (words[:at] for at, one in enumerate(words) if at and one in ENGLISH.prepositions), words
            )
            if (
                head
                and len(words) <= _NAME_WORDS
                and (is_plural(head[-1]) or len(words) < len(name_words(title)))
            ):
                found.add(stems_of(head[-1:]))
        return found

    @cached_property
    def title_stems(self) -> set[str]:
        return {one for title in self._titles for one in stems_of(name_words(title))}

    @property
    def _titles(self) -> Sequence[str]:
        first = self.table.grid.first
        return [*first.headings, *(() if self.table.grid.header[-1] == "Section" else first.lead_in[-1:])]

    @cached_property
    def person(self) -> Heading | None:
        """The column of the people whom the rows are about."""
        people = self.about(KINDS.people, kind="TEXTS")
        return (
            self.key if self.key in people else min(people, key=lambda one: one.is_identifier, default=None)
        )

    @cached_property
    def is_of_staff(self) -> bool:
        titled = any(
            one[0] in self.title_stems for one in STEMS["staff"] | STEMS["staff_titles"] if len(one) == 1
        )
        named = any(self.person and self.person.fit(one) is not None for one in STEMS["staff"])
        return bool(self.person and (named or titled or self.about(KINDS.staff)))


def _refers(own: Heading, key: Heading, theirs: Schema) -> bool:
    """Numbers such as 1, 2, 3 stand in many columns, so those must also have one name."""
    cells = own.column.numbers.keys() - {""}
    if len(cells & key.column.numbers.keys()) < _MOSTLY * len(cells):
        return False
    subject = set(own.stems) - _IDENTIFYING
    is_named = bool(subject) and (own.stems == key.stems or subject <= theirs.title_stems)
    return is_named or (key.column.sample is None and not own.is_about(KINDS.agents))
