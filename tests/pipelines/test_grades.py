import pytest
from sklearn.metrics import balanced_accuracy_score, f1_score

from nsqa.formats.datasets.published.rows import PublishedRow, RowKind
from nsqa.records import Label
from pipelines.benchmarks.scoreboard.grades import Reply, figures, grade

E, N, C = Label


def question(*answers, kind=RowKind.OPEN):
    return PublishedRow("1", kind, "?", "page", answers=answers)


def claim(label, two_class=False):
    return PublishedRow("1", RowKind.CLAIM, ".", "page", label=label, two_class=two_class)


@pytest.mark.parametrize(
    ("row", "given", "expected"),
    [
        (question("1812"), "in March 1812", "right"),
        (question("1812"), "on 3 March 1812", "wrong"),
        (question("the river", "Arn"), "Arn", "right"),
        (question("Ana, Bo, Cy, Di"), "Di, Cy, Bo and Ana", "right"),
        (question("Ana, Bo, Cy, Di"), "Ana", "wrong"),
        (question("neutral"), "neutral", "right"),
        (question(), "Arn", "wrong"),
        (question(), None, "unknown"),
        (question("A", kind=RowKind.CHOICE), "A", "right"),
        (question("no", kind=RowKind.YES_NO), "no one", "wrong"),
        (claim(C), C, "right"),
        (claim(E), N, "unknown"),
        (claim(N), N, "unknown"),
        (claim(N), C, "wrong"),
        (claim(N, two_class=True), C, "unknown"),
        (claim(N, two_class=True), E, "wrong"),
        (claim(E, two_class=True), C, "wrong"),
    ],
)
def test_grades(row, given, expected):
    assert grade(row, Reply(given)) == expected


def test_right_is_over_answerable_rows_and_precision_over_results_given():
    rows = [question("Arn"), question("1812"), question("Ana"), question("Bo"), question(), question()]
    replies = [Reply("Arn"), Reply("in 1812"), Reply("Cy"), Reply(refusal="too long"), Reply("Di"), Reply()]
    assert figures(rows, replies) == pytest.approx(
        {
            **{"rows": 6, "answerable": 4, "right": 2, "wrong": 2, "unknown": 2},
            **{"false_supported": 2, "refused": 1, "right_share": 2 / 4, "precision": 2 / 4},
            "f1": (1 + 2 / 3) / 4,
        }
    )


def test_a_verdict_on_a_neutral_row_costs_precision_and_false_support_is_counted_apart():
    found = figures([claim(label) for label in (E, C, N, N, N)], [Reply(label) for label in (E, E, E, C, N)])
    assert (found["right_share"], found["precision"], found["accuracy"]) == (1 / 2, 1 / 4, 2 / 5)
    assert (found["wrong"], found["false_supported"]) == (3, 2)


def test_a_guess_counts_for_accuracy_alone():
    rows = [question("A", kind=RowKind.CHOICE)] * 4
    found = figures(rows, [Reply("A", "A"), Reply(None, "A"), Reply(None, "A"), Reply(None, "B")])
    assert (found["right_share"], found["precision"], found["accuracy"]) == (1 / 4, 1, 3 / 4)


def test_two_class_figures_equal_scikit_learns():
    gold, given = (E, E, E, N, N, N, N, N), (E, N, C, E, N, C, None, N)
    found = figures([claim(label, two_class=True) for label in gold], list(map(Reply, given)))
    sides = [[label != E for label in labels] for labels in (gold, given)]
    assert found["accuracy"] == 5 / 8
    assert found["balanced_accuracy"] == pytest.approx(balanced_accuracy_score(*sides))
    assert found["unsupported_f1"] == pytest.approx(f1_score(*sides))


def test_there_is_no_precision_when_nothing_is_given():
    assert figures([question("Arn")], [Reply()])["precision"] is None
