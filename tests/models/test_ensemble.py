import numpy as np
import pytest

from nsqa.models.aggregator import likeliest
from nsqa.models.ensemble import Ensemble, NeuralAlone, probabilistic_and, probabilistic_or


@pytest.mark.parametrize(
    ("scores", "either", "both"),
    [
        ((0.5, 0.5, 0.5), 0.875, 0.125),  # 1 - 0.5^3; 0.5^3
        ((0.9, 0.5, 0.2), 0.96, 0.09),  # 1 - 0.1 * 0.5 * 0.8; 0.9 * 0.5 * 0.2
        ((0.3, 0.0, 0.0), 0.3, 0.0),
        ((0.0, 1.0, 0.4), 1.0, 0.0),
    ],
)
def test_or_and_and_agree_with_worked_examples(scores, either, both):
    assert probabilistic_or(*np.array(scores)) == pytest.approx(either)
    assert probabilistic_and(*np.array(scores)) == pytest.approx(both)


def test_the_verdict_is_the_mean_over_sub_facts(signals):
    pair = signals([[0.9, 0.1, 0], [0.1, 0.8, 0.1]], matcher=[0.5, 0], lookup=[0.2, 0])
    [decision] = Ensemble(probabilistic_or).decide([pair])
    assert decision.probabilities == pytest.approx([0.53, 0.47, 0])  # (0.96 + 0.1) / 2


@pytest.mark.parametrize(
    ("join", "labels", "by_knowledge"),
    [(probabilistic_or, ("entailment",) * 2, {1}), (probabilistic_and, ("entailment", "neutral"), set())],
)
def test_the_rows_agree_with_the_verdict_and_credit_a_stored_fact(signals, join, labels, by_knowledge):
    pair = signals([[0.9, 0.1, 0], [0.1, 0.9, 0]], matcher=[0.5, 0], lookup=[1, 0.8])
    [decision] = Ensemble(join).decide([pair])
    assert (decision.sub_fact_labels, decision.by_knowledge) == (labels, by_knowledge)


def test_the_neural_module_alone_ignores_the_symbolic_scores(signals):
    pair = signals([[0.9, 0.1, 0], [0.6, 0.4, 0]], matcher=[1, 1], lookup=[1, 1], pair=[0.3, 0.7, 0])
    [decision] = NeuralAlone().decide([pair])
    assert decision.probabilities == pytest.approx([0.3, 0.7, 0])
    assert decision.sub_fact_labels == ("entailment", "entailment")


@pytest.mark.parametrize(
    ("neural", "label"),
    [([0.51, 0.3, 0.19], "entailment"), ([0.45, 0.3, 0.25], "neutral"), ([0.45, 0.25, 0.3], "contradiction")],
)
def test_the_threshold_is_one_half(signals, neural, label):
    [decision] = Ensemble(probabilistic_or).decide([signals([neural], matcher=[0], lookup=[0])])
    assert likeliest(decision.probabilities) == label
