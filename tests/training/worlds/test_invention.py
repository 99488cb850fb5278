import re
import subprocess
import sys
from collections import Counter
from random import Random

import pytest

from nsqa.records import Label
from nsqa.training.worlds import invent_world
from nsqa.training.worlds.lexicon import RELATIONS, SORTS
from nsqa.training.worlds.names import Names, Referent
from nsqa.training.worlds.wording import WorldFact, WorldWording


@pytest.fixture(scope="module")
def worlds():
    return [invent_world(Random(seed)) for seed in range(30)]


def test_a_seed_gives_the_same_world_in_another_process(worlds):
    code = "import random, nsqa.training.worlds as w; print(ascii(w.invent_world(random.Random(0))))"
    printed = subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout
    assert printed.strip() == ascii(worlds[0])


def test_needs_are_distinct_sentences_of_the_world(worlds):
    for world in worlds:
        assert len(set(world.sentences)) == len(world.sentences)
        for item in (*world.questions, *world.claims, *world.bridges):
            assert len(set(item.needs)) == len(item.needs)
            assert set(item.needs) <= set(range(len(world.sentences)))
            assert item.needs or item.label == Label.NEUTRAL


def test_questions_have_four_different_choices(worlds):
    assert {len(set(question.choices)) for world in worlds for question in world.questions} == {4}


def test_the_right_choice_is_named_by_the_needed_sentences(worlds):
    for world in worlds:
        for question in world.questions:
            needed = " ".join(world.sentences[index] for index in question.needs).lower()
            words = [set(re.findall(r"\w+", choice.lower())) for choice in question.choices]
            own = words[0] - set.intersection(*words[1:])
            assert any(re.sub("e?s$", "", word) in needed for word in own), question


def test_only_entailed_claims_repeat_the_world_and_no_premise_does(worlds):
    for world in worlds:
        assert all(c.label == Label.ENTAILMENT for c in world.claims if c.text in world.sentences)
        assert set(world.sentences).isdisjoint(t for b in world.bridges for t in (b.premise, b.hypothesis))


def test_negation_occurs_under_every_label(worlds):
    negated = Counter(c.label for world in worlds for c in world.claims if " not " in c.text)
    assert min(negated[label] for label in Label) > 0.15 * negated.total()


def test_no_slot_is_left_unfilled(worlds):
    assert not re.search(r"[{}]|\bNone\b", repr(worlds))


def test_verbs_agree_with_their_subjects():
    eats = next(relation for relation in RELATIONS if relation.name == "eats")
    fact = WorldFact(
        Referent("wug", SORTS["creature"], counted=True), eats, Referent("rice", SORTS["food"]), denied=True
    )
    said = {WorldWording(Random(seed)).statement(fact) for seed in range(200)}
    assert {"Wugs do not eat rice.", "A wug does not feed on rice.", "Rice is not eaten by wugs."} <= said
    assert len(said) == 8


def test_a_sort_that_runs_out_of_ordinary_names_gets_new_ones():
    names = Names(Random(0))
    assert len({names.thing(SORTS["weekday"]).name for _ in range(20)}) == 20


def test_a_sort_that_runs_out_of_numbers_gets_new_names():
    names = Names(Random(0))
    assert len({names.thing(SORTS["date"]).name for _ in range(60)}) == 60
