"""Hypotheses of several parts, of which the premise supports only some. SciTail has few of them."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from nsqa.clauses import Decomposer
from nsqa.kb.words import content_words
from nsqa.models.pair_inputs import SpannedPair
from nsqa.records import Label, SubFact
from nsqa.training.examples import MAX_WORDS, Example, LabelledPair, one_hot, short_texts


def joined_pairs(pairs: Sequence[LabelledPair], count: int, rng: random.Random) -> list[LabelledPair]:
    """`count` pairs whose hypothesis joins an entailed one with another, by "and"."""
    short = [pair for pair in pairs if len(pair.premise.split()) <= MAX_WORDS]
    entailed = [pair for pair in short if pair.label == Label.ENTAILMENT]
    made = []
    for _ in range(count if entailed else 0):
        first, second = rng.choice(entailed), rng.choice(rng.choice([entailed, short]))
        premises, label = [first.premise, second.premise], second.label
        if rng.random() < 0.3:
            premises, label = [first.premise], Label.NEUTRAL
        # Two texts about one thing could bear on each other's hypothesis.
        if set(content_words(first.premise + first.hypothesis)).isdisjoint(content_words(second.hypothesis)):
            left, right = rng.sample([first.hypothesis, second.hypothesis], 2)
            hypothesis = f"{left.rstrip('. ')}{rng.choice(['', ','])} and {right[0].lower()}{right[1:]}"
            made.append(LabelledPair(" ".join(rng.sample(premises, len(premises))), hypothesis, label))
    return made


def partial_examples(
    pairs: Sequence[LabelledPair], count: int, rng: random.Random, decomposer: Decomposer
) -> list[Example]:
    """At most `count` examples whose premise is made of the hypothesis's own sub-facts, all or some."""
    texts = short_texts(pairs, rng)
    made = (
        example
        for text, sub_facts in zip(texts, decomposer.decompose(texts), strict=True)
        if len(sub_facts) > 1
        for example in _partial(text, sub_facts, rng)
    )
    return list(islice(made, count))


def _partial(text: str, sub_facts: Sequence[SubFact], rng: random.Random) -> Iterator[Example]:
    stated = rng.sample(
        sub_facts, len(sub_facts) if rng.random() < 0.35 else rng.randrange(1, len(sub_facts))
    )
    premise = " ".join(f"{part.text[0].upper()}{part.text[1:].rstrip('.')}." for part in stated)
    words = set(content_words(premise))
    if any(part not in stated and words.issuperset(content_words(part.text)) for part in sub_facts):
        return  # what was left out may follow from the rest
    labels = [Label.ENTAILMENT if part in stated else Label.NEUTRAL for part in sub_facts]
    yield Example(
        SpannedPair(premise, text, tuple(part.spans for part in sub_facts)),
        one_hot(Label.NEUTRAL if Label.NEUTRAL in labels else Label.ENTAILMENT),
        tuple(map(one_hot, labels)),
    )
