import re
from pathlib import Path
from types import SimpleNamespace

import numpy as np
import pytest

import nsqa
from nsqa.models.neural import NeuralScores

SURE, ROWS, VECTORS = [1, 0, 0], [[1, 0, 0]] * 2, [[], []]


def entail(score):
    reasoner = nsqa.load(kb=None, neural=SimpleNamespace(score=score), aggregator="neural")
    return reasoner.entail("Owls eat mice.", "Owls eat mice and drink water.")


def test_the_documented_example_prints_its_comments(capsys):
    page = (Path(__file__).parents[2] / "docs/models.md").read_text("utf-8")
    [code] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(code, {})
    assert capsys.readouterr().out.splitlines() == re.findall(r"^# (.*)", code, re.MULTILINE)


@pytest.mark.parametrize(
    "given",
    [3, len, SimpleNamespace(score=1), SimpleNamespace(score=lambda x, y: 0), "defualt", Path("no/folder")],
    ids=["number", "function", "no method", "other arguments", "name", "path"],
)
def test_what_is_no_module_is_refused_at_load(given):
    with pytest.raises(nsqa.NsqaError, match=r"method score\(pairs\)|unknown model"):
        nsqa.load(kb=None, neural=given)


@pytest.mark.parametrize(
    ("result", "cause"),
    [
        (None, "given 1 pairs, and gave None"),
        ([], "given 1 pairs"),
        (np.ones((1, 3)) / 3, "has no attribute 'pair'"),
        ([NeuralScores([0.5, 0.5], ROWS, VECTORS)], r"`pair` has the shape \(2,\), not \(3,\)"),
        ([NeuralScores(SURE, ROWS[:1], VECTORS)], r"`sub_facts` has the shape \(1, 3\), not \(2, 3\)"),
        ([NeuralScores(SURE, ROWS, [0, 0])], r"`vectors` has the shape \(2,\)"),
        ([NeuralScores([2, 1, -2], ROWS, VECTORS)], "no probabilities"),
        ([NeuralScores([np.nan, 0, 0], ROWS, VECTORS)], "no probabilities"),
        ([NeuralScores("entailment", ROWS, VECTORS)], "could not convert"),
    ],
)
def test_a_wrong_result_is_named(result, cause):
    with pytest.raises(nsqa.NsqaError, match=f"score must return one NeuralScores for each pair: .*{cause}"):
        entail(lambda pairs: result)


def test_lists_serve_as_arrays():
    assert entail(lambda pairs: (NeuralScores(SURE, ROWS, None) for _ in pairs)).label == "entailment"


def test_the_modules_own_exception_is_not_hidden():
    with pytest.raises(ZeroDivisionError):
        entail(lambda pairs: 1 / 0)


def test_a_verdict_that_no_row_bears_out_has_a_row_of_its_own():
    verdict = entail(lambda pairs: [NeuralScores(SURE, [SURE, [0, 1, 0]], None)])
    assert [(row.support, row.note) for row in verdict.sub_facts[1:]] == [
        ("none", None),
        ("premise", "read as a whole"),
    ]
    assert nsqa.verify(verdict, input=[("Owls eat mice.", "Owls eat mice and drink water.")])
