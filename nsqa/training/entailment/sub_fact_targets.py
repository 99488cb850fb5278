"""Targets for the sub-fact head: the network, as it stands, reads each sub-fact in a pass of its own."""

from collections.abc import Sequence

from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import Floats
from nsqa.records import Label
from nsqa.training.entailment.examples import Distribution, Example, LabelledPair, decomposed, one_hot
from nsqa.training.entailment.tuning import Tuner


def sub_fact_examples(pairs: Sequence[LabelledPair], teacher: Tuner, decomposer: Decomposer) -> list[Example]:
    parsed = dict(zip(pairs, decomposed(pairs, decomposer), strict=True))
    # The gold label already settles a lone sub-fact, and every sub-fact of an entailed hypothesis.
    unsettled = {
        pair: [SpannedPair.whole(pair.premise, part.text) for part in one.sub_facts]
        for pair, one in parsed.items()
        if pair.label != Label.ENTAILMENT and len(one.sub_facts) > 1
    }
    questions = [question for pair in unsettled for question in unsettled[pair]]
    answers = dict(zip(questions, teacher.read("Labelling sub-facts", questions), strict=True))
    examples = []
    for pair in pairs:
        targets = (one_hot(pair.label),) * len(parsed[pair].sub_facts)
        if pair in unsettled:
            targets = agree_with_gold([answers[question] for question in unsettled[pair]], pair.label)
        examples.append(Example(SpannedPair.of(parsed[pair]), one_hot(pair.label), targets))
    return examples


def agree_with_gold(guesses: Sequence[Floats], gold: Label) -> tuple[Distribution, ...]:
    """The teacher's guesses, but the sub-fact most likely to be the cause takes the pair's label."""
    column = list(Label).index(gold)
    cause = max(range(len(guesses)), key=lambda index: guesses[index][column])
    return tuple(
        one_hot(gold) if index == cause else tuple(guess.tolist()) for index, guess in enumerate(guesses)
    )
