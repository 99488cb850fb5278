"""What a network reads in each of its lessons."""

import random
from collections.abc import Sequence
from itertools import cycle, islice, starmap

from nsqa.language.clauses import Decomposer
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.training.config import Lesson
from nsqa.training.entailment.edits import examples_by_rule
from nsqa.training.entailment.examples import (
    Distribution,
    Example,
    LabelledPair,
    decomposed,
    mixture,
    short_texts,
)
from nsqa.training.entailment.teacher import Teacher, sub_fact_examples, taught_examples
from nsqa.training.entailment.tuning import Tuner
from nsqa.training.entailment.word_variants import varied_sentences

_GOLD_SHARE = 0.4  # under half: datasets disagree on unrelated scenes, and the backbone's habit should win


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
        examples = [*self._with_targets(labelled, tuner), *self.replayed(lesson, count, tuner)]
        if varied := self._varied(lesson, count):
            targets = self._rehearsed("Labelling varied pairs", varied, tuner)
            examples += [Example(pair, own, (own,)) for pair, own in zip(varied, targets, strict=True)]
        return examples + self._by_rule(lesson, count)

    def pairs(self, lesson: Lesson) -> list[SpannedPair]:
        """The same mixture, for a lesson that needs no labels."""
        labelled = self._drawn(lesson)
        count = len(labelled)
        plain = [*labelled, *self._to_replay(lesson, count)]
        made = [*self._varied(lesson, count), *(example.pair for example in self._by_rule(lesson, count))]
        return [*map(SpannedPair.of, decomposed(plain, self._decomposer)), *made]

    def replayed(self, lesson: Lesson, count: int, tuner: Tuner) -> list[Example]:
        """Pairs of other datasets, for `count` labelled ones. Targets mix gold labels and readings."""
        pairs = self._to_replay(lesson, count)
        inputs = [SpannedPair.whole(pair.premise, pair.hypothesis) for pair in pairs]
        readings = self._rehearsed("Labelling replayed pairs", inputs, tuner)
        return [
            Example.unsplit(pair.premise, pair.hypothesis, mixture(pair.label, _GOLD_SHARE, reading))
            for pair, reading in zip(pairs, readings, strict=True)
        ]

    def _drawn(self, lesson: Lesson) -> list[LabelledPair]:
        return list(islice(self._next_labelled, max(1, round(min(lesson.epochs, 1) * len(self._labelled)))))

    def _to_replay(self, lesson: Lesson, count: int) -> list[LabelledPair]:
        return list(islice(self._next_replay, min(round(lesson.replayed * count), len(self._replay))))

    def _varied(self, lesson: Lesson, count: int) -> list[SpannedPair]:
        """Pairs that differ in one word."""
        if not (wanted := round(lesson.varied * count)):
            return []
        texts = short_texts(self._replay or self._labelled, self._rng)
        return list(starmap(SpannedPair.whole, islice(varied_sentences(texts, self._rng), wanted)))

    def _by_rule(self, lesson: Lesson, count: int) -> list[Example]:
        return examples_by_rule([self._labelled, self._replay], lesson, count, self._rng, self._decomposer)

    def _with_targets(self, labelled: Sequence[LabelledPair], tuner: Tuner) -> list[Example]:
        if self._teacher:
            return taught_examples(labelled, self._teacher, self._decomposer)
        if tuner.network.head:
            return sub_fact_examples(labelled, tuner, self._decomposer)
        return list(map(Example.whole, labelled))

    def _rehearsed(self, title: str, pairs: Sequence[SpannedPair], tuner: Tuner) -> list[Distribution]:
        """The readings of the teacher or the untuned backbone, so that the model keeps what that knew."""
        teacher = self._teacher
        rows = teacher.read(title, pairs)[:, 0] if teacher else tuner.read(title, pairs, untuned=True)
        return list(map(tuple, rows.tolist()))
