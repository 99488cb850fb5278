import random

import numpy as np
import pytest

from nsqa.clauses import Decomposer
from nsqa.records import Label
from nsqa.training.conjuncts import joined_pairs, partial_examples
from nsqa.training.distillation import agree_with_gold
from nsqa.training.examples import LabelledPair, hold_out
from nsqa.training.opposites import opposite_pairs
from nsqa.training.roles import swapped_pairs

E, N, C = Label


def test_a_hypothesis_is_held_out_with_all_its_premises():
    pairs = [LabelledPair(f"premise {i}", f"hypothesis {i % 20}", E) for i in range(100)]
    kept, held = hold_out(pairs, 0.1)
    assert (len(kept), len(held)) == (90, 10)
    assert {pair.hypothesis for pair in kept}.isdisjoint(pair.hypothesis for pair in held)


def test_an_opposite_contradicts_on_one_side_and_entails_on_both():
    seed = LabelledPair("Salt increases thirst in people.", "Salt increases thirst.", E)
    made = [pair for state in range(30) for pair in opposite_pairs([seed], 10, random.Random(state))]
    sides = {
        ("decreases" in p.premise or "reduces" in p.premise, "increases" not in p.hypothesis, p.label)
        for p in made
    }
    assert sides == {(True, False, C), (False, True, C), (True, True, E)}


def test_a_hedged_sentence_has_no_opposite():
    seed = LabelledPair("Some stars are hot.", "Some stars are hot.", E)
    assert opposite_pairs([seed], 10, random.Random(0)) == []


def test_swapped_roles_are_neutral_on_one_side_and_entailed_on_both():
    straight, swapped = "Plants absorb water.", "Water absorb plants."
    seed = [LabelledPair(straight, straight, E)]
    made = {
        pair for state in range(30) for pair in swapped_pairs(seed, 1, random.Random(state), Decomposer())
    }
    assert made == {
        LabelledPair(premise, hypothesis, E if premise == hypothesis else N)
        for premise in (straight, swapped)
        for hypothesis in (straight, swapped)
    }


def test_a_joined_hypothesis_is_entailed_only_with_both_premises():
    seeds = [
        LabelledPair("Owls hunt mice.", "Owls hunt.", E),
        LabelledPair("Ice melts fast.", "Ice melts.", E),
    ]
    made = joined_pairs(seeds, 60, random.Random(0))
    assert {(pair.premise.count("."), pair.label) for pair in made} == {(2, E), (1, N)}
    assert {pair.hypothesis.replace(",", "") for pair in made} == {
        "Owls hunt and ice melts.",
        "Ice melts and owls hunt.",
    }


def test_only_the_omitted_or_denied_sub_fact_loses_its_support():
    text = "Plants absorb water and release oxygen."
    made = {
        example.pair.premise: (example.target, example.sub_fact_targets)
        for state in range(99)
        for example in partial_examples([LabelledPair(text, text, E)], 2, random.Random(state), Decomposer())
    }
    assert made["Plants absorb water."] == ((0, 1, 0), ((1, 0, 0), (0, 1, 0)))
    assert made["Plants release oxygen. Plants absorb water."] == ((1, 0, 0), ((1, 0, 0), (1, 0, 0)))
    assert made["Plants absorb water. Plants do not release oxygen."] == ((0, 0, 1), ((1, 0, 0), (0, 0, 1)))


def test_the_gold_label_goes_to_the_sub_fact_that_the_teacher_doubts_most():
    targets = agree_with_gold(np.array([[0.9, 0.1, 0.0], [0.6, 0.3, 0.1]]), N)
    assert targets == (pytest.approx((0.9, 0.1, 0)), (0, 1, 0))
