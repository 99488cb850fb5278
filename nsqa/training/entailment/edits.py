"""Examples made by rule, whose label is known for each sub-fact."""

import random
from collections.abc import Iterator, Sequence
from itertools import chain, islice, zip_longest

from nsqa.contrast import ContrastPair, EditKind, contrast_pairs
from nsqa.language.clauses import Decomposer
from nsqa.language.words import content_words
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.records import Label, SubFact, overlap
from nsqa.training.config import Lesson
from nsqa.training.entailment.examples import (
    Distribution,
    Example,
    LabelledPair,
    mixture,
    one_hot,
    short_texts,
)

# Kinds with many forms get more room.
_WEIGHTS = dict.fromkeys(EditKind, 1.0) | {
    EditKind.CONJUNCT: 3.0,
    EditKind.WORD_SUBSTITUTION: 2.0,
    EditKind.NUMBER: 1.5,
    EditKind.ARGUMENT_REORDERING: 1.5,
    EditKind.FIXED_POINT_INVERSION: 1.5,
}
_SECOND_LABEL_SHARE = 0.15


def edit_seeds(datasets: Sequence[Sequence[LabelledPair]], rng: random.Random) -> list[tuple[str, str]]:
    """Entailed pairs, and each short text paired with itself, from the datasets in turn."""
    shuffled = []
    for pairs in datasets:
        seeds = [(pair.premise, pair.hypothesis) for pair in pairs if pair.label == Label.ENTAILMENT]
        seeds += [(text, text) for text in short_texts(pairs, rng)]
        shuffled.append(rng.sample(seeds, len(seeds)))
    return [seed for seed in chain(*zip_longest(*shuffled)) if seed]


def edited_pairs(
    datasets: Sequence[Sequence[LabelledPair]], count: int, rng: random.Random
) -> list[ContrastPair]:
    """About `count`, of all kinds."""
    counts = {kind: round(count * weight / sum(_WEIGHTS.values())) for kind, weight in _WEIGHTS.items()}
    return contrast_pairs(edit_seeds(datasets, rng), counts, rng) if count else []


def examples_by_rule(
    datasets: Sequence[Sequence[LabelledPair]],
    lesson: Lesson,
    count: int,
    rng: random.Random,
    decomposer: Decomposer,
) -> list[Example]:
    """The contrast pairs of all kinds, and the partial examples, that go with `count` labelled pairs."""
    pairs = edited_pairs(datasets, round(lesson.edited * count), rng)
    return [
        *map(edited_example, pairs, decomposer.decompose(pair.hypothesis for pair in pairs)),
        *partial_examples(list(chain(*datasets)), round(lesson.partial * count), rng, decomposer),
    ]


def edited_example(pair: ContrastPair, sub_facts: Sequence[SubFact]) -> Example:
    target = mixture(pair.labels[-1], _SECOND_LABEL_SHARE, one_hot(pair.labels[0]))
    spanned = SpannedPair(pair.premise, pair.hypothesis, tuple(part.spans for part in sub_facts))
    faulty = [overlap(pair.faults, part.spans) for part in sub_facts]
    if pair.faults and not any(faulty):  # the fault is in a word that no sub-fact holds
        return Example.unsplit(pair.premise, pair.hypothesis, target)
    return Example(spanned, target, tuple(target if row else one_hot(Label.ENTAILMENT) for row in faulty))


def partial_examples(
    pairs: Sequence[LabelledPair], count: int, rng: random.Random, decomposer: Decomposer
) -> list[Example]:
    """At most `count` examples whose premise states some or all of the hypothesis's own sub-facts."""
    if not count:
        return []
    texts = short_texts(pairs, rng)
    made = (
        example
        for text, sub_facts in zip(texts, decomposer.decompose(texts), strict=True)
        if len(sub_facts) > 1
        for example in _omitting(text, sub_facts, rng)
    )
    return list(islice(made, count))


def _omitting(text: str, sub_facts: Sequence[SubFact], rng: random.Random) -> Iterator[Example]:
    stated = rng.sample(sub_facts, len(sub_facts) if rng.random() < 0.4 else rng.randrange(1, len(sub_facts)))
    premise = _premise([part.text for part in stated], rng)
    words = set(content_words(premise))
    # What was left out must not follow from the rest.
    if not any(part not in stated and words.issuperset(content_words(part.text)) for part in sub_facts):
        yield Example(
            SpannedPair(premise, text, tuple(part.spans for part in sub_facts)),
            _entailed_if(len(stated) == len(sub_facts)),
            tuple(_entailed_if(part in stated) for part in sub_facts),
        )


def _entailed_if(stated: bool) -> Distribution:
    return one_hot(Label.ENTAILMENT if stated else Label.NEUTRAL)


def _premise(clauses: Sequence[str], rng: random.Random) -> str:
    """The clauses in any order, as sentences or as one."""
    clauses = [clause.rstrip(".") for clause in rng.sample(clauses, len(clauses))]
    joint = rng.choice([". ", ". ", ", and ", ", but "])
    later = str.upper if joint == ". " else str.lower
    return joint.join((later if n else str.upper)(c[:1]) + c[1:] for n, c in enumerate(clauses)) + "."
