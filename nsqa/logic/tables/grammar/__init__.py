"""From a sentence to the queries that it may mean."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from typing import NamedTuple

from nsqa.logic.tables.grammar.claims import claim_meanings
from nsqa.logic.tables.grammar.patterns import UnaccountedError
from nsqa.logic.tables.grammar.questions import question_meanings
from nsqa.logic.tables.grammar.reader import CutReader, Meaning
from nsqa.logic.tables.mentions import Cut, Sentence, cuts
from nsqa.logic.tables.schema import Schema

_SLACK = 0.75  # a cut that costs this much more than the cheapest has lost a name's words to other uses


class Parse(NamedTuple):
    cut: Cut
    schema: Schema
    meaning: Meaning


def parses(sentence: Sentence, schemas: Sequence[Schema], *, is_claim: bool) -> Iterator[Parse]:
    """On each table, those of the cheapest cuts whose every mention is accounted for."""
    for schema in schemas:
        found, least = cuts(sentence, schema), None
        for cut in found:
            if cut.cost > (found[0].cost + _SLACK if least is None else least):
                break
            with suppress(UnaccountedError):
                reader = CutReader(cut, schema)
                own = claim_meanings(reader) if is_claim else question_meanings(reader)
                reader.finish(own)
                least = cut.cost
                yield from (Parse(cut, schema, one) for one in own)
