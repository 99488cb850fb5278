"""Hypotheses of several parts, of which the premise supports only some. SciTail has few of them."""

import random
from collections.abc import Iterator, Sequence
from itertools import islice

from nsqa.clauses import Decomposer
from nsqa.kb.words import content_words
from nsqa.models.pair_inputs import SpannedPair
from nsqa.records import Label, SubFact
from nsqa.training.examples import MAX_WORDS, Example, LabelledPair, one_hot, short_texts
from nsqa.training.opposites import denials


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
    """At most `count` examples whose premise states, omits or denies the hypothesis's own sub-facts."""
    texts = short_texts(pairs, rng)
    made = (
        example
        for text, sub_facts in zip(texts, decomposer.decompose(texts), strict=True)
        if len(sub_facts) > 1
        for make in (_omitting, _denying)
        for example in make(text, sub_facts, rng)
    )
    return list(islice(made, count))


def _omitting(text: str, sub_facts: Sequence[SubFact], rng: random.Random) -> Iterator[Example]:
    stated = rng.sample(sub_facts, len(sub_facts) if rng.random() < 0.4 else rng.randrange(1, len(sub_facts)))
    premise = _premise([part.text for part in stated], rng)
    words = set(content_words(premise))
    # What was left out must not follow from the rest.
    if not any(part not in stated and words.issuperset(content_words(part.text)) for part in sub_facts):
        labels = [Label.ENTAILMENT if part in stated else Label.NEUTRAL for part in sub_facts]
        yield _example(premise, text, sub_facts, labels)


def _denying(text: str, sub_facts: Sequence[SubFact], rng: random.Random) -> Iterator[Example]:
    denied, *others = rng.sample(sub_facts, len(sub_facts))
    shared = {word for part in others for word in part.text.lower().split()}
    if choices := denials(denied, shared, rng):
        premise = _premise([rng.choice(choices), *(part.text for part in others)], rng)
        labels = [Label.CONTRADICTION if part == denied else Label.ENTAILMENT for part in sub_facts]
        yield _example(premise, text, sub_facts, labels)


def _premise(clauses: Sequence[str], rng: random.Random) -> str:
    """The clauses in any order, as sentences or as one."""
    clauses = [clause.rstrip(".") for clause in rng.sample(clauses, len(clauses))]
    joint = rng.choice([". ", ". ", ", and ", ", but "])
    later = str.upper if joint == ". " else str.lower
    return joint.join((later if n else str.upper)(c[:1]) + c[1:] for n, c in enumerate(clauses)) + "."


def _example(premise: str, text: str, sub_facts: Sequence[SubFact], labels: Sequence[Label]) -> Example:
    pair = SpannedPair(premise, text, tuple(part.spans for part in sub_facts))
    return Example(pair, one_hot(max(labels, key=list(Label).index)), tuple(map(one_hot, labels)))
