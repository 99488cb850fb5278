"""From a cut to the queries that it may mean."""

from nsqa.reasoning.tables.grammar.claims import claim_meanings
from nsqa.reasoning.tables.grammar.questions import question_meanings
from nsqa.reasoning.tables.grammar.reader import CutReader, Meaning
from nsqa.reasoning.tables.mentions import Cut
from nsqa.reasoning.tables.schema import Schema


def meanings(cut: Cut, schema: Schema, *, is_claim: bool) -> list[Meaning]:
    """Raises `UnaccountedError` unless they account for every mention."""
    reader = CutReader(cut, schema)
    found = claim_meanings(reader) if is_claim else question_meanings(reader)
    reader.finish(found)
    return found
