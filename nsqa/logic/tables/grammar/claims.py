"""The queries that a claim may mean. Each ends in a test, which gives "yes" or "no"."""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.logic.tables.grammar.conditions import COMPARING, OPPOSITES, RELATIONS, Condition, heading_of
from nsqa.logic.tables.grammar.measures import amount_of, measures_of, opens_with_total
from nsqa.logic.tables.grammar.pairs import comparison
from nsqa.logic.tables.grammar.patterns import need, refuse
from nsqa.logic.tables.grammar.ranking import ranked, ranking_words
from nsqa.logic.tables.grammar.reader import CutReader, Meaning, Measure
from nsqa.logic.tables.lexicon import WORDS
from nsqa.logic.tables.mentions import Mention
from nsqa.logic.tables.query import Filter, Operation, Query, Relation

_PAST = frozenset({"was", "were", "had", "did", "worked"})


def claim_meanings(reader: CutReader) -> list[Meaning]:
    """A "Monthly salary" does not deny a salary, which may be a year's."""
    said = {word for one in reader.mentions.all for word in one.words}
    named = {word for one in reader.mentions.tagged("AMOUNTS") for word in heading_of(one).words}
    is_vague = reader.has("NUMBER", "YEAR") and not WORDS.rates.isdisjoint(named - said)
    return [one._replace(may_deny=one.may_deny and not is_vague) for one in _claimed(reader)]


def _claimed(reader: CutReader) -> list[Meaning]:
    mentions = reader.mentions
    need(not mentions.tagged("ONLY", "EACH") and not mentions.first("CELL (AND | OR) CELL"))
    if compared := comparison(reader):
        return [Meaning(one) for one in compared]
    if found := _claimed_amount(reader):
        return found
    ranking = ranking_words(reader)
    is_all, is_none = bool(mentions.taken("^ ALL")), bool(mentions.taken("^ (NONE | NO)"))
    is_any = bool(mentions.taken("ANY")) or bool({"there", "any", "some"} & set(mentions.all[0].lead))
    reader.read_conditions()
    reader.having(None)
    need(reader.conditions and not (ranking and (is_all or is_none or is_any)))
    need(
        all(
            one.is_named
            or reader.schema.at[one.filter.column].topics
            or reader.schema.at[one.filter.column] is reader.schema.key
            for one in reader.conditions
        )
    )
    count = Query(Operation.COUNT, None, reader.filters)
    if is_any or is_none:
        return [Meaning(replace(count, test=Filter(0, Relation.IS if is_none else Relation.ABOVE, ("0",))))]
    if ranking:
        return _claimed_best(reader, ranking)
    return _claimed_cell(reader, is_all=is_all)


def _claimed_amount(reader: CutReader) -> list[Meaning]:
    """As in "Sales has 4 employees", "The total is $4,200" and "The highest price is $9"."""
    mentions = reader.mentions
    amount = f"no=(NOT?) how=(({COMPARING})?) given=(NUMBER | YEAR) late=((ORMORE | ORLESS)?)"
    counting = mentions.first(f"{amount} DISTINCT? what=(CELL* NOUN | CELL+)")
    if counting and (
        counting["what"][0].lead
        or not counting["what"][-1].words
        or counting["given"][0].tag == "YEAR"
        or counting["given"][0].is_ordinal
        or counting["what"][-1].is_verb
    ):
        counting = None
    is_worked_out = mentions.tagged("SUM", "AVG", "COUNT") and not mentions.first(
        "(THAN | ABOVE | BELOW) AVG"
    )
    is_worked_out = is_worked_out or opens_with_total(reader)
    is_extreme = mentions.first("^ (HIGH | LOW) AMOUNTS") and not mentions.first("CELL END")
    stated = [
        one
        for one in mentions.find(amount)
        if one["given"][0].tag == "NUMBER" or WORDS.copulas & set(one["all"][0].lead)
    ]
    found = counting or (stated[-1] if stated and (is_worked_out or is_extreme) else None)
    if not found:
        return []
    found = found if counting else next(one for one in stated if one["given"][0] is found["given"][0])
    need(not found["inner"] and not (found["how"] and found["late"]))
    cue = found["how"] + found["late"]
    relation = RELATIONS[cue[0].tag] if cue else Relation.IS
    test = Filter(0, OPPOSITES[relation] if found["no"] else relation, found["given"][0].cells)
    mentions.take(*found["no"], *found["how"], *found["given"], *found["late"])
    if counting:
        mentions.all[mentions.place(found["given"][0])] = Mention("MANY")
    ranking = ranking_words(reader)
    reader.read_conditions()
    if ranking:
        need(is_extreme and not counting)
        queries = [one.query for one in ranked(reader, "WHICH", ranking)]
    else:
        queries = [
            Query(*one, reader.filters) for one in measures_of(reader, "MANY" if counting else "WHICH")
        ]
    need(queries)
    is_plain = (
        not counting
        or all(one.operation is not Operation.SUM for one in queries)
        or reader.has("SUM", "AMOUNTS")
    )
    return [Meaning(replace(one, test=test), may_deny=is_plain) for one in queries]


def _claimed_best(reader: CutReader, ranking: Sequence[Mention]) -> list[Meaning]:
    cells = [
        one
        for one in reader.conditions
        if one.mention.tag == "CELL" and one.filter.relation is Relation.IS and not one.filter.query
    ]
    cells = [one for one in cells if WORDS.prepositions.isdisjoint(one.mention.lead)]
    named = [one for one in cells if WORDS.copulas & set(one.mention.lead)][-1:] or cells[:1]
    subject = named[0] if named else refuse()
    reader.conditions.remove(subject)
    found = ranked(reader, "WHICH", ranking, reader.schema.at[subject.filter.column])
    return [one._replace(query=replace(one.query, test=replace(subject.filter, column=0))) for one in found]


def _claimed_cell(reader: CutReader, *, is_all: bool) -> list[Meaning]:
    """The last condition is what is claimed of the rows that the others select."""
    schema = reader.schema

    def is_subject(one: Condition) -> bool:
        heading = schema.at[one.filter.column]
        is_naming = heading is schema.key or (heading.is_identifier and heading.is_unique)
        return is_naming and one.filter.relation is Relation.IS

    claimed = [one for one in reader.conditions if not is_subject(one)]
    undated = [one for one in claimed if schema.at[one.filter.column] not in schema.dates or one.is_named]
    predicate = (undated or claimed or refuse())[-1]
    heading = schema.at[predicate.filter.column]
    others = [one for one in reader.conditions if one is not predicate]
    need(is_all or any(one.mention.tag == "CELL" for one in others))
    need(predicate.filter.relation not in (Relation.BLANK, Relation.FILLED))
    filters = tuple(one for one in reader.filters if one is not predicate.filter)
    is_one_row = any(map(is_subject, others)) and schema.key is not None and schema.key.is_unique
    if is_all or predicate.filter.other is not None:
        need(is_all or is_one_row)
        passing = Query(Operation.COUNT, None, reader.filters)
        some = Query(Operation.COUNT, None, filters, test=Filter(0, Relation.ABOVE, ("0",)))
        return [Meaning(replace(some, test=Filter(0, query=passing)), given=some)]
    need(predicate.filter.relation is Relation.IS or not heading.is_of_lists)
    measure = amount_of(reader, heading) if heading.kind == "AMOUNTS" else Measure(Operation.LIST, heading.at)
    is_exclusive = heading.kind != "TEXTS" or (
        is_one_row and not heading.is_of_lists and (bool(schema.dates) or _PAST.isdisjoint(reader.fillers))
    )
    is_exclusive &= is_one_row or heading.kind == "AMOUNTS" and len(others) > 1  # noqa: RUF021
    found = [
        Query(*one, filters, test=replace(predicate.filter, column=0))
        for one in {measure, Measure(Operation.LIST, heading.at)}
    ]
    return [
        Meaning(one, may_deny=is_exclusive or predicate.filter.relation is Relation.IS_NOT)
        for one in sorted(found, key=lambda one: one.operation)
    ]
