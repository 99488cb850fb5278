"""Targets for the sub-fact head: the network, as it stands, reads each sub-fact in a pass of its own."""

from collections.abc import Sequence

from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import Floats
from nsqa.records import Label
from nsqa.training.entailment.examples import Distribution, Example, LabelledPair, one_hot
from nsqa.training.entailment.tuning import Tuner


def sub_fact_examples(pairs: Sequence[LabelledPair], teacher: Tuner, decomposer: Decomposer) -> list[Example]:
    hypotheses = list(dict.fromkeys(pair.hypothesis for pair in pairs))
    parts = dict(zip(hypotheses, decomposer.decompose(hypotheses), strict=True))
    # The gold label already settles a lone sub-fact, and every sub-fact of an entailed hypothesis.
    unsettled = {
        pair: [SpannedPair.whole(pair.premise, part.text) for part in parts[pair.hypothesis]]
        for pair in pairs
        if pair.label != Label.ENTAILMENT and len(parts[pair.hypothesis]) > 1
    }
    questions = [question for questions in unsettled.values() for question in questions]
    answers = dict(zip(questions, teacher.read("Labelling sub-facts", questions), strict=True))
    examples = []
    for pair in pairs:
        spans = tuple(part.spans for part in parts[pair.hypothesis])
        targets = (one_hot(pair.label),) * len(spans)
        if pair in unsettled:
            targets = agree_with_gold([answers[question] for question in unsettled[pair]], pair.label)
        examples.append(
            Example(SpannedPair(pair.premise, pair.hypothesis, spans), one_hot(pair.label), targets)
        )
    return examples


def agree_with_gold(guesses: Sequence[Floats], gold: Label) -> tuple[Distribution, ...]:
    """The teacher's guesses, but the sub-fact most likely to be the cause takes the pair's label."""
    column = list(Label).index(gold)
    cause = max(range(len(guesses)), key=lambda index: guesses[index][column])
    return tuple(
        one_hot(gold) if index == cause else tuple(guess.tolist()) for index, guess in enumerate(guesses)
    )
