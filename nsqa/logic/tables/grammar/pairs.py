"""Two things side by side: which has more, and by how much."""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.logic.tables.grammar.conditions import RELATIONS, TURNED, heading_of, only
from nsqa.logic.tables.grammar.measures import amount_of, counts_of
from nsqa.logic.tables.grammar.patterns import Found, need, refuse
from nsqa.logic.tables.grammar.ranking import ranked
from nsqa.logic.tables.grammar.reader import CutReader, Meaning
from nsqa.logic.tables.lexicon import KINDS
from nsqa.logic.tables.mentions import Mention
from nsqa.logic.tables.query import Filter, Operation, Pick, Query, Relation


def comparison(reader: CutReader) -> list[Query]:
    """Whether the first has more than the second."""
    found = reader.mentions.first(
        "first=(SCALE?) NOUN? ours=(CELL) OWN? verb=(SCALE?) how=(MORE | LESS) AVG? SUM? COUNT? "
        "what=((SCALE | NOUN)?) THAN SCALE? NOUN? theirs=(CELL) OWN?"
    )
    if not found:
        return []
    reader.mentions.take(*(one for one in found["all"] if one.tag in ("OWN", "MORE", "LESS", "THAN")))
    what, relation = _compared(found)
    need(not (what[0].heading and what[0].heading.is_about(["rank"])))
    need(what[0].tag != "DATES" or what[0].sign)
    sides = _sides(reader, found["ours"][0], found["theirs"][0], what)
    return [replace(ours, test=Filter(0, relation, query=theirs)) for ours, theirs in sides]


def difference(reader: CutReader) -> list[Meaning]:
    mentions = reader.mentions
    if found := mentions.first(
        "^ TAKEN how=(MORE | LESS) what=((SCALE | NOUN)?) ours=(CELL) verb=(AMOUNTS?) THAN theirs=(CELL)"
    ):
        mentions.take(*found["how"], *mentions.tagged("THAN"))
        need(reader.has("MANY", "MUCH"))
        what, relation = _compared(found)
        need(what[0].tag != "DATES")
        return [
            Meaning(replace(ours, minus=theirs), given=replace(ours, test=Filter(0, relation, query=theirs)))
            for ours, theirs in _sides(reader, found["ours"][0], found["theirs"][0], what)
        ]
    if not mentions.taken("DIFF"):
        return []
    if found := mentions.first("BETWEEN (HIGH AMOUNTS? AND LOW | LOW AMOUNTS? AND HIGH) AMOUNTS"):
        column = only([one.heading for one in mentions.taken("BETWEEN (HIGH | LOW | AND | AMOUNTS)+")]).at
        reader.read_conditions()
        high, low = (
            Query(Operation.LIST, column, reader.filters, Pick(column, one)) for one in (True, False)
        )
        return [Meaning(replace(high, minus=low))]
    pair = mentions.tagged("CELL") if len(mentions.tagged("CELL")) > 1 else mentions.tagged("YEAR", "DATE")
    need(len(pair) == 2 and mentions.taken("AND") and mentions.tagged("AMOUNTS", "COUNT"))
    for tag in ("BETWEEN", "COUNT" * (len(mentions.tagged("COUNT")) > 1)):
        mentions.taken(tag) if tag else None
    return [Meaning(replace(ours, minus=theirs)) for ours, theirs in _sides(reader, pair[0], pair[1], ())]


def choice(reader: CutReader, tag: str) -> list[Meaning]:
    """To ask "Who earns more, Ada or Ben?" is to ask which of the two earns the most."""
    mentions = reader.mentions
    pair = mentions.first("ours=(CELL | YEAR) OR theirs=(CELL | YEAR) END")
    degree = mentions.first(
        "(MORE | LESS | FIRST | LAST | EARLIEST | LATEST) (SUM | AVG)? COUNT? (SCALE | NOUN)?"
    )
    if not (pair and degree) or mentions.tagged("THAN") or tag not in ("WHO", "WHICH"):
        return []
    column = only([one.heading or only(reader.schema.dates[:1]) for one in pair["ours"] + pair["theirs"]])
    first, *rest = degree["all"]
    mentions.take(*degree["all"])
    mentions.all[mentions.place(first)] = best = replace(
        first, tag={"MORE": "MOST", "LESS": "FEWEST"}.get(first.tag, first.tag)
    )
    if rest and rest[-1].heading and rest[-1].heading.is_about(["rank"]):
        mentions.all[mentions.place(best)] = best = replace(
            best,
            tag="HIGH" if first.words == ("higher",) else "LOW" if first.words == ("lower",) else refuse(),
        )
    reader.read_conditions()
    return [one._replace(is_single=True) for one in ranked(reader, tag, [best, *rest], column)]


def _compared(found: Found) -> tuple[list[Mention], Relation]:
    what = found["what"] or found["verb"] or found.get("first") or refuse()
    relation = RELATIONS[found["how"][0].tag]
    return what, TURNED[relation] if what[0].sign < 0 else relation


def _sides(
    reader: CutReader, ours: Mention, theirs: Mention, what: Sequence[Mention]
) -> list[tuple[Query, Query]]:
    """The same measure of each, under the other conditions."""
    reader.mentions.take(ours, theirs)
    is_mean, is_sum = bool(reader.mentions.taken("AVG")), bool(reader.mentions.taken("SUM"))
    reader.mentions.taken("COUNT")
    said = what or reader.mentions.tagged("AMOUNTS", "DATES") or reader.mentions.tagged("TEXTS", "ROWS")
    need(said)
    reader.mentions.take(said[0])
    reader.read_conditions()
    if ours.tag == "CELL":
        column = only([ours.heading, theirs.heading])
        need(theirs.tag == "CELL" and not column.is_about(KINDS.agents))
    else:
        column = only(reader.schema.dates[:1])
    if said[0].tag in ("TEXTS", "ROWS"):
        need(not (column.is_mostly_unique or is_mean))
        measures = counts_of(reader, said[0])
    else:
        measures = [amount_of(reader, heading_of(said[0]), is_sum=is_sum, is_mean=is_mean)]
    sides = (
        (Query(*one, (*reader.filters, Filter(column.at, given=own.cells))) for own in (ours, theirs))
        for one in measures
    )
    return [(next(pair), next(pair)) for pair in sides]
