"""The clause rules, over the default parser."""

import tomllib
from pathlib import Path

import pytest

from nsqa.language.clauses import Decomposer

SPLITS = tomllib.loads(Path(__file__).with_name("splits.toml").read_text(encoding="utf-8"))


def decompose(text, **options):
    return next(Decomposer(**options).decompose([text]))


def slots(text, **options):
    return [(one.subject, one.predicate, one.object) for one in decompose(text, **options)]


@pytest.mark.parametrize(
    ("statement", "expected"),
    [
        pytest.param(statement, expected, id=f"{behaviour}: {statement}")
        for behaviour, cases in SPLITS.items()
        for statement, expected in cases.items()
    ],
)
def test_a_statement_gives_its_sub_facts(statement, expected):
    assert [one.text for one in decompose(statement)] == expected


@pytest.mark.parametrize(
    ("statement", "clause_type", "parts"),
    [
        ("Ice melts.", "SV", ("Ice", "melts", "")),
        ("Fish live in water.", "SVA", ("Fish", "live in", "water")),
        ("The nucleus is in the cell.", "SVA", ("The nucleus", "is in", "the cell")),
        ("Mars is a planet.", "SVC", ("Mars", "is", "a planet")),
        ("A large artery carries blood.", "SVO", ("A large artery", "carries", "blood")),
        ("She gave him a book.", "SVOO", ("She", "gave", "him a book")),
        ("He put the book on the table.", "SVOA", ("He", "put", "the book on the table")),
        ("Heat makes ice soft.", "SVOC", ("Heat", "makes", "ice soft")),
        ("The moon was hit by a comet.", "SV", ("The moon", "was hit by", "a comet")),
        ("In winter, bears need food.", "SVO", ("bears", "need", "food in winter")),
    ],
)
def test_each_clause_type_fills_its_slots(statement, clause_type, parts):
    (found,) = decompose(statement)
    assert (found.clause_type, (found.subject, found.predicate, found.object)) == (clause_type, parts)


def test_existential_there_is_not_the_subject():
    (found,) = decompose("There are two moons.")
    assert (found.text, found.subject, found.predicate) == ("There are two moons", "two moons", "are")


@pytest.mark.parametrize(
    ("statement", "negated"),
    [
        ("Copper does not attract magnets.", [True]),
        ("Gold doesn’t rust.", [True]),
        ("Glass never conducts.", [True]),
        ("There is no tree here.", [True]),
        ("No fish has fur.", [True]),
        ("No dog's tail is green.", [True]),
        ("Not all birds fly.", [True]),
        ("Nothing escapes a black hole.", [True]),
        ("Neither copper nor gold attracts magnets.", [True]),
        ("Whales are not fish, but they swim.", [True, False]),
        ("Sharks are fish, not mammals.", [False]),
        ("Snakes have scales but no legs.", [False]),
        ("The pond is no longer frozen.", [True]),
        ("Frogs rarely bite.", [False]),
        ("Plants that get no light die.", [False]),
        ("If a seed is not watered, it dies.", [False]),
        ("Magnets attract iron but not copper.", [False]),
    ],
)
def test_a_sub_fact_is_negated_when_its_own_clause_is(statement, negated):
    assert [one.negated for one in decompose(statement)] == negated


@pytest.mark.parametrize(
    ("statement", "parts"),
    [
        ("A drop of acid stains paper.", ("A drop of acid", "stains", "paper")),
        ("A layer of fat traps heat.", ("A layer of fat", "traps", "heat")),
        ("Leaves export sugar to roots.", ("Leaves", "export", "sugar to roots")),
        ("Cacti store water.", ("Cacti", "store", "water")),
    ],
)
def test_a_verb_that_looks_like_a_noun_is_found(statement, parts):
    assert slots(statement) == [parts]


@pytest.mark.parametrize(
    "text",
    [
        "A very hot star",
        "ice",
        "Does ice melt?",
        "Measure the mass.",
        "Because ice melts.",
        "42",
        "🙂",
        "...",
    ],
)
def test_what_is_no_statement_stays_whole(text):
    (found,) = decompose(f" {text} ")
    assert (found.text, found.clause_type, found.spans) == (text, "whole", ((1, len(text) + 1),))


@pytest.mark.parametrize(
    "text",
    ["PLANTS ABSORB WATER AND RELEASE OXYGEN.", "MARS, A ROCKY PLANET, HAS TWO MOONS.", "GOLD DOESN'T RUST"],
)
def test_capitals_give_the_same_sub_facts_as_lower_case(text):
    assert decompose(text) == decompose(text.lower())
    assert all(one.predicate for one in decompose(text))


def test_spans_hold_the_shared_subject_auxiliary_and_nothing_else():
    text = "The virus may mutate and spread."
    assert [[text[start:end] for start, end in one.spans] for one in decompose(text)] == [
        ["The virus may mutate"],
        ["The virus may", "spread"],
    ]


def test_surface_style_keeps_the_words_and_case_of_the_source():
    assert slots("IRON AND TIN CONDUCT HEAT.", style="surface") == [
        ("IRON", "CONDUCT", "HEAT"),
        ("TIN", "CONDUCT", "HEAT"),
    ]
    assert slots("Although bats fly, they are mammals.", style="surface")[1] == ("they", "are", "mammals")


def test_surface_style_adds_what_is_taken_for_granted_but_not_what_is_supposed():
    assert ("it", "has", "thick clouds") in slots(
        "Venus is hot because it has thick clouds.", style="surface"
    )
    assert len(slots("Venus is hot if it has thick clouds.", style="surface")) == 1
    assert len(slots("Tom says that Venus has thick clouds.", style="surface")) == 1


def test_confidence_falls_from_a_plain_clause_to_an_inferred_one_to_the_whole_text():
    inferred, plain = decompose("Earth's atmosphere contains nitrogen.")
    assert 1 > plain.confidence > inferred.confidence > decompose("A very hot star")[0].confidence > 0
