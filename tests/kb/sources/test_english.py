import pytest

from nsqa.kb.sources.english import inflected, is_negated, is_plural, steady


@pytest.mark.parametrize(
    "triple",
    [
        ("cows", "do not eat", "meat"),
        ("cows", "don’t eat", "meat"),
        ("penguins", "cannot", "fly"),
        ("gold", "never rusts", ""),
        ("snakes", "have", "no legs"),
        ("snakes", "have no", "legs"),
        ("No mammal", "has", "gills"),
        ("a whale", "is", "not a fish"),
        ("Pluto", "is no longer", "a planet"),
        ("nothing", "escapes", "a black hole"),
        ("SNAKES", "HAVE", "NO LEGS"),
    ],
)
def test_a_denied_clause_is_negated(triple):
    assert is_negated(*triple)


@pytest.mark.parametrize(
    "triple",
    [
        ("NO", "is", "a gas"),
        ("the symbol of nobelium", "is", "No"),
        ("engines", "emit", "NO and soot"),
        ("no-till farming", "protects", "soil"),
        ("an orbital", "holds", "no more than two electrons"),
        ("bees", "not only make", "honey"),
        ("an insulator", "is", "a material that does not conduct"),
        ("fasting", "means", "not eating"),
        ("no metal", "does not conduct", "heat"),
        ("a knot", "is", "a unit of speed"),
    ],
)
def test_a_negative_word_that_denies_nothing_is_not_negation(triple):
    assert not is_negated(*triple)


@pytest.mark.parametrize(
    ("cells", "expected"),
    [
        (("are", "kinds of rock"), ("is a kind of", "rock")),
        (("is a type of", "rock"), ("is a kind of", "rock")),
        (("is", "a part of a crab"), ("is part of", "a crab")),
        (("are made up", "of cells"), ("is made of", "cells")),
        (("is a", "mixture"), ("is", "a mixture")),
        (("is not", "a kind of fish"), ("is not", "a kind of fish")),
    ],
)
def test_graph_relations_have_one_spelling(cells, expected):
    assert steady(*cells) == expected


def test_number_comes_from_the_head_noun():
    assert all(map(is_plural, ["cells", "roots of a tree", "bacteria", "living things"]))
    assert not any(map(is_plural, ["gas", "a herd of cows", "mitosis", "physics", "eating apples", "virus"]))


def test_only_a_leading_verb_is_inflected():
    assert inflected("swim in lake", "gerund") == "swimming in lake"
    assert inflected("eat with spoon", "participle") == "eaten with spoon"
    assert inflected("sleep", "infinitive") == "to sleep"
    assert inflected("water", "gerund") == "water"
