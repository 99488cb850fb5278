"""What a network reads in each of its lessons."""

import random
from collections.abc import Sequence
from functools import partial
from itertools import cycle, islice

import numpy as np

from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import Floats
from nsqa.training.config import Lesson, Stage
from nsqa.training.entailment.edits import edited_examples, partial_examples
from nsqa.training.entailment.examples import Example, LabelledPair, decomposed
from nsqa.training.entailment.rehearsal import Labeller, replayed_examples, varied_examples
from nsqa.training.entailment.sub_fact_targets import sub_fact_examples
from nsqa.training.entailment.teacher import Teacher, taught_examples
from nsqa.training.entailment.tuning import Tuner


class Curriculum:
    """Each lesson goes on through the labelled and the replayed pairs from where the last one stopped."""

    def __init__(
        self,
        labelled: Sequence[LabelledPair],
        replay: Sequence[LabelledPair],
        seed: int,
        decomposer: Decomposer,
        teacher: Teacher | None = None,
    ) -> None:
        self._teacher = teacher
        self._rng = random.Random(seed)
        self._labelled, self._replay, self._decomposer = labelled, replay, decomposer
        self._next_labelled = cycle(self._rng.sample(labelled, len(labelled)))
        self._next_replay = cycle(self._rng.sample(replay, len(replay)))

    def examples(self, lesson: Lesson, tuner: Tuner) -> list[Example]:
        labelled = self._drawn(lesson)
        count = len(labelled)
        return [
            *self._with_targets(labelled, tuner),
            *self.replayed(round(lesson.replayed * count), tuner),
            *varied_examples(
                self._replay or self._labelled, round(lesson.varied * count), self._rng, self._labeller(tuner)
            ),
            *self._by_rule(lesson, count),
        ]

    def pairs(self, lesson: Lesson) -> list[SpannedPair]:
        """The same mixture, for a lesson that needs no labels."""
        plain = self._drawn(lesson)
        count = len(plain)
        plain += islice(self._next_replay, min(round(lesson.replayed * count), len(self._replay)))
        varied = varied_examples(
            self._replay or self._labelled, round(lesson.varied * count), self._rng, _unlabelled
        )
        made = [example.pair for example in (*varied, *self._by_rule(lesson, count))]
        return [*map(SpannedPair.of, decomposed(plain, self._decomposer)), *made]

    def _drawn(self, lesson: Lesson) -> list[LabelledPair]:
        return list(islice(self._next_labelled, max(1, round(min(lesson.epochs, 1) * len(self._labelled)))))

    def _by_rule(self, lesson: Lesson, count: int) -> list[Example]:
        return [
            *edited_examples(
                [self._labelled, self._replay], round(lesson.edited * count), self._rng, self._decomposer
            ),
            *partial_examples(
                [*self._labelled, *self._replay], round(lesson.partial * count), self._rng, self._decomposer
            ),
        ]

    def replayed(self, count: int, tuner: Tuner) -> list[Example]:
        pairs = list(islice(self._next_replay, min(count, len(self._replay))))
        return replayed_examples(pairs, self._labeller(tuner))

    def _with_targets(self, labelled: Sequence[LabelledPair], tuner: Tuner) -> list[Example]:
        if self._teacher:
            return taught_examples(labelled, self._teacher, self._decomposer)
        if tuner.network.head:
            return sub_fact_examples(labelled, tuner, self._decomposer)
        return list(map(Example.whole, labelled))

    def _labeller(self, tuner: Tuner) -> Labeller:
        return self._teacher.read if self._teacher else partial(tuner.read, untuned=True)


def _unlabelled(_: str, pairs: Sequence[SpannedPair]) -> Floats:
    return np.full((len(pairs), 3), 1 / 3, np.float32)


def stage_of(lesson: Lesson) -> Stage:
    """A lesson of under one epoch has drawn its share of the pairs already, and reads all that it drew."""
    fields = lesson.model_dump(include=set(Stage.model_fields))
    return Stage.model_validate(fields | {"epochs": max(lesson.epochs, 1.0)})
