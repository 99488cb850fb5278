"""Examples whose targets come from the untuned backbone, so that tuning does not wear away what it knew."""

import random
from collections.abc import Sequence
from itertools import islice, starmap

from nsqa.models.pair_inputs import SpannedPair
from nsqa.training.examples import Example, LabelledPair, mixture, short_texts
from nsqa.training.neighbours import varied_sentences
from nsqa.training.tuning import Tuner

_GOLD_SHARE = 0.4  # under half: datasets disagree on unrelated scenes, and the backbone's habit should win


def replayed_examples(pairs: Sequence[LabelledPair], tuner: Tuner) -> list[Example]:
    """Pairs of other datasets. The target mixes the gold label with the backbone's probabilities."""
    inputs = [SpannedPair.whole(pair.premise, pair.hypothesis) for pair in pairs]
    answers = tuner.read("Labelling replayed pairs", inputs, untuned=True).tolist()
    return [
        Example.unsplit(pair.premise, pair.hypothesis, mixture(pair.label, _GOLD_SHARE, answer))
        for pair, answer in zip(pairs, answers, strict=True)
    ]


def varied_examples(
    pairs: Sequence[LabelledPair], count: int, rng: random.Random, tuner: Tuner
) -> list[Example]:
    """At most `count` pairs that differ in one word. The target is the backbone's probabilities."""
    if not count:
        return []
    inputs = list(starmap(SpannedPair.whole, islice(varied_sentences(short_texts(pairs, rng), rng), count)))
    targets = map(tuple, tuner.read("Labelling varied pairs", inputs, untuned=True).tolist())
    return [
        Example.unsplit(pair.premise, pair.hypothesis, target)
        for pair, target in zip(inputs, targets, strict=True)
    ]
