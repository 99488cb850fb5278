import pytest

from nsqa.reasoning.strategies.search.soundness import Soundness, is_detached
from nsqa.reasoning.strategies.search.steps import Step, given_steps
from nsqa.records import Fact, Source


def step(text):
    """A stored fact is written "subject|predicate|object"; anything else is a premise."""
    if "|" not in text:
        return given_steps(text)[0]
    said = text.replace("|", " ")
    return Step.of([Fact(said, *text.split("|"), "not" in text, said, Source("notes", 1))])


def labels(statement, *steps):
    return Soundness(statement).labels(tuple(map(step, steps)))


@pytest.mark.parametrize(
    ("statement", "steps"),
    [
        ("Blickets glow", ["a blicket|is|a snerk", "snerks|glow|"]),
        ("Some snerks glow", ["a blicket|is|a snerk", "blickets|glow|"]),
        ("Zorbles eat a kind of snerk", ["a blicket|is|a snerk", "zorbles|eat|blickets"]),
        ("What zorbles eat grows in Velmak", ["zorbles|eat|flimp", "flimp|grows in|Velmak"]),
        ("The food of zorbles grows in Velmak", ["zorbles|eat|flimp", "flimp|grows in|Velmak"]),
        ("Zorbles nest in Tarsk", ["zorbles|nest in|Velmak", "Velmak|lies in|Tarsk"]),
        ("Blickets do not swim", ["a blicket|is|a snerk", "snerks|do not swim|"]),
        ("Pip eats flimp", ["Pip is a zorble.", "zorbles|eat|flimp"]),
    ],
)
def test_an_argument_may_entail(statement, steps):
    assert "entailment" in labels(statement, *steps)


@pytest.mark.parametrize(
    ("statement", "steps"),
    [
        ("Snerks glow", ["a blicket|is|a snerk", "blickets|glow|"]),
        ("Pip keeps a mivvle", ["Pip keeps a blicket.", "a blicket|is|a snerk", "a mivvle|is|a snerk"]),
        ("Pip is a zorble", ["Pip eats flimp.", "zorbles|eat|flimp"]),
        ("Zorbles nest in Velmak", ["snerks|nest in|Velmak", "a blicket|is|a zorble"]),
        ("Zorbles eat flimp", ["snerks|eat|flimp", "snerks|lay|blue eggs", "zorbles|lay|blue eggs"]),
        ("Zorbles eat flimp", ["snerks|eat|flimp", "zorbles|do not eat|snerks"]),
        ("Zorbles eat glorpweed", ["zorbles|eat|flimp"]),
    ],
    ids=["some to all", "siblings", "converse", "unlinked", "extra relations", "a denial", "a lacking name"],
)
def test_a_heap_of_facts_may_not(statement, steps):
    assert "entailment" not in labels(statement, *steps)


def test_a_denial_contradicts_only_a_statement_about_the_same_things():
    assert "contradiction" in labels("Zorbles eat flimp", "zorbles|do not eat|flimp")
    assert "contradiction" not in labels("Zorbles eat flimp", "snerks|do not eat|flimp")


def test_a_rival_value_may_contradict():
    assert labels("The capital of Tarsk is Velmak", "the capital of Tarsk|is|Quonlo") == {"contradiction"}


def test_the_noun_of_a_description_makes_no_room_for_another_relation():
    statement, last = "The town where Ferbix was born is part of Jurbax", "Skopax|is part of|Jurbax"
    assert "entailment" in labels(statement, "Ferbix|was born in|Skopax", last)
    assert not labels(statement, "Ferbix|taught|Paskix", "Paskix|was born in|Skopax", last)


@pytest.mark.parametrize(
    ("statement", "expected"),
    [("Zorbles guard flimp", False), ("Zorbles protect flimp", True), ("Dogs protect sheep", False)],
)
def test_only_a_statement_on_coined_names_counts_as_reworded(statement, expected):
    assert Soundness(statement).is_reworded((step("zorbles|guard|flimp"),)) == expected


@pytest.mark.parametrize(
    ("choice", "steps", "expected"),
    [
        ("flimp", ["zorbles|eat|flimp"], False),
        ("flimp", ["a zorble|is|a snerk", "snerks|eat|flimp"], False),
        ("flimp", ["zorbles|eat|velmak", "snerks|eat|flimp"], True),
        ("grass", ["zorbles|eat|velmak"], False),
    ],
)
def test_a_coined_choice_is_detached_unless_facts_tie_it_to_the_question(choice, steps, expected):
    assert is_detached("What do zorbles eat?", choice, tuple(map(step, steps))) == expected


def test_two_people_are_not_linked_by_being_members():
    steps = ["Olga Berg|is|a member", "Saul Katz|is|an officer", "Saul Katz|is|a committee member"]
    assert not labels("Olga Berg may hold office", *steps)
