"""The symbolic checks on a cross-encoder's verdicts."""

from functools import partial

from nsqa.clauses import Decomposer
from nsqa.reasoning.coinages import check_coinages
from nsqa.reasoning.conjuncts import check_conjuncts
from nsqa.reasoning.denials import check_denials
from nsqa.reasoning.disjuncts import check_disjuncts
from nsqa.reasoning.judgement import Check
from nsqa.reasoning.values import check_values


def text_checks(decomposer: Decomposer) -> list[Check]:
    """Those that need no knowledge base. Each works on the results of those before it."""
    return [
        check_conjuncts,
        partial(check_disjuncts, decomposer),
        check_denials,
        check_values,
        check_coinages,
    ]
