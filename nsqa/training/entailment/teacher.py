"""Targets that a model gives: a finished one, which is distilled, or the network in training."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from nsqa.errors import InputError
from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.cross_encoder import CrossEncoder
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.folder import ModelFolder
from nsqa.models.neural import Floats
from nsqa.records import MAX_SUB_FACTS, Label
from nsqa.runtime.batching import chunks
from nsqa.runtime.files import checksum
from nsqa.runtime.progress import progress
from nsqa.training.checkpoints import kept, work_file
from nsqa.training.entailment.examples import (
    Distribution,
    Example,
    LabelledPair,
    decomposed,
    mixture,
    one_hot,
)
from nsqa.training.entailment.tuning import Tuner

_GOLD_SHARE = 0.4
_KEPT_TOGETHER = 2048  # pairs; a stopped run loses no more


class Teacher:
    def __init__(self, model: str) -> None:
        folder = ModelFolder.open(model)
        neural = folder.neural_module(batch_size=32, device="cpu")
        if not isinstance(neural, CrossEncoder):
            raise InputError(f"teacher: {model} is not a cross-encoder model.")
        weights = [checksum(file) for file in folder.weight_files()]
        self._neural, self._digest = neural, ascii((weights, folder.config.neural, folder.config.adviser))

    def read(self, title: str, pairs: Sequence[SpannedPair]) -> Floats:
        """(pairs, 1 + MAX_SUB_FACTS, 3): the probabilities of each pair, and then of its sub-facts."""
        found = [np.zeros((0, 1 + MAX_SUB_FACTS, len(Label)), np.float32)]
        with progress(title, total=len(pairs), unit="pair") as bar:
            for chunk in chunks(pairs, _KEPT_TOGETHER):
                file = work_file(self._digest, chunk)
                found.append(kept(file, "probabilities", partial(self._table, chunk)))
                bar.update(len(chunk))
        return np.concatenate(found)

    def _table(self, pairs: Sequence[SpannedPair]) -> Floats:
        table = np.zeros((len(pairs), 1 + MAX_SUB_FACTS, len(Label)), np.float32)
        for rows, scores in zip(table, self._neural.read(pairs), strict=True):
            rows[: 1 + len(scores.sub_facts)] = [scores.pair, *scores.sub_facts]
        return table


def taught_examples(pairs: Sequence[LabelledPair], teacher: Teacher, decomposer: Decomposer) -> list[Example]:
    """Labelled pairs, whose targets mix the gold label with the teacher's probabilities."""
    spanned = list(map(SpannedPair.of, decomposed(pairs, decomposer)))
    readings = teacher.read("Asking the teacher", spanned)
    examples = []
    for pair, inputs, (whole, *rows) in zip(pairs, spanned, readings, strict=True):
        count, target = len(inputs.spans), mixture(pair.label, _GOLD_SHARE, whole.tolist())
        if count == 1 or pair.label == Label.ENTAILMENT:
            targets = (target if count == 1 else one_hot(pair.label),) * count
        else:
            targets = agree_with_gold(rows[:count], pair.label)
        examples.append(Example(inputs, target, targets))
    return examples


def sub_fact_examples(pairs: Sequence[LabelledPair], tuner: Tuner, decomposer: Decomposer) -> list[Example]:
    """With no teacher, the network, as it stands, reads each sub-fact in a pass of its own."""
    parsed = dict(zip(pairs, decomposed(pairs, decomposer), strict=True))
    # The gold label already settles a lone sub-fact, and every sub-fact of an entailed hypothesis.
    unsettled = {
        pair: [SpannedPair.whole(pair.premise, part.text) for part in one.sub_facts]
        for pair, one in parsed.items()
        if pair.label != Label.ENTAILMENT and len(one.sub_facts) > 1
    }
    questions = [question for pair in unsettled for question in unsettled[pair]]
    answers = dict(zip(questions, tuner.read("Labelling sub-facts", questions), strict=True))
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
