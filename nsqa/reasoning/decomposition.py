"""The sub-facts of one text."""

from nsqa.language.clauses import Decomposer
from nsqa.parsing import Parser
from nsqa.records import MAX_SUB_FACTS, SubFact


def decompose(
    text: str, *, parser: Parser | str = "spacy", max_sub_facts: int = MAX_SUB_FACTS, style: str = "english"
) -> list[SubFact]:
    """A statement's sub-facts. `max_sub_facts=0` lifts the cap; `style="surface"` keeps its words."""
    return list(next(Decomposer(parser, max_sub_facts=max_sub_facts, style=style).decompose([text])))
