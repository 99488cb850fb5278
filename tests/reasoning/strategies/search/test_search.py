from itertools import pairwise

import numpy as np
import pytest

import nsqa
from nsqa.models.selector import FEATURES, SHAPES
from nsqa.reasoning.strategies.search.chains import best_chains
from nsqa.reasoning.strategies.search.features import own_terms, step_features
from nsqa.reasoning.strategies.search.gathering import ChoiceFacts, readings, steps_for
from nsqa.reasoning.strategies.search.step_pool import StepPool
from nsqa.reasoning.strategies.search.steps import given_steps, terms_of
from nsqa.reasoning.strategies.search.vocabulary import word_weights

KINDS = ["blicket", "dax", "fep", "toma", "kiki", "bouba", "wug"]
TRIPLES = [
    *((f"a {lower}", "is", f"a {upper}") for lower, upper in pairwise(KINDS)),
    ("wugs", "nest in", "cliffs"),
    ("zorbs", "eat", "flim"),
    ("flim", "grows in", "Quon"),
    ("Quon", "lies in", "Tarsk"),
    *((f"{name}s", "eat", f"{name}weed") for name in ("mib", "gloop", "snerk", "vash")),
    *((f"{name}weed", "grows in", f"{name}ton") for name in ("mib", "gloop", "snerk", "vash")),
    ("yeld", "grows in", "Quon"),
]
INDIFFERENT = {name: np.full(shape, name == "spread", np.float32) for name, shape in SHAPES.items()}


@pytest.fixture(scope="module")
def finder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("search")
    (folder / "facts.tsv").write_text("".join("\t".join(triple) + "\n" for triple in TRIPLES))
    return nsqa.KnowledgeBase.build(folder / "facts.tsv", folder / "kb").finder()


def best_chain(finder, claim):
    chains = best_chains(steps_for(finder, claim), word_weights(claim, finder), finder.rarity, 3)
    return sorted(step.text for step in chains[0][1]), chains[0][1]


def test_two_facts_are_joined_by_the_thing_that_they_share(finder):
    assert best_chain(finder, "What zorbs eat grows in Quon")[0] == ["flim grows in Quon", "zorbs eat flim"]


def test_what_a_forked_pool_finds_is_still_new_to_the_first(finder):
    given, wanted = given_steps("zorbs eat flim"), terms_of("Quon")
    pool, matching = StepPool(finder), finder.matching(wanted)
    assert pool.fork().best(finder.matching(given[0].terms), 1)[0].text == "zorbs eat flim"
    assert "zorbs eat flim" in [one.text for one in pool.linked(given, wanted, matching)]


def test_a_middle_step_needs_no_word_of_the_statement(finder):
    texts, _ = best_chain(finder, "Zorbs eat something that lies in Tarsk")
    assert texts == ["Quon lies in Tarsk", "flim grows in Quon", "zorbs eat flim"]


def test_an_is_a_path_of_any_length_is_one_step(finder):
    texts, chain = best_chain(finder, "Blickets nest in cliffs")
    assert texts == ["a blicket is a kind of wug", "wugs nest in cliffs"]
    assert sorted(fact.source.line for step in chain for fact in step.facts) == [1, 2, 3, 4, 5, 6, 7]


def test_a_fact_that_covers_the_statement_gets_no_second_step(finder):
    assert best_chain(finder, "Zorbs eat flim")[0] == ["zorbs eat flim"]


def test_a_choice_is_read_with_the_chain_that_leads_to_it(finder):
    found = readings(finder, INDIFFERENT, "Where does the food of zorbs grow?", ["Mibton", "Quon"])
    assert {"zorbs eat flim", "flim grows in Quon"} <= {step.text for step in found[1].steps}
    assert all(len(reading.steps) <= 4 for reading in found)


@pytest.mark.parametrize("question", ["?", "the", "Xyzzy plugh?", "∑ 😀"])
def test_a_question_of_no_known_word_gives_finite_scores(finder, question):
    found = readings(finder, INDIFFERENT, question, ["-", "of", "flim"])
    assert np.isfinite([reading.relevance for reading in found]).all()


def test_an_empty_base_gives_empty_readings(tmp_path):
    (tmp_path / "facts.tsv").write_text("a\tb\tc\n")
    kb = nsqa.KnowledgeBase.build(tmp_path / "facts.tsv", tmp_path / "kb")
    kb.remove(facts="a b c")
    assert readings(kb.finder(), INDIFFERENT, "What melts?", ["ice", "air"]) == [ChoiceFacts()] * 2


def test_a_choice_is_known_by_the_words_that_set_it_apart():
    assert own_terms("Which gas?", ["the red gas giant", "a blue giant", "gas giant"]) == [
        {"red"},
        {"blue"},
        {"gas"},
    ]


def test_features_follow_their_choice(finder):
    steps, choices = steps_for(finder, "zorbs eat flim"), ["flim", "mibweed", "yeld"]
    forward = step_features(steps, "What do zorbs eat?", choices, finder.rarity)
    backward = step_features(steps, "What do zorbs eat?", choices[::-1], finder.rarity)
    assert forward.shape == (3, len(steps), FEATURES)
    np.testing.assert_allclose(forward, backward[::-1], atol=1e-5)


def test_a_fact_with_the_coined_names_of_question_and_choice_is_read_first(finder):
    found = readings(finder, INDIFFERENT, "What is the diet of snerks?", ["gloopweed", "snerkweed"])
    assert found[1].steps[0].text == "snerks eat snerkweed"
    assert [reading.detached for reading in found] == [True, False]


def test_a_search_does_not_depend_on_the_searches_before_it(finder, monkeypatch):
    twin = finder.facts(finder.nearest(["zorbs eat flim"], 1)[0])[0]
    monkeypatch.setattr(finder, "facts", lambda ids: [twin] * len(ids))  # as if their tuples alone differed
    cold, earlier, warm = (StepPool(finder) for _ in range(3))
    cold._steps([901, 902])
    earlier._steps([904])
    warm._steps([903, 904])
    assert (cold._ids, warm._ids) == ({twin.text: 902}, {twin.text: 904})
