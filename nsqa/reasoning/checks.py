"""The symbolic checks on a cross-encoder's verdicts."""

from nsqa.reasoning.coinages import check_coinages
from nsqa.reasoning.conjuncts import check_conjuncts
from nsqa.reasoning.denials import check_denials
from nsqa.reasoning.disjuncts import check_disjuncts
from nsqa.reasoning.judgement import Check
from nsqa.reasoning.values import check_values

CHECKS: tuple[Check, ...] = (check_conjuncts, check_disjuncts, check_denials, check_values, check_coinages)
"""Each works on the results of those before it."""
