import json
import random
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.stats import binomtest, bootstrap
from sklearn.metrics import f1_score, precision_recall_fscore_support

import nsqa
from nsqa.evaluation.accuracy import score_labels
from nsqa.evaluation.comparison import compare, sign_test
from nsqa.evaluation.marking import mark
from nsqa.evaluation.metrics import coverage_curve
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold, GoldRow
from nsqa.formats.predictions.prediction import Prediction
from nsqa.records import Answer, Label

E, N, C = Label


def answered(keys, texts):
    results = [Answer("1", "", (), text, text is not None, ()) for text in texts]
    rows = [{"question": "What is it?", "answer": key} for key in keys]
    return nsqa.evaluate(SimpleNamespace(predict=lambda _: results), rows)


def claims(keys):
    return Gold(Task.CLAIM, [GoldRow(str(at), key, None, None) for at, key in enumerate(keys)])


def assert_scikit_learns(result, gold, predicted, **options):
    options |= {"zero_division": 0}
    assert result.macro_f1 == pytest.approx(f1_score(gold, predicted, average="macro", **options))
    ours = [list(result.classes[label].to_dict().values()) for label in sorted(result.classes)]
    assert ours == pytest.approx(np.transpose(precision_recall_fscore_support(gold, predicted, **options)))


@pytest.mark.parametrize(
    ("keys", "picks"), [([E, N, C], [E, N, C]), ([E, C], [E, N, C]), ([E, N, C], [N]), ([E, C], [E, C])]
)
def test_the_figures_on_labels_are_scikit_learns(keys, picks):
    draw = random.Random(0).choices
    gold, predicted = draw(keys, k=40), draw(picks, k=40)
    assert_scikit_learns(score_labels(gold, predicted), list(map(str, gold)), list(map(str, predicted)))


def test_yes_and_no_are_labels_and_dont_know_is_a_miss():
    result = answered(["True", "yes", "yes", "no", "False"], ["yes", None, "no", "no", "Oslo"])
    gold, predicted = ["yes"] * 3 + ["no"] * 2, ["yes", "-", "no", "no", "-"]
    assert_scikit_learns(result, gold, predicted, labels=["no", "yes"])
    frame = result.to_pandas()
    assert (result.f1, "f1" in frame, list(frame["gold"])) == (None, False, gold)


def test_texts_have_exact_match_and_f1_with_the_unanswerable_rows():
    result = answered(["the Arn", "1812", "unknown", "unknown", "yes"], ["Arn", "in 1812", None, "Bo", None])
    assert (result.exact_match, result.f1) == pytest.approx((2 / 5, (1 + 2 / 3 + 1) / 5))
    assert (result.coverage, result.supported_accuracy) == pytest.approx((3 / 5, 1 / 3))
    assert (result.macro_f1, result.classes) == (None, None)


def test_a_verdict_is_covered_unless_it_counts_as_neutral():
    three, two = score_labels([E, C, C, N], [E, C, E, N]), score_labels([E, N, N, N], [E, C, E, N])
    assert (three.coverage, three.supported_accuracy) == pytest.approx((3 / 4, 2 / 3))
    assert (two.coverage, two.supported_accuracy) == (1 / 2, 1 / 2)


def test_the_curve_takes_the_supported_first_and_equals_together():
    given = [(N, 0.99), (E, 0.6), (E, 0.9), (C, 0.6), (N, 0.5)]
    marks = mark(claims([N, N, E, C, E]), [Prediction((label,), {label: sure}) for label, sure in given])
    assert coverage_curve(marks) == [(1 / 5, 1), (3 / 5, 2 / 3), (4 / 5, 3 / 4), (1, 3 / 5)]


def test_a_long_curve_is_thinned_and_keeps_its_landmarks():
    given = [Prediction((label := E if at < 333 else N,), {label: at / 1000}) for at in range(1000)]
    curve = coverage_curve(mark(claims([E] * 1000), given))
    assert (len(curve) < 210, (0.333, 1) in curve, curve[-1]) == (True, True, (1, 0.333))


def test_the_interval_of_a_difference_is_scipys_paired_bootstrap():
    draw = random.Random(0).choices
    keys = draw([E, N, C], k=150)
    a, b = ([draw([key, E, N, C], [skill, 1, 1, 1])[0] for key in keys] for skill in (1, 6))
    gold = claims(keys)
    result = compare(gold, *(mark(gold, [Prediction((one,)) for one in run]) for run in (a, b)), [{}, {}])
    assert list(result.differences) == ["accuracy", "macro_f1", "coverage", "supported_accuracy"]
    assert result.differences["macro_f1"].difference == pytest.approx(result.b.macro_f1 - result.a.macro_f1)
    gains = [(y == key) - (x == key) for key, x, y in zip(keys, a, b, strict=True)]
    expected = bootstrap([gains], np.mean, method="percentile", random_state=0).confidence_interval
    assert result.differences["accuracy"].interval == pytest.approx(tuple(expected), abs=0.015)


def test_compare_shows_a_gain_in_f1_where_neither_is_right(nsqa_command, labelled):
    gold = labelled([{"question": "Who?", "answer": "Ana Berg"}])
    a, b = (labelled([{"id": "1", "answer": text}], f"{text}.jsonl") for text in ("Bo", "Berg"))
    result = json.loads(nsqa_command("compare", a, b, "--gold", gold, "--json")[1])
    assert result["differences"]["f1"]["interval"] == pytest.approx([2 / 3, 2 / 3])
    assert (result["a"].keys() ^ result["b"].keys(), result["b"]["run"]["predictions"]["name"]) == (
        set(),
        b.name,
    )
    assert "F1 0.00% 66.67% +66.67" in " ".join(nsqa_command("compare", a, b, "--gold", gold)[1].split())


@pytest.mark.parametrize(("wins", "losses"), [(1, 0), (3, 3), (2, 9), (40, 21), (5100, 4900)])
def test_the_sign_test_is_scipys(wins, losses):
    assert sign_test(wins, losses) == pytest.approx(binomtest(wins, wins + losses).pvalue)
