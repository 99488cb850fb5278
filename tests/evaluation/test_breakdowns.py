import pytest

from nsqa.evaluation.breakdowns import calibration_bins, expected_calibration_error


def test_the_error_agrees_with_a_worked_example():
    # Four pairs at 0.9 of which three are right, and one at 0.55 that is right: (4 * 0.15 + 0.45) / 5.
    error = expected_calibration_error([0.9] * 4 + [0.55], [True, True, True, False, True])
    assert error == pytest.approx(0.21)


def test_confidence_that_equals_accuracy_has_no_error():
    assert expected_calibration_error([0.5, 0.5, 1.0], [True, False, True]) == pytest.approx(0)


def test_only_bins_that_hold_examples_are_given():
    bins = calibration_bins([0.55, 0.94, 1.0], [1, 0, 0.5])
    assert bins == [(1, 0.55, 1), (2, pytest.approx(0.97), 0.25)]
