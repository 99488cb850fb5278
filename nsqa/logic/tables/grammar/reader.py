"""A cut while it is read: what is left of it, its conditions, and whether all is accounted for."""

from collections.abc import Sequence
from decimal import Decimal
from typing import NamedTuple

from nsqa.logic.tables.grammar.conditions import Condition, Conditions, heading_of
from nsqa.logic.tables.grammar.patterns import Mentions, need
from nsqa.logic.tables.lexicon import KINDS, WORDS, stems_of
from nsqa.logic.tables.mentions import Cut, Mention
from nsqa.logic.tables.query import Filter, Operation, Query, Relation
from nsqa.logic.tables.schema import Heading, Schema
from nsqa.logic.tables.values import Number, Value, is_percentage, read_value

COLUMNS = ("TEXTS", "AMOUNTS", "DATES", "TRUTHS")
_IDLE = ("TAKEN", "END", "ROWS", "TITLE", "OWN", "ALL", "DISTINCT", "AND")


class Meaning(NamedTuple):
    query: Query
    is_single: bool = False
    """Whether the words expect one item, so that several are no answer."""
    may_deny: bool = True
    """Whether a "no" contradicts the claim. A row that says one thing need not rule out another."""
    given: Query | None = None
    """What the words take for granted: it must give "yes"."""


class Measure(NamedTuple):
    """What is worked out of some rows."""

    operation: Operation
    column: int | None


class CutReader:
    def __init__(self, cut: Cut, schema: Schema) -> None:
        self.mentions, self.schema = Mentions(cut.mentions), schema
        self.fillers = {word for one in cut.mentions for word in one.lead}
        self.conditions: list[Condition] = []
        self._implied: list[Filter] = []
        amounts = [heading_of(one) for one in cut.mentions if one.tag == "AMOUNTS"]
        for one in self.mentions.tagged("YEAR", "DATE"):
            if set(one.lead) <= {"in", "for", "of", "the"} and any(
                own.is_of_period(one.words) for own in amounts
            ):
                self.mentions.take(one)
        for found in self.mentions.find(
            "NUMBER SCALE? how=(MORE | LESS | ABOVE | BELOW | BEFORE | AFTER) (THAN | CELL | AVG | SCALE)"
        ):
            need(found["how"][0].lead)  # "$5 more than Ben" is no amount of its own
        is_of_sums = self.has("SUM") and schema.money
        is_of_names = self.has("NAME") and schema.name is not None
        is_of_names |= self.has("WHO") and self.has("NUMBER", "TITLE") and bool(schema.person)
        need(is_of_sums or is_of_names or any(one.heading or one.tag == "ROWS" for one in cut.mentions))

    @property
    def filters(self) -> tuple[Filter, ...]:
        return (*(one.filter for one in self.conditions), *self._implied)

    def averaging(self) -> Operation:
        is_median = any(one.words == ("median",) for one in self.mentions.all)
        need(not is_median or sum(one.tag == "AVG" for one in self.mentions.all) == 1)
        return Operation.MEDIAN if is_median else Operation.AVERAGE

    def has(self, *tags: str) -> bool:
        return any(one.tag in tags for one in self.mentions.all)

    def read_conditions(self) -> None:
        """An "and" must join conditions: a question for two columns is not answered with one."""
        self.conditions = Conditions(self.mentions, self.schema).read()
        self._without_void()
        need(
            not self.mentions.first(
                "(COLUMN | ROWS | NAME) AND | AND (COLUMN | ROWS | NAME) (END | TAKEN END)"
            )
        )

    def _without_void(self) -> None:
        """What was spent or sold leaves out cancelled rows, unless the words speak of their status."""
        amounts = (word for one in self.mentions.all if one.tag == "AMOUNTS" for word in one.words)
        said = {one.heading for one in self.mentions.all}
        key = self.schema.key
        is_of_one = key and key.is_unique and any(one.mention.heading is key for one in self.conditions)
        for at, cells in self.schema.void if not (WORDS.trading.isdisjoint(amounts) or is_of_one) else ():
            if self.schema.at[at] not in said:
                self._implied.append(Filter(at, Relation.IS_NOT, cells))

    def is_filtered(self, heading: Heading | None) -> bool:
        return any(heading and one.column == heading.at for one in self.filters)

    def names_rows(self, mention: Mention) -> bool:
        is_key = mention.tag == "TEXTS" and mention.heading in (self.schema.key, self.schema.person)
        return is_key or mention.tag == "ROWS" or bool(mention.heading and mention.heading.is_serial)

    def having(self, target: Heading | None) -> None:
        """As in "Who has a bonus?", "Which items are in stock?" and "Which orders were shipped?"."""
        for one in self.mentions.tagged("TEXTS", "AMOUNTS", "DATES"):
            heading = heading_of(one)
            if heading is target or self.is_filtered(heading) or self.names_rows(one):
                continue
            is_held = bool(WORDS.having & set(one.lead)) and "the" not in one.lead and not one.is_verb
            if one.tag == "AMOUNTS" and (
                is_held or (heading.is_about(["stock"]) and "in" in one.lead + one.words)
            ):
                need(not heading.is_about(["rank"]))
                own = Filter(heading.at, Relation.ABOVE, ("0",))
            elif (is_held or (one.tag == "DATES" and one.is_verb)) and not heading.column.codes.all():
                own = Filter(heading.at, Relation.FILLED)
            else:
                continue
            self.mentions.take(one)
            self.conditions.append(Condition(own, one, True))

    def finish(self, found: Sequence[Meaning]) -> None:
        """Only what adds no condition may be left: a word for the rows, or for a column that is used."""
        mentions, query = self.mentions, found[0].query
        is_plain = query.operation is Operation.LIST and not query.pick
        for one in mentions.left:
            is_relative = one.tag in ("WHO", "WHICH") and mentions.place(one) > 0
            is_relative |= one.tag == "OTHER" and any(
                own.relation is Relation.IS_NOT for own in query.filters
            )
            is_idle = (
                one.tag in _IDLE
                or (is_plain and one.tag in ("EACH", "ONLY"))
                or (one.tag == "NAME" and query.operation is Operation.LIST)
            )
            need(self._is_spare(one, query) if one.tag in COLUMNS else is_idle or is_relative)
        self._of_single_rows(query)
        self._of_these_amounts(query)
        self._of_named_columns(query)
        for own in self.conditions:  # an order's date is not when it was shipped
            is_event = self.schema.at[own.filter.column].is_about(["status"]) and "".join(
                own.mention.cells[:1]
            ).endswith("ed")
            after = mentions.beside(own.mention, 1).tag
            is_dated = after in ("DATE", "YEAR", "BEFORE", "AFTER", "SINCE", "BETWEEN", "FIRST", "LAST") or (
                after == "END" and self.has("WHEN")
            )
            need(not (is_event and is_dated))
        equal = [one.column for one in query.filters if one.relation is Relation.IS]
        need(len(equal) == len(set(equal)))
        said = [one.heading for one in mentions.all if one.tag in COLUMNS and not self.names_rows(one)]
        if WORDS.persons & self.fillers:  # who that is, the table must leave in no doubt
            parties = [
                one for one in self.schema.headings if one.is_of_parties and not one.is_about(["opponent"])
            ]
            need(not parties or any(one.tag == "CELL" and one.heading in parties for one in mentions.all))
        if WORDS.getting & self.fillers:
            need(
                self.has("NUMBER")
                or any(one and (one.kind == "AMOUNTS" or _is_prize(one, query)) for one in said)
            )

    def _of_named_columns(self, query: Query) -> None:
        """Some columns hold only if the words name them: a "Birthplace", or the link to a shared budget."""
        schema, join = self.schema, self.schema.table.join
        said = {one.heading for one in self.mentions.all if one.tag in COLUMNS}
        for own in self.conditions:
            heading = schema.at[own.filter.column]
            is_origin = "from" in own.mention.lead and heading.is_about(KINDS.origins)
            need(heading in said or is_origin or not heading.is_qualified or own.mention.tag != "CELL")
        if join and (link := schema.at[join.own]) not in said:
            theirs = [schema.at[one] for one in query.columns if one in schema.at and one >= schema.width]
            is_shared = (
                schema.is_roster and not link.is_unique and any(one.kind == "AMOUNTS" for one in theirs)
            )
            need(not (link.is_qualified or is_shared))

    def _of_these_amounts(self, query: Query) -> None:
        """Years of service are not those in a job or an office, and 9000 under "NOK" is not $9,000."""
        schema = self.schema
        used = [schema.at[one] for one in query.columns if one in schema.at]
        cells = [one.mention for one in self.conditions if one.mention.tag == "CELL"]
        states = [one for one in cells if one.heading is not schema.key]
        is_of_one = len(cells) > len(states)
        if any(one.is_about(["service"]) and one.kind != "TEXTS" for one in used):
            need(all(WORDS.lasting.isdisjoint(one.lead) for one in states))
            need(not is_of_one or all(one is schema.key or one.is_about(["service"]) for one in used))
        if is_of_one and any(one.is_about(["hired"]) for one in used):
            need(not any(self.mentions.beside(one, -1).tag == "DATES" or "as" in one.lead for one in states))
        amounts = [read_value(one.cells[0]) for one in self.mentions.all if one.tag == "NUMBER"]
        for column in (one.column for one in used if one.kind == "AMOUNTS"):  # is 0.1 10%, or 0.1%?
            need(not (is_percentage(column.sample) and any(_are_fractions([one]) for one in amounts)))
            need(not (any(map(is_percentage, amounts)) and _are_fractions(column.values)))
        for unit in {one.unit for one in amounts if isinstance(one, Number) and one.unit}:
            for heading in (one for one in used if one.kind == "AMOUNTS"):
                for column in schema.table.units_of(heading.at):
                    own = (read_value(f"1 {cell}") for cell in column.cells[1:])
                    need(all(one == Number(Decimal(1), unit) for one in own))

    def _of_single_rows(self, query: Query) -> None:
        """A customer with several rows may have one that passes and one that does not.

        So a filter on rows does not tell who ordered no laptop, or both a laptop and a printer.
        """
        target = self.schema.at.get(-1 if query.column is None else query.column)
        if target and self.schema.is_recursive(
            target
        ):  # "The managers in Chicago" work there, or their people
            need(all(self.schema.at[one.column].is_mostly_unique for one in query.filters) and not query.pick)
        if not target or target.kind != "TEXTS" or target.is_mostly_unique or query.pick or query.test:
            return
        others = [one for one in self.conditions if one.filter.column != target.at]
        is_joined = any(
            self.mentions.beside(one.mention, 1).tag == "AND" and len(one.filter.given) > 1
            for one in others
            if self.schema.at[one.filter.column] is not self.schema.key
        )
        is_denied = self.has("NOT", "NO") and any(one.filter.column < self.schema.width for one in others)
        is_summed = (
            any(self.schema.at[one.filter.column].is_additive for one in others) and target.is_of_parties
        )
        need(not (is_joined or is_denied or (is_summed and not any(map(self.names_rows, self.mentions.all)))))

    def _is_spare(self, mention: Mention, query: Query) -> bool:
        schema, heading = self.schema, heading_of(mention)
        if heading.at in (query.group, schema.table.join and schema.table.join.own):
            return True
        if heading.at in query.columns:
            return not heading.is_about(KINDS.agents)  # as in "the manager of the manager"
        if mention.is_verb:
            is_trade = heading.is_about(["item", "quantity", "customer"]) or heading in schema.dates
            return is_trade and set(mention.lead).isdisjoint({"the", *WORDS.prepositions})
        if heading.is_identifier:
            return heading.stems[:1] == stems_of(mention.words) != heading.stems[-1:] or heading is schema.key
        is_listed = query.operation is Operation.LIST and not (query.test or heading.is_of_parties)
        is_listed = is_listed and (heading.is_mostly_unique or schema.at[query.column or 0].kind != "AMOUNTS")
        is_of_each = mention.is_plural or self.mentions.beside(mention, -1).tag == "EACH"
        is_of_each &= heading.kind in ("TEXTS", "DATES") and not heading.is_about(KINDS.agents)
        is_of_each &= heading.is_unique or (is_listed and bool(heading.column.codes.all()))
        return (is_of_each or self.names_rows(mention)) and self.mentions.beside(mention, -1).tag != "OWN"


def _are_fractions(values: Sequence[Value | None]) -> bool:
    numbers = [one for one in values if isinstance(one, Number)]
    return any(one.size % 1 for one in numbers) and all(not one.unit and abs(one.size) < 2 for one in numbers)


def _is_prize(heading: Heading, query: Query) -> bool:
    """Whether one can win or get what the column holds, such as an award. One cannot win a department."""
    is_asked = heading.at == query.column and not heading.is_of_parties and heading.kind != "DATES"
    return is_asked or not heading.topics
