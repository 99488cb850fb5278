"""The quick path, over a neural module whose every reading is given."""

from functools import partial

import numpy as np
import pytest

from nsqa.kb.matchers import make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.models.ensemble import NeuralAlone
from nsqa.models.neural import NeuralScores
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reasoner import Reasoner
from nsqa.reasoning.strategies.quick import one_pass, reread
from nsqa.reasoning.strategies.quick_path import QuickPath

YES, OPEN, NO = np.array([[0.9, 0.06, 0.04], [0.2, 0.7, 0.1], [0.05, 0.15, 0.8]], np.float32)
STATEMENT = "Owls eat mice and drink water."


class Scripted:
    def __init__(self, whole, rows, alone):
        self.readings = {STATEMENT: (whole, rows), "Owls drink water.": (alone, [alone])}

    def score(self, pairs):
        readings = (self.readings[pair.hypothesis] for pair in pairs)
        return [NeuralScores(whole, np.array(rows), np.zeros((len(rows), 1))) for whole, rows in readings]


def verdict(whole, rows, alone=None):
    modules = Modules(Decomposer(), Scripted(whole, rows, alone), make_matcher("word-overlap"), None)
    judge = partial(reread, partial(one_pass, modules, NeuralAlone()))
    return Reasoner(QuickPath(modules, judge)).entail("Owls eat mice.", STATEMENT)


@pytest.mark.parametrize(
    ("alone", "label", "support"),
    [(YES, "entailment", "premise"), (OPEN, "neutral", "none"), (NO, "contradiction", "contradicted")],
)
def test_a_weak_row_under_entailment_is_read_alone_and_the_verdict_follows(alone, label, support):
    found = verdict(YES, [YES, OPEN], alone)
    assert (found.label, [row.support for row in found.sub_facts]) == (label, ["premise", support])
    assert found.sub_facts[1].scores.neural == pytest.approx(alone[0])
    assert found.probabilities[label] == pytest.approx(alone.max())


@pytest.mark.parametrize(
    ("whole", "label", "support"), [(OPEN, "neutral", "none"), (NO, "contradiction", "contradicted")]
)
def test_where_every_row_passes_one_more_row_carries_the_verdict(whole, label, support):
    found = verdict(whole, [YES, YES])
    assert (found.label, [row.support for row in found.sub_facts]) == (label, ["premise", "premise", support])
    last = found.sub_facts[-1]
    assert (last.text, last.spans, last.clause_type) == (STATEMENT, ((0, len(STATEMENT)),), "whole")
    assert [row.scores.neural for row in found.sub_facts] == pytest.approx([0.9, 0.9, whole[0]])
    assert bool(last.evidence) == (label == "contradiction")


def test_a_contradiction_that_the_statements_reading_disputes_is_left_open_and_says_so():
    found = verdict(OPEN, [YES, NO])
    assert (found.label, [row.support for row in found.sub_facts]) == ("neutral", ["premise", "none"])
    assert "looks contradicted" in found.sub_facts[1].note


def test_under_a_contradiction_an_open_row_is_read_alone():
    assert [row.support for row in verdict(NO, [YES, OPEN], NO).sub_facts] == ["premise", "contradicted"]


def test_rows_that_add_up_are_not_read_again():
    assert [row.note for row in verdict(OPEN, [YES, OPEN]).sub_facts] == [None, None]
