"""The sub-facts of one text."""

from nsqa.language.clauses import Decomposer
from nsqa.parsing import Parser
from nsqa.records import MAX_SUB_FACTS, SubFact


def decompose(
    text: str, *, parser: Parser | str = "spacy", max_sub_facts: int = MAX_SUB_FACTS, style: str = "english"
) -> list[SubFact]:
    """Up to `max_sub_facts` for each sentence, or all of them for 0. `style="surface"` keeps the words."""
    decomposer = Decomposer(parser, max_sub_facts=max_sub_facts, style=style, per_sentence=True)
    return list(next(decomposer.decompose([text])))
