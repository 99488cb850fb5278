"""The rules, in their order."""

from functools import partial

from nsqa.kb import KnowledgeBase
from nsqa.language.clauses import Decomposer
from nsqa.reasoning.strategies.cases import by_cases
from nsqa.reasoning.strategies.contraposition import by_contraposition
from nsqa.reasoning.strategies.judge import Judge
from nsqa.reasoning.strategies.taxonomy.rule import by_kinds
from nsqa.reasoning.strategies.unknown_words import without_guesses
from nsqa.reasoning.strategies.values import by_value


def with_rules(
    judge: Judge, decomposer: Decomposer, knowledge: KnowledgeBase | None, *, of_passages: bool = False
) -> Judge:
    """Each rule puts its questions to the judge with all the rules before it."""
    judge = partial(by_cases, decomposer, judge)
    for rule in (by_contraposition, partial(by_value, may_deny=not of_passages), without_guesses):
        judge = partial(rule, judge)
    return partial(by_kinds, knowledge, decomposer.parser, judge) if knowledge else judge
