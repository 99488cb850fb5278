from types import SimpleNamespace

import pytest
from scipy.stats import binomtest

from nsqa.evaluation.accuracy import evaluate_labelled, score_labels
from nsqa.evaluation.breakdowns import wilson_interval
from nsqa.records import Answer, Label, Question, ScoredChoice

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


def picking(labels, supported=False):
    choices = [ScoredChoice(label, f"text {label}", 0.9 / len(labels), ()) for label in labels]
    return Answer("1", "", (), labels[0], supported, (*choices, ScoredChoice("Z", "text", 0.1, ())))


def score_answers(keys, answers):
    labelled = [(Question("1", "Why?", one.choices), key) for key, one in zip(keys, answers, strict=True)]
    return evaluate_labelled(SimpleNamespace(predict=lambda _: answers), labelled)


def test_a_tie_shares_its_credit():
    result = score_answers("ABCD", [picking("A", True), picking("AB"), picking("ABCD"), picking("AB", True)])
    assert (result.correct, result.accuracy, result.count) == (1.75, 0.4375, 4)
    assert (result.supported_share, result.supported_accuracy) == (0.5, 0.5)


def test_without_supported_answers_their_accuracy_is_none():
    assert score_answers("A", [picking("A")]).supported_accuracy is None


@pytest.mark.parametrize(
    ("key", "text", "earned"),
    [
        ("Yes.", "yes", 1),
        ("FALSE", "no", 1),
        ("yes", "no", 0),
        ("the  Sun", "sun", 1),
        ("-5", "5", 0),
        (".5", "5", 0),
        ("10⁸", "108", 0),
        ("10⁸", "10^8", 1),
        ("2ⁿ", "2n", 0),
        ("101₂", "1012", 0),
        ("H₂O", "h2o", 1),
        ("5 m²", "5 m2", 1),
        ("ice", "dry ice", 0),
        ("no", None, 0),
        ("Don’t know", None, 1),
    ],
)
def test_an_open_answer_is_compared_in_its_normal_form(key, text, earned):
    assert score_answers([key], [Answer("1", "", (), text, False, ())]).correct == earned
