"""Pairs with the same words in swapped roles: "owls eat mice" does not entail "mice eat owls"."""

import random
from collections.abc import Sequence
from itertools import islice

from nsqa.clauses import Decomposer
from nsqa.records import ClauseType, Label, SubFact
from nsqa.training.examples import LabelledPair, short_texts

_MAX_ARGUMENT_WORDS = 5


def swapped_pairs(
    pairs: Sequence[LabelledPair], count: int, rng: random.Random, decomposer: Decomposer
) -> list[LabelledPair]:
    """At most `count` pairs, from the subject-verb-object clauses of the pairs' texts."""
    texts = short_texts(pairs, rng)
    made = (
        _pair(text, sub_fact, rng)
        for text, sub_facts in zip(texts, decomposer.decompose(texts), strict=True)
        for sub_fact in sub_facts
        if sub_fact.clause_type == ClauseType.SVO
        and all(0 < len(part.split()) <= _MAX_ARGUMENT_WORDS for part in (sub_fact.subject, sub_fact.object))
    )
    return list(islice(made, count))


def _pair(text: str, sub_fact: SubFact, rng: random.Random) -> LabelledPair:
    straight = f"{sub_fact.subject} {sub_fact.predicate} {sub_fact.object}.".capitalize()
    swapped = f"{sub_fact.object} {sub_fact.predicate} {sub_fact.subject}.".capitalize()
    # The odd-sounding sentence is seen on either side and under either label, so only the roles tell.
    return rng.choice(
        [
            LabelledPair(text, swapped, Label.NEUTRAL),
            LabelledPair(straight, swapped, Label.NEUTRAL),
            LabelledPair(swapped, straight, Label.NEUTRAL),
            LabelledPair(text, straight, Label.ENTAILMENT),
            LabelledPair(swapped, swapped, Label.ENTAILMENT),
        ]
    )
