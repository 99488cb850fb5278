"""The figures that suit a kind of task. Each is a ratio of sums over the rows, so rows can be redrawn."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from nsqa.evaluation.breakdowns import place_in_confusion
from nsqa.evaluation.marking import Mark
from nsqa.formats.datasets.gold import Gold
from nsqa.records import Record

TITLES = {
    "accuracy": "accuracy",
    "exact_match": "exact match",
    "f1": "F1",
    "macro_f1": "macro F1",
    "coverage": "coverage",
    "supported_accuracy": "supported accuracy",
}
_CURVE_POINTS = 200

Draws = NDArray[np.intp] | None
"""How often each row counts. None is once."""


class Ratio:
    """What each row earns, and of how much. With a column for each class, it is their ratios' mean."""

    def __init__(self, earned: ArrayLike, possible: ArrayLike = 1) -> None:
        self._earned = np.asarray(earned, float)
        self._possible = np.broadcast_to(np.asarray(possible, float), self._earned.shape).copy()

    def value(self, draws: Draws = None) -> float | None:
        """A share of nothing is None."""
        weights = np.ones(len(self._earned)) if draws is None else draws
        earned, possible = np.atleast_1d(weights @ self._earned, weights @ self._possible)
        return float(np.mean(earned[possible > 0] / possible[possible > 0])) if possible.any() else None


@dataclass(frozen=True, slots=True)
class ClassScores(Record):
    precision: float
    recall: float
    f1: float
    count: int
    """Of the rows with this gold label."""


def ratios(gold: Gold, marks: Sequence[Mark]) -> dict[str, Ratio]:
    """Those among `TITLES` that these marks have."""
    credits = np.array([one.credit for one in marks])
    found = {"accuracy": Ratio(credits)}
    if classes := _classes(gold):
        wanted, given = _indicators(marks, classes)
        found["macro_f1"] = Ratio(2 * wanted * given, wanted + given)
    elif any(row.is_open for row in gold.rows):
        texts = [one.text_scores for one in marks]
        matches, overlaps = zip(*(one or (0, 0) for one in texts), strict=True)
        is_open = [one is not None for one in texts]
        found |= {"exact_match": Ratio(matches, is_open), "f1": Ratio(overlaps, is_open)}
    if any(one.scored.is_settled is not None for one in marks):
        supported = [bool(one.scored.is_settled) for one in marks]
        found |= {"coverage": Ratio(supported), "supported_accuracy": Ratio(credits * supported, supported)}
    return found


def class_scores(gold: Gold, marks: Sequence[Mark]) -> dict[str, ClassScores] | None:
    """As scikit-learn has them: for each label that is gold or predicted, with 0 for a share of nothing."""
    if not (classes := _classes(gold)):
        return None
    wanted, given = _indicators(marks, classes)
    totals = (one.sum(axis=0).tolist() for one in (wanted * given, wanted, given))
    return {
        name: ClassScores(right / (picked or 1), right / (count or 1), 2 * right / (count + picked), count)
        for name, right, count, picked in zip(classes, *totals, strict=True)
        if count or picked
    }


def _classes(gold: Gold) -> list[str]:
    """Yes and no are labels where there is no other answer. "Don't know" is one only if a key says so."""
    if gold.classes:
        return [label.value for label in gold.classes]
    others = [row for row in gold.rows if not row.is_yes_no]
    if len(others) == len(gold.rows) or any(row.answers or not row.is_open for row in others):
        return []
    return ["yes", "no", *["unknown"] * bool(others)]


def _indicators(marks: Sequence[Mark], classes: list[str]) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """A row for each mark, with 1 under its gold class; and the same for its predicted class."""
    places = np.array([(row, pick) for row, [pick] in map(place_in_confusion, marks)])
    return (places[:, :1] == classes).astype(np.intp), (places[:, 1:] == classes).astype(np.intp)


class CurvePoint(NamedTuple):
    coverage: float
    accuracy: float


def coverage_curve(marks: Sequence[Mark]) -> list[CurvePoint]:
    """The accuracy of the surest results, for ever more of them. Those that are equally sure come together.

    Supported results come first, so the curve passes through `coverage` and `supported_accuracy`.
    """
    groups = defaultdict(list)
    for one in marks:
        groups[bool(one.scored.is_settled), bool(one.picks), one.sureness or 0].append(one.credit)
    ranks = sorted(groups, reverse=True)
    sizes, earned = np.cumsum([(len(groups[rank]), sum(groups[rank])) for rank in ranks], axis=0).T.tolist()
    last = {  # in each step of the plot
        (rank[0], size * _CURVE_POINTS // len(marks)): CurvePoint(size / len(marks), credit / size)
        for rank, size, credit in zip(ranks, sizes, earned, strict=True)
    }
    return list(last.values())
