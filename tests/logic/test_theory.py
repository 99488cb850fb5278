import random
from itertools import product

import pytest

from nsqa.logic import theory
from nsqa.logic.formulas import Atom, Compound, Literal, conditional, implications, substituted, variables
from nsqa.logic.solver import LimitError
from nsqa.logic.theory import Theory

THINGS = ("Ann", "Bo")
GROUND = [
    Atom(one, words) for one in THINGS for words in (("hum",), ("run",), ("like", "ann"), ("like", "bo"))
]
NAMING = [Atom(one, ("hum",)) for one in THINGS]


def atom(chance, terms):
    words = chance.choice([("hum",), ("run",), ("like", chance.choice(terms).lower())])
    return Atom(chance.choice(terms), words)


def formula(chance, terms, depth):
    joint = chance.choice(["", "and", "or", "not", "if"]) if depth else ""
    size = 1 if joint == "not" else 2
    return (
        Compound(joint, tuple(formula(chance, terms, depth - 1) for _ in range(size)))
        if joint
        else atom(chance, terms)
    )


def instances(one):
    names = variables(one)
    return [
        substituted(one, dict(zip(names, own, strict=True))) for own in product(THINGS, repeat=len(names))
    ]


def holds(one, true):
    if isinstance(one, Atom):
        return one in true
    own = [holds(part, true) for part in one.parts]
    return {"and": all(own), "or": any(own), "not": not own[0], "if": not own[0] or own[-1]}[one.joint]


def can_hold(ground):
    worlds = (
        {one for one, value in zip(GROUND, own, strict=True) if value} for own in product([0, 1], repeat=8)
    )
    return any(all(holds(one, world) for one in ground) for world in worlds)


@pytest.mark.parametrize("seed", range(4))
def test_a_refutation_is_found_just_where_truth_tables_find_one(seed):
    chance, outcomes = random.Random(seed), set()
    for _ in range(30):
        formulas = [formula(chance, (*THINGS, "?x", "?y"), 2) for _ in range(5)]
        uses = Theory(formulas, NAMING).refutation()
        assert (uses is None) == can_hold([own for one in formulas for own in instances(one)])
        used = (substituted(formulas[one.formula], one.binding) for one in uses or ())
        assert uses is None or not can_hold([own for one in used for own in instances(one)])
        outcomes.add(uses is None)
    assert outcomes == {True, False}


@pytest.mark.parametrize("seed", range(4))
def test_what_is_derived_is_the_least_set_closed_under_the_rules(seed):
    chance = random.Random(seed)

    def literal(terms):
        return Literal(atom(chance, terms), chance.random() < 0.7).formula

    for _ in range(30):
        terms = (*THINGS, "?x", "?y")
        rules = [
            conditional([literal(terms) for _ in range(chance.randint(1, 2))], literal(terms))
            for _ in range(6)
        ]
        formulas = [*(literal(THINGS) for _ in range(3)), *rules]
        ground, closed = (
            [each for one in formulas for own in instances(one) for each in implications(own)],
            set(),
        )
        while new := {one.conclusions[0] for one in ground if closed >= set(one.conditions)} - closed:
            closed |= new
        assert Theory(formulas, NAMING).derived.keys() == closed


def kinds(count):
    return [conditional([Atom("?x", ("be", str(n)))], Atom("?x", ("be", str(n + 1)))) for n in range(count)]


def test_rules_that_loop_end():
    back = conditional([Atom("?x", ("be", "3"))], Atom("?x", ("be", "0")))
    assert len(Theory([Atom("Ann", ("be", "0")), *kinds(3), back]).derived) == 4


def test_a_proof_has_a_greatest_depth():
    assert Literal(Atom("Ann", ("be", "100"))) in Theory([Atom("Ann", ("be", "0")), *kinds(100)]).derived
    with pytest.raises(LimitError, match="more than 100 rules in a row"):
        assert Theory([Atom("Ann", ("be", "0")), *kinds(theory.MAX_DEPTH + 1)]).derived


def test_rules_with_too_many_bindings_are_refused_before_grounding():
    facts = [Atom(f"P{n}", ("hum",)) for n in range(400)]
    rule = conditional(
        [Atom(one, ("hum",)) for one in ("?x", "?y", "?z")], Atom("?x", ("join", "?y", "to", "?z"))
    )
    with pytest.raises(LimitError, match="64,000,400 bindings"):
        assert Theory([*facts, rule]).derived
