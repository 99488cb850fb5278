"""The symbolic checks on a cross-encoder's verdicts."""

from functools import partial

from nsqa.language.clauses import Decomposer
from nsqa.reasoning.checks.coinages import check_coinages
from nsqa.reasoning.checks.conjuncts import check_conjuncts
from nsqa.reasoning.checks.denials import check_denials
from nsqa.reasoning.checks.disjuncts import check_disjuncts
from nsqa.reasoning.checks.values import check_values
from nsqa.reasoning.judgement import Check
from nsqa.reasoning.rereading import reread_rows


def text_checks(decomposer: Decomposer) -> list[Check]:
    """Those that need no knowledge base. Each works on the results of those before it."""
    return [
        reread_rows,
        check_conjuncts,
        partial(check_disjuncts, decomposer),
        check_denials,
        check_values,
        check_coinages,
    ]
