import pytest

from nsqa.logic import solver
from nsqa.logic.solver import LimitError, Numbering, Program

PIGEONS = "1 {in(P,H): H=1..11} 1 :- P=1..12. :- in(P,H), in(Q,H), P<Q."


def test_a_model_has_the_shown_atoms():
    text = "path(X,Y) :- edge(X,Y). path(X,Z) :- path(X,Y), edge(Y,Z). #show path/2."
    model = Program(text, {"edge": [(1, 2), (2, -3)]}).model()
    assert sorted(model["path"]) == [(1, -3), (1, 2), (2, -3)]
    assert model["edge"] == []


def test_a_core_has_no_spare_atom():
    program = Program("{on(1..4)}. :- on(1), on(3).", {})
    assert program.core([("on", (n,)) for n in (1, 2, 3, 4)]) == [("on", (1,)), ("on", (3,))]
    assert program.core([("on", (1,)), ("on", (2,))]) is None
    assert program.model([("on", (9,))]) is None


@pytest.mark.parametrize("text", ["n(0). n(X+1) :- n(X).", "n(1..900). p(X,Y,Z) :- n(X), n(Y), n(Z)."])
def test_grounding_without_end_stops_at_the_limit(text, monkeypatch):
    monkeypatch.setattr(solver, "MAX_ATOMS", 2000)
    with pytest.raises(LimitError, match="2,000 ground facts and rules"):
        Program(text, {})


def test_a_hard_search_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(solver, "MAX_CONFLICTS", 50)
    with pytest.raises(LimitError, match="50 dead ends"):
        Program(PIGEONS, {}).model()


def test_a_number_that_would_wrap_is_refused():
    with pytest.raises(LimitError, match="no number above"):
        Program("", {"n": [(2**31,)]})


def test_each_thing_keeps_its_number():
    number = Numbering()
    assert [number(one) for one in ("a). b(", "c", "a). b(")] == [0, 1, 0]
    assert number.things == ["a). b(", "c"]
