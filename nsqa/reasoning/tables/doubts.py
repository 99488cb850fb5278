"""Why a query's exact result may still not be the answer: its rows are not what the words take them for."""

from dataclasses import replace
from decimal import Decimal

import numpy as np

from nsqa.logic.tables.evaluation import Outcome, evaluate
from nsqa.logic.tables.grammar import Parse
from nsqa.logic.tables.grammar.conditions import heading_of
from nsqa.logic.tables.lexicon import PROGRESS
from nsqa.logic.tables.query import Operation, Query, Relation
from nsqa.logic.tables.schema import Heading, Schema
from nsqa.logic.tables.table import Table
from nsqa.logic.tables.values import Number, compare, read_value

_PRESENT = frozenset({"is", "are", "currently", "still", "works", "work"})
_PAST = frozenset({"was", "were", "been"})


def sure_outcome(parse: Parse) -> Outcome | None:
    schema, meaning = parse.schema, parse.meaning
    table, query = schema.table, meaning.query
    outcome = evaluate(query, table)
    if not outcome or (meaning.is_single and len(outcome.items) > 1) or _splits_things(parse):
        return None
    if outcome.blanks and any(one.relation is Relation.IS_NOT for one in query.filters):
        return None  # a blank may or may not be "not that"
    if _is_of_other_time(parse, outcome):
        return None
    if meaning.given and not ((given := evaluate(meaning.given, table)) and given.items == ("yes",)):
        return None
    if query.test:
        is_sure = not outcome.blanks and (meaning.may_deny or outcome.items == ("yes",))
        if not is_sure or _is_rounding(query, table):
            return None
    doubts = _rests_on_past, _rests_on_rejected, _mixes_rows, _mixes_times, _differs_from_total
    return None if any(doubt(query, outcome, schema) for doubt in doubts) else outcome


def is_doubted(parse: Parse) -> bool:
    """Whether its rows are in such doubt that no reading of one of them may stand in for it."""
    query, schema = parse.meaning.query, parse.schema
    outcome = evaluate(replace(query, test=None), schema.table)
    doubts = _rests_on_past, _mixes_rows, _mixes_times
    return bool(
        outcome
        and (_is_of_other_time(parse, outcome) or any(doubt(query, outcome, schema) for doubt in doubts))
    )


def _is_of_other_time(parse: Parse, outcome: Outcome) -> bool:
    return _outlasts_occasion(parse, outcome) or _passed_status(parse, outcome)


def _outlasts_occasion(parse: Parse, outcome: Outcome) -> bool:
    """One who was sick on a day need not be sick now, and may have been on days that have no row."""
    schema, query = parse.schema, parse.meaning.query
    when, person = schema.occasions, schema.person
    if not (when and person and person.at in query.columns):
        return False
    if any(schema.at[one].kind == "DATES" for one in query.columns if one in schema.at):
        return False
    rows = np.flatnonzero(np.isin(person.column.codes, person.column.codes[outcome.rows]))
    is_over = bool(when.column.codes[outcome.rows].any())
    is_denied = bool(query.test and query.test.relation is Relation.IS_NOT)
    for one in (one for one in parse.cut.mentions if one.tag == "CELL" and one.heading is not person):
        heading = heading_of(one)
        pairs = set(zip(person.column.codes[rows].tolist(), heading.column.codes[rows].tolist(), strict=True))
        is_varied = len(pairs) > len({who for who, _ in pairs})
        is_passing = not heading.topics or heading.is_about(["category", "status"])
        is_now = not _PRESENT.isdisjoint(one.lead or parse.cut.mentions[0].lead)
        if is_over and (is_varied or is_passing) and (is_now or is_denied):
            return True
    return False


def _passed_status(parse: Parse, outcome: Outcome) -> bool:
    """An order that is delivered was shipped too."""
    query, words = parse.meaning.query, {word for one in parse.cut.mentions for word in one.lead}
    heading = parse.schema.at.get(-1 if query.column is None else query.column)
    if not (query.test and heading and heading.is_about(["status"])) or words.isdisjoint(_PAST):
        return False
    said = [PROGRESS.index(one.lower()) for one in query.test.given if one.lower() in PROGRESS]
    later = PROGRESS[min(said) + 1 :] if said else []
    return any(heading.column.cells[one].lower() in later for one in heading.column.codes[outcome.rows])


def _filtered(query: Query, schema: Schema) -> list[Heading]:
    return [schema.at[one.column] for one in query.filters]


def _used(query: Query, schema: Schema) -> list[Heading]:
    own = [schema.at[one] for one in (query.column, query.group) if one is not None]
    return own + _filtered(query, schema)


def _splits_things(parse: Parse) -> bool:
    """Where an order has several rows, its amount is that of all of them."""
    query, number = parse.meaning.query, parse.schema.shared_number
    is_by_row = query.operation in (Operation.AVERAGE, Operation.MEDIAN) or any(
        one.is_additive for one in _filtered(query, parse.schema)
    )
    return bool(number and is_by_row) and any(one.heading is number for one in parse.cut.mentions)


def _is_rounding(query: Query, table: Table) -> bool:
    """Whether a claim gives an average with fewer digits. That is neither true nor false."""
    mean = evaluate(replace(query, test=None), table) if query.operation is Operation.AVERAGE else None
    if not (mean and query.test and query.test.given) or mean.items == query.test.given:
        return False
    exact, said = mean.values[0], read_value(query.test.given[0])
    return (
        isinstance(exact, Number)
        and isinstance(said, Number)
        and exact.size != said.size == exact.size.quantize(said.size)
    )


def _rests_on_past(query: Query, outcome: Outcome, schema: Schema) -> bool:
    """A former employee may not count as one, but was still hired."""
    columns, filtered = schema.table.columns, _filtered(query, schema)
    is_said = any(one.is_about(["status", "left", "active"]) for one in _used(query, schema))
    is_of_hiring = filtered and all(one.is_about(["hired"]) for one in filtered)
    if is_said or is_of_hiring or (schema.key in filtered and not query.test):
        return False
    return any(np.isin(columns[at].codes[outcome.rows], cells).any() for at, cells in schema.ended)


def _rests_on_rejected(query: Query, outcome: Outcome, schema: Schema) -> bool:
    """A rejected row is one of the rows, but its cells may not hold."""
    table, used = schema.table, _used(query, schema)
    if not table.grid.doubted or query.operation is not Operation.LIST or query.group is not None:
        return False
    sure = outcome.rows[~table.is_doubted[outcome.rows]]
    codes = table.columns[query.column or 0].codes
    is_named = any(one.kind == "TRUTHS" or one.is_identifier or one.is_about(["status"]) for one in used)
    return not is_named and not np.isin(codes[outcome.rows], codes[sure]).all()


def _mixes_rows(query: Query, outcome: Outcome, schema: Schema) -> bool:
    """Whether it takes a group for its first row, two namesakes for one person, or a sum for an item."""
    filtered = _filtered(query, schema)
    by = [*filtered, *([] if query.group is None else [schema.at[query.group]])]
    if outcome.blanks and any(one.is_outline for one in by):
        return True
    if schema.is_roster and (person := schema.person) and person in by:
        names = person.column.codes[np.union1d(outcome.rows, outcome.cited).astype(np.intp)]
        if len(np.unique(names)) < len(names):
            return True
    if query.operation is Operation.AVERAGE and schema.key in filtered and len(outcome.rows) == 1:
        return True  # "the average rent" is across that row
    is_lookup = any(one.kind == "TEXTS" for one in filtered) and len(outcome.rows) == 1 and not query.pick
    return schema.table.has_results and not (is_lookup and len(outcome.cited) <= 2)


def _mixes_times(query: Query, outcome: Outcome, schema: Schema) -> bool:
    """A level, such as a balance, has no sum over time, and that of one day need not hold today."""
    if not (levels := [one for one in schema.levels if one.at in query.columns]):
        return False
    dates = schema.dates[0]
    if (
        query.operation is Operation.SUM
        and query.group != dates.at
        and levels[0].at in (query.column, query.times)
    ):
        return len(np.unique(dates.column.codes[outcome.rows])) > 1
    return dates.at not in query.columns and bool(query.test or set(levels) & set(_filtered(query, schema)))


def _differs_from_total(query: Query, outcome: Outcome, schema: Schema) -> bool:
    """The table's own total may take in tax, or rows that it does not show."""
    if query.operation is not Operation.SUM or query.filters or query.group is not None:
        return False
    column = query.column or 0
    stated = [one for row in schema.table.totals if isinstance(one := read_value(row[column]), Number)]
    if not (stated and (summed := evaluate(replace(query, test=None), schema.table))):
        return False
    of_subtotals = Number(sum((one.size for one in stated), Decimal()))
    return all(compare(read_value(summed.items[0]), one) != 0 for one in (*stated, of_subtotals))
