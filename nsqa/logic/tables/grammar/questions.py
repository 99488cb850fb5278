"""The queries that a question may mean."""

from nsqa.logic.tables.grammar.measures import (
    group_of,
    measures_of,
    share,
    sized_groups,
    summed_groups,
    worth,
)
from nsqa.logic.tables.grammar.pairs import choice, difference
from nsqa.logic.tables.grammar.patterns import need
from nsqa.logic.tables.grammar.ranking import ranked, ranking_words, shift_of, shifted
from nsqa.logic.tables.grammar.reader import COLUMNS, CutReader, Meaning
from nsqa.logic.tables.grammar.targets import target_of
from nsqa.logic.tables.lexicon import WORDS
from nsqa.logic.tables.query import Operation, Query, Relation


def question_meanings(reader: CutReader) -> list[Meaning]:
    mentions = reader.mentions
    asking = mentions.taken("ASKING")
    if not asking:
        need(mentions.first("^ (SUM | AVG | COUNT | HIGH | LOW)"))
    need(
        not asking
        or all(
            one.tag not in ("CELL", *COLUMNS) or one.lead
            for one in mentions.all[: mentions.place(asking[0])][:1]
        )
    )
    tag = asking[0].tag if asking else "WHICH"
    if tag == "WHICH" and mentions.first("^ TAKEN COUNT") and not mentions.first("COUNT ALL? AMOUNTS"):
        tag = "MANY"
    if found := difference(reader) or choice(reader, tag) or sized_groups(reader, tag):
        return found
    if found := share(reader) or worth(reader, tag):
        return found
    shift = shift_of(reader)
    ranking = ranking_words(reader)
    reader.read_conditions()
    if ranking:
        need(not shift)
        return ranked(reader, tag, ranking)
    if shift:
        return shifted(reader, tag, shift)
    if (
        tag == "WHICH"
        and {"are", "were"} & set(mentions.beside(mentions.all[0], 1).lead)
        and mentions.first("COUNT ALL? AMOUNTS")
    ):
        mentions.taken("COUNT")  # "What are the numbers of votes?"
    group = group_of(reader)
    if measures := measures_of(reader, tag):
        is_single = not (group or reader.has("AND", "EACH", "ALL"))
        return [
            Meaning(Query(*one, reader.filters, group=group.at if group else None), is_single)
            for one in measures
        ]
    target, is_many = target_of(reader, tag)
    reader.having(target)
    if found := summed_groups(reader, target):
        return found
    need(
        not any(
            one.column == target.at and one.relation is Relation.IS and not one.query
            for one in reader.filters
        )
    )
    is_many = is_many or reader.has("ALL", "EACH", "DISTINCT") or bool({"column", "listed"} & reader.fillers)
    verbs = reader.fillers.union(*(one.words for one in mentions.all if one.is_verb))
    is_many |= tag == "WHO" and not WORDS.taking_part.isdisjoint(verbs)
    is_many |= any(one.words == ("list",) for one in asking)
    is_next = tag == "WHICH" and reader.has(
        "BEFORE", "AFTER"
    )  # "Which film came after 1990?" may mean the next
    is_amount = target.kind == "AMOUNTS" and any(one.mention.tag == "CELL" for one in reader.conditions)
    is_single = not is_many and (reader.has("ONLY") or is_next or is_amount or not reader.filters)
    return [Meaning(Query(Operation.LIST, target.at, reader.filters), is_single)]
