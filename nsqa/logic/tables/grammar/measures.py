"""Counts, sums and averages, of all the rows or of each group."""

from dataclasses import replace
from itertools import pairwise

from nsqa.language.morphology import is_plural
from nsqa.logic.tables.grammar.conditions import COMPARING, RELATIONS, heading_of, only
from nsqa.logic.tables.grammar.patterns import need, refuse
from nsqa.logic.tables.grammar.reader import CutReader, Meaning, Measure
from nsqa.logic.tables.lexicon import WORDS, stems_of
from nsqa.logic.tables.mentions import Mention
from nsqa.logic.tables.query import Filter, Operation, Query, Relation
from nsqa.logic.tables.schema import Heading


def measures_of(reader: CutReader, tag: str) -> list[Measure]:
    """A count, a sum or an average. Or the amount that "how many" asks for, which may be a sum."""
    mentions = reader.mentions
    is_mean, is_sum = bool(mentions.taken("AVG")), bool(mentions.taken("SUM"))
    mentions.taken("SUM")  # "the total ... combined"
    is_sum |= not is_mean and opens_with_total(reader)
    counted = mentions.first(
        "COUNT (DISTINCT | TITLE | TAKEN)* what=(NOUN | SCALE)"
        if mentions.tagged("COUNT")
        else "what=(NOUN | SCALE)"
    )
    first = mentions.beside(mentions.all[0], 1)
    is_count = bool(mentions.taken("COUNT")) or tag == "MANY"
    is_count |= tag == "MUCH" and first.tag == "CELL" and not first.lead  # "How much flour ...?"
    if is_count and not counted and reader.schema.name and mentions.taken("NAME"):
        return counts_of(reader, Mention("TEXTS", ("names",), reader.schema.name))
    if not (is_mean or is_sum or is_count or tag == "MUCH"):
        return []
    need(tag in ("WHICH", "MANY", "MUCH") and not (is_mean and is_sum))
    asked = mentions.beside(first, 1) if first.tag == "OTHER" else first
    is_noun = asked.tag in ("TEXTS", "ROWS") and WORDS.copulas.isdisjoint(asked.lead)
    need(not (is_noun and tag == mentions.all[0].tag == "WHICH"))  # "Which teams had 6 total wins?"
    amounts = mentions.tagged("AMOUNTS")
    if is_count:
        need(mentions.all[0].tag != "MANY" or not (first.is_verb and is_plural(first.words[0])))
        what = _counted(reader, counted["what"][0] if counted else None)
        need(not (what and what.heading and what.is_verb and what.heading.is_about(["rank"])))
        need(not (what and what.lead == ("the",) and not what.is_plural))  # "the number of the player"
        if what is None or what.tag != "AMOUNTS" or _is_serial(what):
            need(not is_mean)
            return counts_of(reader, what)
        amounts = [what]
    if amounts:
        heading = heading_of(next((one for one in amounts if not one.is_verb), amounts[0]))
        mentions.take(*(one for one in amounts if one.heading is heading))
        if is_count and "in" in amounts[0].words and reader.has("TEXTS", "ROWS"):
            refuse()
    else:
        need(
            not mentions.tagged("ROWS")
            or not is_sum
            or "of" in mentions.tagged("ROWS")[0].lead
            or tag == "MUCH"
        )
        used = [
            reader.schema.at[one.column]
            for one in reader.filters
            if reader.schema.at[one.column].kind == "AMOUNTS"
        ]
        need(not mentions.tagged("TEXTS"))
        heading = only(
            reader.schema.money
            or used
            or reader.schema.of_kind("AMOUNTS") * (not reader.filters and not reader.has("ROWS"))
        )
    reader.having(heading)
    return [amount_of(reader, heading, is_sum=is_sum, is_mean=is_mean)]


def share(reader: CutReader) -> list[Meaning]:
    """In "What percentage of staff in Sales are remote?", the conditions before the verb give the whole."""
    mentions = reader.mentions
    if not mentions.taken("^ TAKEN SHARE"):
        return []
    mentions.all[1] = Mention("MANY")
    idle = WORDS.prepositions | {"the", "a", "an"}
    verbs = [
        at
        for at, (before, one) in enumerate(pairwise(mentions.all[2:]), 3)
        if one.is_verb or set(one.lead) - idle or (before.is_plural and one.tag == "AMOUNTS" and not one.lead)
    ]
    need(len(verbs) == 1 and not mentions.tagged("WHO", "WHICH", "AVG"))
    reader.read_conditions()
    measures = measures_of(reader, "MANY")
    need(all(one.operation is not Operation.LIST for one in measures))
    later = [one.filter for one in reader.conditions if mentions.place(one.mention) >= verbs[0]]
    whole = tuple(one for one in reader.filters if one not in later)
    need(len(whole) < len(reader.filters))
    return [Meaning(Query(*one, reader.filters, whole=Query(*one, whole))) for one in measures]


def worth(reader: CutReader, tag: str) -> list[Meaning]:
    """Where no column gives it, "the total value of the stock" is of each price times its quantity."""
    schema = reader.schema
    if not reader.mentions.taken("WORTH"):
        return []
    need(tag in ("WHICH", "MUCH") and not schema.about(["amount"]))
    price, count = (only(schema.about(one, kind="AMOUNTS")) for one in (["price"], ["quantity", "stock"]))
    need(reader.mentions.taken("SUM") or any(one.heading is count for one in reader.mentions.all))
    need(count.at < schema.width and not (schema.dates and count.is_about(["stock"])))
    reader.read_conditions()
    return [Meaning(Query(Operation.SUM, price.at, reader.filters, times=count.at))]


def opens_with_total(reader: CutReader) -> bool:
    """Of a column called "Total", "the total" is the sum."""
    found = reader.mentions.first("^ TAKEN? what=(AMOUNTS)")
    word = found["what"][0].words[0] if found and not reader.has("EACH") else ""
    return word == "total" or word in WORDS.sums


def amount_of(reader: CutReader, heading: Heading, *, is_sum: bool = False, is_mean: bool = False) -> Measure:
    is_joined = heading.at >= reader.schema.width  # its cells would count once for each row that shares them
    if is_mean or is_sum:
        is_each = heading.is_about(["price"]) and reader.schema.about(["quantity", "stock"], kind="AMOUNTS")
        need(not (is_joined or heading.is_about(["rank"]) or (is_sum and (is_each or heading.is_of_rates))))
        return Measure(reader.averaging() if is_mean else Operation.SUM, heading.at)
    is_snapshot = (
        heading.is_about(["headcount"]) or "in" in heading.words or heading.words[-1] in ("stock", "hand")
    )
    is_summed = heading.is_additive and not is_joined and not (is_snapshot and reader.schema.dates)
    return Measure(Operation.SUM if is_summed else Operation.LIST, heading.at)


def _counted(reader: CutReader, first: Mention | None) -> Mention | None:
    """What "how many" is of: its own noun, or for "how many laptops" the column of quantities."""
    mentions = reader.mentions
    opening = next(
        one for one in mentions.all if one.tag in ("MANY", "MUCH", "COUNT") or one is mentions.all[-1]
    )
    after = [*mentions.all[mentions.place(opening) + 1 :]] if opening.tag != "END" else mentions.all
    phrase = [
        one
        for at, one in enumerate(after)
        if not any(set(own.lead) - {"of", "the", "these"} for own in after[: at + 1])
    ]
    if first and any(first is one for one in phrase) and not (first.is_verb and first.tag != "AMOUNTS"):
        following = mentions.beside(first, 1)
        if (
            first.tag == "TEXTS"
            and not first.is_plural
            and following.tag in ("TEXTS", "ROWS")
            and not following.lead
        ):
            refuse()
        return first
    things = [one for one in phrase if one.tag == "CELL"]
    quantities = reader.schema.about(["quantity", "stock"], kind="AMOUNTS")
    if things and quantities and heading_of(things[-1]).is_about(["item", "person", "title"]):
        said = [one for one in mentions.tagged("AMOUNTS") if one.heading in quantities]
        return said[0] if said else Mention("AMOUNTS", heading=only(quantities))
    need(
        all(one.words or not heading_of(one).is_mostly_unique for one in things)
        and (not quantities or not things)
    )
    need(things or not any(one.heading for one in phrase if not one.is_verb))
    return None


def counts_of(reader: CutReader, what: Mention | None) -> list[Measure]:
    """Two rows with one name may be two people, or one."""
    rows = Measure(Operation.COUNT, None)
    reader.mentions.take(*[what] if what else [])
    reader.having(what.heading if what else None)
    if what is None or what.heading is None:
        need(
            not [
                one
                for one in reader.schema.of_kind("AMOUNTS")
                if one.words in (("count",), ("number",)) or one.is_about(["headcount"])
            ]
            or (what and what.words[0] in ("rows", "entries", "records"))
        )
        need(reader.filters or (what and what.words != ("times",)))
        key = reader.schema.key
        need(what or not any(key and one.column == key.at for one in reader.filters))
        return [rows]
    need(not (what.heading.is_of_lists or what.is_verb or is_plural(what.heading.words[-1])))
    if what.heading is reader.schema.person and reader.schema.numbers_people:
        return [rows]
    different = Measure(Operation.DISTINCT, what.heading.at)
    is_kind = (
        not what.heading.is_mostly_unique
        and what.tag == "TEXTS"
        and bool(what.heading.topics or reader.schema.key)
    )
    is_plain = reader.has("DISTINCT") or is_kind or what.heading.is_identifier
    return [different] if is_plain or not what.heading.column.codes.all() else [rows, different]


def group_of(reader: CutReader) -> Heading | None:
    for found in reader.mentions.find("each=(EACH?) column=(TEXTS)"):
        (column,) = found["column"]
        is_worked_out = reader.has("MANY", "SUM", "AVG", "COUNT", "MUCH")
        if (
            is_worked_out
            and (found["each"] or (column.lead[-1:] == ("by",) and not column.is_plural))
            and not heading_of(column).is_of_lists
        ):
            reader.mentions.take(*found["all"])
            return column.heading
    return None


def summed_groups(reader: CutReader, target: Heading) -> list[Meaning]:
    """Those who "spent more than $500" did so in all their rows together."""
    sums = [
        one
        for one in reader.conditions
        if reader.schema.at[one.filter.column].is_additive and one.filter.given
    ]
    is_of_rows = any(one.heading is not target and reader.names_rows(one) for one in reader.mentions.all)
    if len(sums) != 1 or target.is_unique or not target.is_of_parties or is_of_rows:
        return []
    (own,) = sums
    if not any(
        one.is_verb and one.heading and one.heading.at == own.filter.column for one in reader.mentions.all
    ):
        return []
    reader.conditions.remove(own)
    measure = amount_of(reader, reader.schema.at[own.filter.column], is_sum=True)
    return [Meaning(Query(*measure, reader.filters, group=target.at, keep=replace(own.filter, column=0)))]


def sized_groups(reader: CutReader, tag: str) -> list[Meaning]:
    """As in "Which departments have more than 3 employees?"."""
    found = reader.mentions.first(
        f"group=(TEXTS) how=(({COMPARING})?) given=(NUMBER) late=((ORMORE | ORLESS)?) what=(NOUN)"
    )
    if not found or tag != "WHICH" or found["what"][0].lead or found["inner"] or found["given"][0].is_ordinal:
        return []
    reader.mentions.take(*found["all"])
    reader.read_conditions()
    group, cues = heading_of(found["group"][0]), found["how"] + found["late"]
    relation = RELATIONS[cues[0].tag] if cues else Relation.IS
    need(not (group.is_unique or group.is_of_lists) and not (found["how"] and found["late"]))
    need(not reader.filters or relation not in (Relation.BELOW, Relation.AT_MOST))  # a group may have none
    keep = Filter(0, relation, found["given"][0].cells)
    return [
        Meaning(Query(*one, reader.filters, group=group.at, keep=keep))
        for one in counts_of(reader, found["what"][0])
    ]


def _is_serial(mention: Mention) -> bool:
    """Whether its column numbers the things, as "Round" does the rounds, and does not count them."""
    heading = heading_of(mention)
    return (
        mention.is_plural
        and heading.stems == stems_of(mention.words)
        and not is_plural(heading.words[-1])
        and not heading.topics
    )
