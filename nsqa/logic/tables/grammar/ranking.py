"""The highest and the lowest, the first and the last, and the row before or after."""

import re
from collections.abc import Sequence
from dataclasses import replace

from nsqa.language.morphology import verb_lemma
from nsqa.logic.tables.grammar.conditions import heading_of, only
from nsqa.logic.tables.grammar.measures import amount_of, counts_of
from nsqa.logic.tables.grammar.patterns import need, refuse
from nsqa.logic.tables.grammar.reader import COLUMNS, CutReader, Meaning
from nsqa.logic.tables.grammar.targets import target_of
from nsqa.logic.tables.lexicon import KINDS, WORDS
from nsqa.logic.tables.mentions import Mention
from nsqa.logic.tables.query import Operation, Pick, Query
from nsqa.logic.tables.schema import Heading
from nsqa.logic.tables.values import NO_YEAR, Number, Period, read_value

_MOST_PLACES = 100


def ranking_words(reader: CutReader) -> list[Mention]:
    """With what it ranks by, so that no condition takes that. An ordinal or a number may come first."""
    found = reader.mentions.first(
        "(TOP NUMBER | NUMBER)? "
        "(HIGH | LOW | MOST | FEWEST | COMMON | FIRST | LAST | EARLIEST | LATEST | TOP) "
        "NUMBER? (SUM | AVG)? COUNT? (SCALE | DISTINCT? NOUN)?"
    )
    if not found:
        return []
    words = found["all"]
    if words[0].tag == "NUMBER" and words[1].lead:
        words = words[1:]
    if late := [at for at, one in enumerate(words) if at and one.tag == "NUMBER" and one.lead]:
        words = words[: late[0]]
    is_by_count = any(one.tag in ("MOST", "FEWEST", "COUNT") for one in words)
    last = words[-1]
    if (
        (last.tag in ("TEXTS", "ROWS") and not is_by_count)
        or (last.heading and set(last.lead) - {"amount", "amounts", "of", "in", "value", "level"})
        or (last.tag == "AMOUNTS" and words[-2].tag in ("FIRST", "LAST", "EARLIEST", "LATEST"))
    ):
        words = words[:-1]
    reader.mentions.take(*words)
    return words


def ranked(
    reader: CutReader, tag: str, words: Sequence[Mention], subject: Heading | None = None
) -> list[Meaning]:
    mentions, schema = reader.mentions, reader.schema
    tags = {one.tag for one in words}
    start, end = _places(words)
    is_highest = tags.isdisjoint(("LOW", "FEWEST", "FIRST", "EARLIEST"))
    by = words[-1] if words[-1].tag in (*COLUMNS, "ROWS") else None
    if "COMMON" in tags or (by and by.tag in ("TEXTS", "ROWS")):
        group = subject or target_of(reader, tag)[0]
        need(not (group.is_of_lists or group.is_unique or "AVG" in tags) and group is not (by and by.heading))
        need(is_highest or not reader.filters)  # a group that the conditions leave empty has fewer still
        pick = Pick(None, is_highest, start, end)
        return [
            Meaning(Query(*one, reader.filters, pick, group.at))
            for one in counts_of(reader, by or Mention("ROWS", ("rows",)))
        ]
    is_recent = "LAST" in tags and ("the" not in words[0].lead or "in" in words[0].lead)
    need(
        not (is_recent and by and by.words[-1] in ("year", "month", "week", "quarter", "season"))
    )  # since when?
    is_timed = bool(tags & {"FIRST", "LAST", "EARLIEST", "LATEST"})
    kinds = ("DATES",) if is_timed else ("AMOUNTS", "DATES")
    verbs = [
        one for one in mentions.tagged(*kinds) if one.is_verb or not is_timed or one.lead[-1:] == ("by",)
    ]
    before = [
        one
        for one in verbs
        if mentions.beside(words[0], -1) is one
        and "the" in words[0].lead
        and one.tag == "AMOUNTS"
        and set(words[0].lead) <= {"the", *WORDS.copulas}
    ]
    by = by or next((one for one in verbs if one.is_verb or "TOP" in tags or one in before), None)
    if (
        not by
        and tags & {"HIGH", "LOW"}
        and schema.person
        and words[0].words[0] in ("largest", "biggest", "smallest")
    ):
        need(
            any(
                one.heading and one.heading.is_about(["department", "place", "team"]) for one in mentions.left
            )
        )
        return ranked(reader, tag, [*words, Mention("TEXTS", ("people",), schema.person)], subject)
    if by:
        mentions.take(by)
        scale: Heading | None = heading_of(by)
        need(by.tag == "AMOUNTS" or is_timed or by.sign)
        is_noun = by is words[-1] and by.is_verb and not by.sign and verb_lemma(by.words[0]) == by.words[0]
        need(not is_noun or is_timed)  # "the largest order" is not the most that was ordered
    else:
        scale = (
            _order(reader, tags)
            if is_timed
            else only(schema.about(["rank"], kind="AMOUNTS") * ("TOP" in tags))
        )
    if scale and scale.is_about(["rank"]) and not is_timed:
        need(not tags & {"MOST", "FEWEST", "SUM", "AVG"})
        is_highest = not is_highest
        need(is_highest or scale.column.codes[0])  # a medal may stand in place of the first ranks
    need(not (by and by.sign < 0 and "FEWEST" in tags and by.tag == "DATES"))
    pick = Pick(scale.at if scale else None, is_highest != bool(by and by.sign < 0), start, end)
    is_mean, is_sum = (
        bool("AVG" in tags or mentions.taken("AVG")),
        bool("SUM" in tags or mentions.taken("SUM")),
    )
    is_sum |= bool(by and scale and by.words[0] == "total" and "total" not in scale.words)
    asked = [one for one in mentions.all[: mentions.place(words[0])] if one.tag in (*COLUMNS, "ROWS", "NAME")]
    is_own = (
        by
        and not by.is_verb
        and tag == "WHICH"
        and not asked
        and not subject
        and bool(WORDS.copulas & set(mentions.all[1].lead) or words[0] is mentions.all[0])
    )
    if scale and (
        is_own
        or (tag == "WHEN" and scale.kind == "DATES")
        or (tag in ("MUCH", "HOW") and not mentions.tagged("AMOUNTS"))
    ):
        target = scale
    elif tag == "MANY":
        target = only([one.heading for one in mentions.taken("^ TAKEN AMOUNTS")])
    else:
        target = subject or target_of(reader, tag)[0]
        need(target is not scale or any(one.heading is scale and not one.is_verb for one in asked[:1]))
    if "TOP" in tags and end == 1:  # how many are "the top films"? And the top pick has the lowest number.
        need(not any(one.is_plural for one in mentions.all if one.tag in ("TEXTS", "ROWS")))
    need("TOP" not in tags or not (scale and scale.is_about(["pick"])))
    by_row = Meaning(Query(Operation.LIST, target.at, reader.filters, pick))
    if not scale or scale.kind != "AMOUNTS" or target.kind == "AMOUNTS" or schema.names_each_row(target):
        need(not (is_mean or is_sum) or schema.names_each_row(target))
        return [by_row]
    measure = amount_of(reader, scale, is_sum=is_sum, is_mean=is_mean)
    by_group = Meaning(Query(*measure, reader.filters, replace(pick, column=None), target.at))
    if is_mean or is_sum or (scale.is_additive and tags & {"MOST", "FEWEST"} and not (by and by.sign)):
        need(not target.is_of_lists and measure.operation is not Operation.LIST)
        return [by_group]
    is_of_a_row = any(reader.names_rows(one) and not one.is_verb for one in mentions.left)
    is_open = measure.operation is Operation.SUM and not is_of_a_row
    if (
        tags & {"MOST", "FEWEST"}
        and not (by and by.sign)
        and not is_of_a_row
        and measure.operation is Operation.LIST
        and scale.at < schema.width
    ):
        return [by_row, by_group._replace(query=replace(by_group.query, operation=Operation.SUM))]
    return [by_row, by_group] if is_open else [by_row]


def _order(reader: CutReader, tags: set[str]) -> Heading | None:
    """The column by which a row is the first or the last; None for the order of the rows."""
    schema = reader.schema
    said = [one.heading for one in reader.mentions.tagged("DATES")]
    if tags & {"FIRST", "LAST"} and WORDS.in_order & reader.fillers:
        return None
    dates = said or schema.dates[:1] or schema.of_kind("DATES") * bool(tags & {"EARLIEST", "LATEST"})
    if dates:
        sample = only(dates).column.sample
        is_yearless = isinstance(sample, Period) and sample.first.year == NO_YEAR
        return None if is_yearless and tags & {"FIRST", "LAST"} else only(dates)
    need(tags & {"FIRST", "LAST"} and not schema.of_kind("DATES"))
    for one in schema.about(KINDS.dates):  # of seasons such as "1998-99"
        years = [re.search(r"\d{4}|$", one.column.cells[code]) for code in one.column.codes]
        found = [own[0] for own in years if own and own[0]]
        need(found and found == sorted(found) and one.is_about(KINDS.plain_dates))
    return next(iter(schema.about(["rank"], kind="AMOUNTS")), None)


def shift_of(reader: CutReader) -> int:
    mentions = reader.mentions
    found = mentions.first("how=(AFTER | BEFORE | NEXT | PREVIOUS | ABOVE | BELOW) TEXTS? CELL")
    if (
        not found
        or any(one.is_verb and one.tag != "TEXTS" for one in mentions.all)
        or mentions.beside(found["how"][0], -1).tag == "AMOUNTS"
    ):
        return 0
    is_next = found["how"][0].tag in ("AFTER", "NEXT", "BELOW")
    mentions.take(*found["how"])
    mentions.taken("NEXT" if is_next else "PREVIOUS")
    if found["how"][0].tag not in ("ABOVE", "BELOW") and not WORDS.in_order & reader.fillers:
        for one in reader.schema.of_kind("DATES"):  # the rows must stand in the order of time
            ranks = one.column.ranking.ranks[one.column.codes]
            need(
                (ranks[1:] >= ranks[:-1]).all()
                or (isinstance(own := one.column.sample, Period) and own.first.year == NO_YEAR)
            )
    return 1 if is_next else -1


def shifted(reader: CutReader, tag: str, shift: int) -> list[Meaning]:
    need(len(reader.conditions) == 1 and tag in ("WHO", "WHICH"))
    said = reader.mentions.tagged(*COLUMNS)
    target, is_many = target_of(reader, tag) if said else (reader.schema.at[reader.filters[0].column], False)
    need(
        not is_many
        and not any(one.is_plural for one in reader.mentions.taken("NAME") + reader.mentions.tagged("ROWS"))
    )
    return [Meaning(Query(Operation.LIST, target.at, reader.filters, shift=shift))]


def _places(words: Sequence[Mention]) -> tuple[int, int]:
    """So "the second highest" is one place, and "the top 3" are three."""
    numbers = [one for one in words if one.tag == "NUMBER"]
    if not numbers:
        return 1, 1
    value = read_value(numbers[0].cells[0])
    if (
        len(numbers) > 1
        or not isinstance(value, Number)
        or value.unit
        or value.size not in range(1, _MOST_PLACES)
    ):
        refuse()
    return int(value.size) if numbers[0].is_ordinal else 1, int(value.size)
