import random
from types import SimpleNamespace

import numpy as np
import pytest
import torch

from nsqa.contrast import ContrastPair, EditKind
from nsqa.language.clauses import Decomposer
from nsqa.records import Label
from nsqa.training.config import Lesson
from nsqa.training.entailment.curriculum import Curriculum
from nsqa.training.entailment.edits import edited_example, partial_examples
from nsqa.training.entailment.examples import LabelledPair, hold_out
from nsqa.training.entailment.nsnet import fit_temperature
from nsqa.training.entailment.teacher import agree_with_gold
from nsqa.training.entailment.word_variants import varied_sentences

E, N, C = Label


def test_a_hypothesis_is_held_out_with_all_its_premises():
    pairs = [LabelledPair(f"premise {i}", f"hypothesis {i % 20}", E) for i in range(100)]
    kept, held = hold_out(pairs, 0.1)
    assert (len(kept), len(held)) == (90, 10)
    assert {pair.hypothesis for pair in kept}.isdisjoint(pair.hypothesis for pair in held)


def test_only_the_omitted_sub_fact_loses_its_support():
    text = "Plants absorb water and release oxygen."
    made = {
        example.pair.premise: (example.target, example.sub_fact_targets)
        for state in range(99)
        for example in partial_examples([LabelledPair(text, text, E)], 2, random.Random(state), Decomposer())
    }
    assert made["Plants absorb water."] == ((0, 1, 0), ((1, 0, 0), (0, 1, 0)))
    assert made["Plants release oxygen. Plants absorb water."] == ((1, 0, 0), ((1, 0, 0), (1, 0, 0)))


def test_in_an_edited_conjunction_only_the_faulty_sub_fact_loses_its_support():
    pair = ContrastPair(EditKind.CONJUNCT, "Owls eat mice.", "Owls eat mice and seeds.", (N,), ((18, 23),))
    example = edited_example(pair, next(Decomposer().decompose([pair.hypothesis])))
    assert (example.target, example.sub_fact_targets) == ((0, 1, 0), ((1, 0, 0), (0, 1, 0)))


def test_a_varied_sentence_has_one_word_changed_for_its_like():
    texts = ["It is red.", "It is blue.", "They are dogs.", "They are cats."]
    made = {frozenset(pair) for pair in varied_sentences(texts, random.Random(0))}
    assert made == {frozenset(texts[:2]), frozenset(texts[2:])}


class Undecided:
    """Stands in for a tuner whose backbone finds every pair as likely neutral as contradicted."""

    network = SimpleNamespace(head=None)

    def read(self, title, pairs, *, untuned):
        assert untuned
        return np.array([[0, 0.5, 0.5]] * len(pairs))


def test_lessons_go_on_through_the_pairs_and_mix_replayed_labels_with_the_backbones():
    labelled = [LabelledPair(f"premise {i}", "a hypothesis", N) for i in range(10)]
    replay = [LabelledPair(f"scene {i}", "a caption", E) for i in range(10)]
    curriculum = Curriculum(labelled, replay, 0, Decomposer())
    lesson = Lesson(epochs=0.5, replayed=0.4, varied=0, edited=0, partial=0)
    examples = [example for _ in range(2) for example in curriculum.examples(lesson, Undecided())]
    assert len({example.pair.premise for example in examples}) == len(examples) == 10 + 4
    assert examples[-1].target == pytest.approx((0.4, 0.3, 0.3))


def test_the_temperature_undoes_overconfidence():
    # Odds of 81 to 1 that come true nine times in ten must fall to 9 to 1.
    logits = torch.tensor([[81.0, 1.0]] * 10).log()
    assert fit_temperature(logits, torch.tensor([0] * 9 + [1])) == pytest.approx(2, abs=0.01)


def test_the_gold_label_goes_to_the_sub_fact_that_the_teacher_doubts_most():
    targets = agree_with_gold(np.array([[0.9, 0.1, 0.0], [0.6, 0.3, 0.1]]), N)
    assert targets == (pytest.approx((0.9, 0.1, 0)), (0, 1, 0))
