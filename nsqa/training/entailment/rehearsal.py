"""Examples labelled by the untuned backbone or a teacher, so that the model keeps what that knew."""

import random
from collections.abc import Callable, Sequence
from itertools import islice, starmap

from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import Floats
from nsqa.training.entailment.examples import Example, LabelledPair, mixture, short_texts
from nsqa.training.entailment.word_variants import varied_sentences

Labeller = Callable[[str, Sequence[SpannedPair]], Floats]
"""The probabilities of each pair. It takes a title for its progress bar."""

_GOLD_SHARE = 0.4  # under half: datasets disagree on unrelated scenes, and the backbone's habit should win


def replayed_examples(pairs: Sequence[LabelledPair], label: Labeller) -> list[Example]:
    """Pairs of other datasets. The target mixes the gold label with the labeller's probabilities."""
    inputs = [SpannedPair.whole(pair.premise, pair.hypothesis) for pair in pairs]
    answers = label("Labelling replayed pairs", inputs).tolist()
    return [
        Example.unsplit(pair.premise, pair.hypothesis, mixture(pair.label, _GOLD_SHARE, answer))
        for pair, answer in zip(pairs, answers, strict=True)
    ]


def varied_examples(
    pairs: Sequence[LabelledPair], count: int, rng: random.Random, label: Labeller
) -> list[Example]:
    """At most `count` pairs that differ in one word. The target is the labeller's probabilities."""
    if not count:
        return []
    inputs = list(starmap(SpannedPair.whole, islice(varied_sentences(short_texts(pairs, rng), rng), count)))
    targets = map(tuple, label("Labelling varied pairs", inputs).tolist())
    return [
        Example.unsplit(pair.premise, pair.hypothesis, target)
        for pair, target in zip(inputs, targets, strict=True)
    ]
