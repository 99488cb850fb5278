"""The conditions of a question or a claim, as filters."""

from collections.abc import Sequence
from typing import NamedTuple

from nsqa.logic.tables.grammar.patterns import Found, Mentions, need, refuse
from nsqa.logic.tables.lexicon import KINDS, WORDS
from nsqa.logic.tables.mentions import Mention
from nsqa.logic.tables.query import Filter, Operation, Query, Relation
from nsqa.logic.tables.schema import Heading, Schema
from nsqa.logic.tables.table import EQUAL
from nsqa.logic.tables.values import NO_YEAR, Number, Period, as_period, compare, read_value

RELATIONS = {
    **dict.fromkeys(("MORE", "ABOVE", "AFTER"), Relation.ABOVE),
    **dict.fromkeys(("LESS", "BELOW", "BEFORE"), Relation.BELOW),
    **dict.fromkeys(("ATLEAST", "ORMORE", "SINCE"), Relation.AT_LEAST),
    **dict.fromkeys(("ATMOST", "ORLESS", "UNTIL"), Relation.AT_MOST),
}
OPPOSITES = {
    Relation.IS: Relation.IS_NOT,
    Relation.ABOVE: Relation.AT_MOST,
    Relation.BELOW: Relation.AT_LEAST,
    Relation.AT_LEAST: Relation.BELOW,
    Relation.AT_MOST: Relation.ABOVE,
}
TURNED = {
    Relation.ABOVE: Relation.BELOW,
    Relation.BELOW: Relation.ABOVE,
    Relation.AT_LEAST: Relation.AT_MOST,
    Relation.AT_MOST: Relation.AT_LEAST,
}
COMPARING = (
    "(MORE | LESS) inner=(SCALE?) THAN | ABOVE | BELOW | ATLEAST | ATMOST | BEFORE | AFTER | SINCE | UNTIL"
)
_OF_TIME = ("BEFORE", "AFTER", "SINCE", "UNTIL")
_OTHER_END = {"from": "destination", "to": "origin"}
_LIMITED = {"reorder": "stock", "budget": "actual"}  # what is "below its reorder level" or "over budget"
_AT_A_TIME = {"in", "on", "during", "for", "from"}


class Condition(NamedTuple):
    filter: Filter
    mention: Mention
    """Of what the cell is compared with."""
    is_named: bool
    """Whether the words name its column."""


def only(headings: Sequence[Heading | None]) -> Heading:
    different = {one for one in headings if one}
    return different.pop() if len(different) == 1 else refuse()


def heading_of(mention: Mention) -> Heading:
    return mention.heading or refuse()


class Conditions:
    def __init__(self, mentions: Mentions, schema: Schema) -> None:
        self._mentions, self._schema = mentions, schema
        self._found: list[Condition] = []

    def read(self) -> list[Condition]:
        """In the order of the sentence."""
        rules = (
            (
                "no=(NOT?) before=(SCALE?) BETWEEN low=(LITERAL) AND high=(LITERAL) after=(SCALE?)",
                self._range,
            ),
            ("no=(NOT?) before=(SCALE?) low=(LITERAL) high=(LITERAL) after=(SCALE?)", self._from_to),
            ("no=(NOT?) how=(ABOVE | BELOW) named=(AMOUNTS) other=(NUMBER)", self._compared),
            ("no=(NOT?) SAME COUNT? column=(COLUMN) other=(CELL)", self._same),
            ("no=(NOT?) column=(COLUMN) SAME other=(CELL)", self._same),
            (
                f"no=(NOT?) before=(SCALE? NOUN?) not=(NOT?) how=({COMPARING}) "
                "(other=(LITERAL | AVG | CELL OWN?) after=(SCALE?) | column=(SCALE))",
                self._compared,
            ),
            (
                "no=(NOT?) before=(SCALE?) not=(NOT?) given=(LITERAL (OR LITERAL)*) "
                "how=((ORMORE | ORLESS)?) after=(SCALE?) late=((ORMORE | ORLESS)?)",
                self._equal,
            ),
            ("COLUMN other=(CELL) OWN column=(TEXTS)", self._of_agent),
            ("given=(CELL ((OR | AND)? CELL)*)", self._cells),
            ("no=((NOT | NO)?) column=(TRUTHS)", self._truth),
            ("(NOT | NO) column=(COLUMN)", self._lacking),
        )
        for pattern, rule in rules:
            for found in self._mentions.find(pattern):
                rule(found)
        return sorted(self._found, key=lambda one: self._mentions.place(one.mention))

    def _add(
        self, heading: Heading, relation: Relation, found: Found, mention: Mention, **operand: object
    ) -> None:
        """Takes the match, but for the mentions of other columns."""
        need(len(denials := [*found.get("no", ()), *found.get("not", ())]) < 2)
        relation = OPPOSITES[relation] if denials else relation
        beside = [one for name in ("before", "after") for one in found.get(name, ())]
        kept = [one for one in beside if one.heading is not heading]
        self._mentions.take(*(one for one in found["all"] if not any(one is own for own in kept)))
        is_named = any(one.heading is heading and one.tag != "CELL" for one in self._mentions.all)
        self._found.append(Condition(Filter(heading.at, relation, **operand), mention, is_named))  # type: ignore[arg-type]

    def _scale(self, found: Found, literal: Mention) -> Heading:
        """The column that a number or a date is of: the one beside it, or else the only one that it fits."""
        value = read_value(literal.cells[0])
        leads = {*literal.lead, *(word for one in found.get("how", ()) for word in one.lead)}
        is_time = literal.tag == "DATE" or any(one.tag in _OF_TIME for one in found.get("how", ()))
        is_time |= (
            literal.tag == "YEAR"
            and not found.get("how")
            and (bool(leads & _AT_A_TIME) or "low" in found)
            and not found.get("after")
        )

        def fits(one: Heading | None) -> bool:
            if one and one.kind == "DATES":
                return as_period(value) is not None
            return bool(
                one
                and not is_time
                and one.kind == "AMOUNTS"
                and compare(one.column.sample, value) is not None
            )

        after = [
            one
            for one in found.get("after", ())
            if set(one.lead) <= {"of", "in"} and not (one.is_verb and one.lead)
        ]
        for one in found.get("inner") or found.get("named") or (*after, *found.get("before", ())):
            if fits(one.heading):
                return heading_of(one)
        need(not found.get("inner") and not found.get("named"))
        fitting = [one for one in self._schema.headings if fits(one)]
        said = [one.heading for one in self._mentions.all if one.heading in fitting and one.tag != "CELL"]
        if is_time or literal.tag == "YEAR":
            named = self._mentions.beside(literal, -1).heading
            need(literal.lead or not (named and named.is_identifier))  # "order 1004"
            dated = [one for one in said if one and one.kind == "DATES"]
            return only(dated or [one for one in self._schema.dates if one in fitting][:1])
        if isinstance(value, Number) and value.unit:
            alike = [one for one in fitting if isinstance(own := one.column.sample, Number) and own.unit]
            totals = [one for one in alike if one.is_about(["amount"])]
            return only([one for one in said if one in alike] or totals or alike)
        need(
            self._mentions.beside(literal, 1).tag not in ("TEXTS", "ROWS")
            or self._mentions.beside(literal, 1).lead
        )
        return only(said or [one for one in fitting if one.is_about(["amount", "age"]) and found.get("how")])

    def _range(self, found: Found) -> None:
        need(not found["no"])
        (low,), (high,) = found["low"], found["high"]
        heading = self._scale(found, low)
        need(compare(read_value(low.cells[0]), read_value(high.cells[0])) == -1)
        for relation, one in ((Relation.AT_LEAST, low), (Relation.AT_MOST, high)):
            self._in_one_year(heading, one)
            self._add(heading, relation, found, one, given=one.cells)

    def _from_to(self, found: Found) -> None:
        if "from" in found["low"][0].lead and found["high"][0].lead == ("to",):
            self._range(found)

    def _in_one_year(self, heading: Heading, literal: Mention) -> None:
        """Such as "before March" has no meaning over several years."""
        if isinstance(value := read_value(literal.cells[0]), Period) and value.first.year == NO_YEAR:
            years = {own.first.year for one in heading.column.ranking.values if (own := as_period(one))}
            need(len(years) == 1 and NO_YEAR not in years)

    def _same(self, found: Found) -> None:
        heading, (other,) = heading_of(found["column"][0]), found["other"]
        need("as" in other.lead and other.heading is self._schema.key)
        named = Filter(heading_of(other).at, given=other.cells)
        self._add(heading, Relation.IS, found, other, query=Query(Operation.LIST, heading.at, (named,)))
        if any(one.tag in ("WHO", "WHICH", "MANY") for one in self._mentions.all):
            self._found.append(Condition(Filter(named.column, Relation.IS_NOT, other.cells), other, True))

    def _of_agent(self, found: Found) -> None:
        """In "the salary of Ada's manager", the manager has a row too."""
        heading, key, (other,) = heading_of(found["column"][0]), self._schema.key, found["other"]
        if key and other.heading is key and self._schema.is_recursive(heading) and other.lead == ("of",):
            inner = Query(Operation.LIST, heading.at, (Filter(key.at, given=other.cells),))
            self._add(key, Relation.IS, {"all": found["all"][1:]}, found["column"][0], query=inner)

    def _compared(self, found: Found) -> None:
        relation, (other, *_) = RELATIONS[found["how"][0].tag], found["other"] or found["column"]
        if other.tag in ("NUMBER", "YEAR", "DATE"):
            heading = self._scale(found, other)
            self._in_one_year(heading, other)
            need(heading.kind != "DATES" or found["how"][0].tag not in ("ABOVE", "BELOW"))  # or the row above
            need(not heading.is_about(["rank"]))  # "above 3rd" is a lower number, but "above 3" may not be
            self._add(heading, self._signed(relation, found), found, other, given=other.cells)
            return
        said = [
            one.heading
            for one in (*found["inner"], *found["before"], *found["after"])
            if one.tag in ("AMOUNTS", "DATES")
        ]
        if found["column"]:
            theirs = heading_of(other)
            limited = [topic for limit, topic in _LIMITED.items() if theirs.is_about([limit])]
            heading = only(said or self._schema.about(limited, kind="AMOUNTS"))
            need(heading is not theirs and heading.kind == theirs.kind)
            self._add(heading, self._signed(relation, found), found, other, other=theirs.at)
        elif said:
            heading = only(said)
            need(
                (heading.kind == "DATES") >= (found["how"][0].tag in _OF_TIME)
                and not heading.is_about(["rank"])
            )
            if other.tag == "AVG":
                need(not any(one.tag == "CELL" for one in self._mentions.all))  # of all rows, or of those?
                inner = Query(Operation.MEDIAN if "median" in other.words else Operation.AVERAGE, heading.at)
            else:
                need(heading_of(other).is_mostly_unique or not heading.is_additive)
                need(not heading_of(other).is_about(KINDS.agents))
                inner = Query(Operation.LIST, heading.at, (Filter(heading_of(other).at, given=other.cells),))
            self._add(heading, self._signed(relation, found), found, other, query=inner)

    def _signed(self, relation: Relation, found: Found) -> Relation:
        return TURNED[relation] if any(one.sign < 0 for one in found.get("inner", ())) else relation

    def _equal(self, found: Found) -> None:
        literals = found["given"][::2]
        found["how"] += found["late"]
        heading = self._scale(found, literals[0])
        need(len(found["how"]) < 2 and not (found["how"] and literals[1:]))
        relation = RELATIONS[found["how"][0].tag] if found["how"] else Relation.IS
        need(not (found["how"] and heading.is_about(["rank"])))
        self._add(heading, relation, found, literals[0], given=tuple(one.cells[0] for one in literals))

    def _cells(self, found: Found) -> None:
        """Those of one column, joined by "or", "and" or commas."""
        first, *rest = found["given"]
        heading, group = heading_of(first), [first]
        for one in rest:
            if one.tag == "CELL" and one.heading is not heading:
                break
            group.append(one)
        group = group if group[-1].tag == "CELL" else group[:-1]
        cells = [one for one in group if one.tag == "CELL"]
        need(len(cells) == 1 or group[-2].tag != "CELL")
        need(len(cells) == 1 or not heading.is_of_lists or group[-2].tag == "OR")
        need(not heading.is_about([_OTHER_END.get("".join(first.lead[-1:]), "")]))
        before, after = self._mentions.beside(first, -1), self._mentions.beside(group[-1], 1)
        naming = self._naming(heading, before, first, after)
        start = naming[0] if naming and naming[0] is before else first
        denials = [
            one
            for one in (self._mentions.beside(start, -1), before)
            if one.tag == "NOT" and any(one is own for own in self._mentions.left)
        ][:1]
        given = tuple(dict.fromkeys(cell for one in cells for cell in one.cells))
        self._add(
            heading, Relation.IS, {"all": [*group, *naming, *denials], "no": denials}, first, given=given
        )

    def _naming(self, heading: Heading, before: Mention, cell: Mention, after: Mention) -> list[Mention]:
        """The mention of the cell's column. The words beside a cell may tie it to one, or rule one out."""
        is_role = heading.is_about(KINDS.agents)
        for one, is_before in ((before, True), (after, False)):
            if one.tag != "TEXTS" or not one.heading:
                continue
            binds = self._binds(one, cell.lead if is_before else one.lead, is_before=is_before)
            if one.heading is heading and binds is not False:
                return [one]
            need(one.heading is not heading and not binds)
        if is_role:  # "Ben is Ada's manager", "Ben is the manager of Ada"
            said = [
                one for one in self._mentions.tagged("TEXTS") if one.heading is heading and not one.is_verb
            ]
            need(said and after.tag != "OWN" and "of" not in cell.lead)
            need(WORDS.copulas & {*after.lead, *cell.lead} or "as" in said[0].lead)
            return said[:1]
        return []

    def _binds(self, column: Mention, between: Sequence[str], *, is_before: bool) -> bool | None:
        """Whether a cell beside a column's mention is of that column; None if the words allow either."""
        heading = heading_of(column)
        if column.words in (("from",), ("to",)):
            return is_before or None
        if column.is_verb and (heading.is_agent or not heading.topics):
            next_lead = self._mentions.beside(column, 1).lead
            is_passive = column.words[-1] in ("by", "to", "against") or bool(
                {"by", "to"} & set(next_lead[:1])
            )
            if not is_before and not set(between) <= WORDS.copulas | WORDS.having:
                return None
            is_bound = is_before == (is_passive or not heading.is_agent)
            return is_bound if heading.is_about(KINDS.agents) or not is_bound else None
        if heading.is_about(KINDS.agents) and is_before and not column.is_verb:
            return False if {"of", "for"} & set(between) else True if not between else None
        return None

    def _truth(self, found: Found) -> None:
        (column,) = found["column"]
        heading = heading_of(column)
        need(not found["no"] or heading.column.codes.all())  # a blank may or may not mean "no"
        self._add(
            heading, Relation.IS, {"all": found["all"]}, column, given=("no" if found["no"] else "yes",)
        )

    def _lacking(self, found: Found) -> None:
        """Having "no bonus" is a blank or a zero. In a column that has both, it is not clear which."""
        (column,) = found["column"]
        heading = heading_of(column)
        need(
            found["all"][0].tag == "NO"
            or heading.kind == "DATES"
            or WORDS.having & set(column.lead)
            or "in" in column.words + column.lead
        )
        if heading.kind == "AMOUNTS" and EQUAL in heading.column.against(read_value("0")):
            need(heading.column.codes.all())
            self._add(heading, Relation.IS, found, column, given=("0",))
        else:
            need(not heading.column.codes.all() and not heading.is_about(["stock"]))
            self._add(heading, Relation.BLANK, found, column)
