import pytest
from scipy.stats import binomtest

from nsqa.evaluation.accuracy import score_labels, wilson_interval
from nsqa.records import Label

E, N, C = Label


@pytest.mark.parametrize(("correct", "count"), [(0, 7), (1, 1), (5, 10), (1984, 2126)])
def test_the_interval_is_scipys(correct, count):
    expected = binomtest(correct, count).proportion_ci(method="wilson")
    assert wilson_interval(correct, count) == pytest.approx(tuple(expected), abs=1e-6)


def test_with_two_gold_classes_a_contradiction_counts_as_neutral():
    result = score_labels([E, E, N, N], [E, C, C, E])
    assert (result.accuracy, result.count) == (0.5, 4)
    assert result.confusion == {E: {E: 1, N: 1}, N: {E: 1, N: 1}}


def test_with_three_gold_classes_it_does_not():
    assert score_labels([E, N, C, C], [E, C, C, N]).correct == 2
