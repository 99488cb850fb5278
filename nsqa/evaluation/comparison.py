"""Two sets of predictions for the same examples: is one better, and where do they differ?"""

from collections.abc import Sequence
from dataclasses import dataclass

from nsqa.evaluation.accuracy import AnyEvaluation, summarise
from nsqa.evaluation.marking import Mark
from nsqa.evaluation.same_answers import same_answer
from nsqa.formats.datasets.gold import Gold
from nsqa.records import Record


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
    rows: tuple[Disagreement, ...]


def compare(gold: Gold, first: Sequence[Mark], second: Sequence[Mark]) -> RunComparison:
    from scipy.stats import binomtest  # slow to load, and `evaluate` does without

    rows = tuple(
        Disagreement(
            a.row.id, a.row.text, a.row.key, a.predicted, b.predicted, a.credit, b.credit, a.row.context
        )
        for a, b in zip(first, second, strict=True)
        if not _agree(a, b)
    )
    a_better = sum(row.a_credit > row.b_credit for row in rows)
    b_better = sum(row.a_credit < row.b_credit for row in rows)
    p_value = float(binomtest(a_better, a_better + b_better).pvalue) if a_better + b_better else 1.0
    a, b = summarise(gold, first), summarise(gold, second)
    return RunComparison(a, b, len(gold.rows), b.accuracy - a.accuracy, a_better, b_better, p_value, rows)


def _agree(a: Mark, b: Mark) -> bool:
    """Neither the order of a tie or a list nor the wording of an open answer makes a difference."""
    if not a.row.is_open:
        return sorted(a.picks) == sorted(b.picks)
    return a.credit == b.credit and any(
        same_answer(one.predicted, other.predicted, other.prediction.items) for one, other in ((a, b), (b, a))
    )
