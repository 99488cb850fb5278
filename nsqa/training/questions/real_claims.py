"""Claims made from the base's own facts, which keep the scorer a sound judge of real text."""

import random
from collections.abc import Sequence

from nsqa.contrast import EditKind, contrast_pairs
from nsqa.language.morphology import capitalised
from nsqa.models.aggregator import likeliest
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.reasoning.strategies.search.steps import Chain, as_premise
from nsqa.records import Label
from nsqa.training.entailment.examples import MAX_WORDS, LabelledPair
from nsqa.training.entailment.tuning import Tuner

_CONFIDENT = 0.9


def real_claims(read: Sequence[Chain], count: int, tuner: Tuner, rng: random.Random) -> list[LabelledPair]:
    """About `count`: half are edited facts, and half are facts judged by their neighbours."""
    if not count or not any(read):
        return []
    return [*_edited(read, count // 2, rng), *_judged(read, count // 2, tuner, rng)]


def _edited(read: Sequence[Chain], count: int, rng: random.Random) -> list[LabelledPair]:
    texts = dict.fromkeys(as_premise([step]) for steps in read for step in steps)
    short = [capitalised(text) for text in texts if len(text.split()) <= MAX_WORDS]
    seeds = [(text, text) for text in rng.sample(short, len(short))]
    pairs = contrast_pairs(seeds, dict.fromkeys(EditKind, count // len(EditKind)), rng)
    return [LabelledPair(pair.premise, pair.hypothesis, pair.labels[0]) for pair in pairs]


def _judged(read: Sequence[Chain], count: int, tuner: Tuner, rng: random.Random) -> list[LabelledPair]:
    """Mostly true claims that the facts do not state. The labels are the untuned backbone's.

    Its contradictions are left out: it gives that label to two facts that merely differ.
    """
    usable = [steps for steps in read if len(steps) > 1]
    pairs = [
        (as_premise(steps[1 : rng.randint(2, 3)]), as_premise(steps[:1]))
        for steps in rng.sample(usable, min(count, len(usable)))
    ]
    rows = tuner.read("Labelling claims", [SpannedPair.whole(*pair) for pair in pairs], untuned=True)
    return [
        LabelledPair(*pair, likeliest(row))
        for pair, row in zip(pairs, rows, strict=True)
        if row.max() >= _CONFIDENT and likeliest(row) != Label.CONTRADICTION
    ]
