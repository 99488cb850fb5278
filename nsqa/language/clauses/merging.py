"""Bring sub-facts down to a cap without losing any of their words."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from nsqa.records import ClauseType, SubFact
from nsqa.records.text import union


def merge_to_cap(sub_facts: Sequence[SubFact], cap: int) -> list[SubFact]:
    """Join neighbours until `cap` are left: first those that share most, and of those the shortest."""
    merged = list(sub_facts)
    costs = [_cost(*pair) for pair in pairwise(merged)]
    while len(merged) > cap:
        at = costs.index(min(costs))
        merged[at : at + 2] = [_joined(merged[at], merged[at + 1])]
        del costs[at]
        for near in range(max(at - 1, 0), min(at + 1, len(costs))):
            costs[near] = _cost(merged[near], merged[near + 1])
    return merged


def _cost(left: SubFact, right: SubFact) -> tuple[bool, int, int]:
    differing = (
        (left.subject != right.subject) + (left.predicate != right.predicate) + (left.object != right.object)
    )
    return left.negated != right.negated, differing, len(left.text) + len(right.text)


def _joined(left: SubFact, right: SubFact) -> SubFact:
    text = f"{left.text.rstrip('.')}, and {right.text}"
    both = replace(
        left,
        text=text,
        confidence=min(left.confidence, right.confidence),
        spans=union((*left.spans, *right.spans)),
    )
    stem = f"{left.subject} {left.predicate} "
    parallel = left.predicate and left.negated == right.negated
    if parallel and left.object == right.object and left.predicate == right.predicate:
        return replace(both, subject=f"{left.subject} and {right.subject}")
    # Under a negation, "A and B" would deny only the pair.
    if (
        parallel
        and not left.negated
        and left.text == stem + left.object
        and right.text == stem + right.object
    ):
        objects = f"{left.object} and {right.object}"
        return replace(both, text=stem + objects, object=objects)
    negated = left.negated or right.negated
    return replace(both, subject=text, predicate="", object="", negated=negated, clause_type=ClauseType.WHOLE)
