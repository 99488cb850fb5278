"""Two sets of predictions for the same examples: is one better, and where do they differ?"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from itertools import accumulate
from typing import Any

import numpy as np

from nsqa.evaluation.accuracy import AnyEvaluation, summarise
from nsqa.evaluation.marking import Mark
from nsqa.evaluation.metrics import TITLES, Draws, Ratio, ratios
from nsqa.evaluation.same_answers import same_answer
from nsqa.formats.datasets.gold import Gold
from nsqa.records import Record

_DRAWS = 2000


@dataclass(frozen=True, slots=True)
class Disagreement(Record):
    id: str
    text: str | None
    """The hypothesis, claim or question, if the gold file has it."""
    gold: str
    a: str
    b: str
    a_credit: float
    b_credit: float
    context: str = ""
    """The claim's or the question's."""


@dataclass(frozen=True, slots=True)
class Difference(Record):
    difference: float
    """B's figure less A's."""
    interval: tuple[float, float]
    """The middle 95% of that, when the rows are drawn anew for both at once: a paired bootstrap."""


@dataclass(frozen=True, slots=True)
class RunComparison(Record):
    a: AnyEvaluation
    b: AnyEvaluation
    count: int
    difference: float
    """B's accuracy less A's."""
    a_better: int
    b_better: int
    p_value: float
    """Of the exact two-sided sign test, which is McNemar's exact test where no prediction is a tie."""
    differences: dict[str, Difference]
    """For each figure that both have."""
    rows: tuple[Disagreement, ...]

    def to_dict(self) -> dict[str, Any]:
        return asdict(self) | {"a": self.a.to_dict(), "b": self.b.to_dict()}


def sign_test(wins: int, losses: int) -> float:
    """The chance that a fair coin's tosses split at least as unevenly."""
    count = wins + losses
    ways = accumulate(range(min(wins, losses)), lambda last, k: last * (count - k) // (k + 1), initial=1)
    return min(1.0, 2 * sum(ways) / (1 << count))


def compare(
    gold: Gold, first: Sequence[Mark], second: Sequence[Mark], runs: Sequence[dict[str, Any]]
) -> RunComparison:
    """`runs` are the run records of the two."""
    rows = tuple(
        Disagreement(
            a.row.id, a.row.text, a.row.key, a.predicted, b.predicted, a.credit, b.credit, a.row.context
        )
        for a, b in zip(first, second, strict=True)
        if not _agree(a, b)
    )
    a_better = sum(row.a_credit > row.b_credit for row in rows)
    b_better = sum(row.a_credit < row.b_credit for row in rows)
    p_value = sign_test(a_better, b_better)
    a, b = summarise(gold, first, runs[0]), summarise(gold, second, runs[1])
    of_a, of_b = ratios(gold, first), ratios(gold, second)
    differences = {
        name: _difference(of_a[name], of_b[name], len(first))
        for name in TITLES
        if None not in (getattr(a, name), getattr(b, name))
    }
    counts = len(gold.rows), b.accuracy - a.accuracy, a_better, b_better
    return RunComparison(a, b, *counts, p_value, differences, rows)


def _difference(a: Ratio, b: Ratio, count: int) -> Difference:
    def gap(draws: Draws) -> float:
        first, second = a.value(draws), b.value(draws)
        return np.nan if first is None or second is None else second - first

    random = np.random.default_rng(0)
    gaps = [gap(np.bincount(random.integers(count, size=count), minlength=count)) for _ in range(_DRAWS)]
    low, high = np.nanpercentile(gaps, (2.5, 97.5)).tolist()
    return Difference(gap(None), (low, high))


def _agree(a: Mark, b: Mark) -> bool:
    """Neither the order of a tie or a list nor the wording of an open answer makes a difference."""
    if not a.row.is_open:
        return sorted(a.picks) == sorted(b.picks)
    return a.credit == b.credit and any(
        same_answer(one.predicted, other.predicted, other.prediction.items) for one, other in ((a, b), (b, a))
    )
