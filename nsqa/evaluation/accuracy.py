"""Accuracy on labelled pairs, claims and questions."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any, Protocol

from nsqa.evaluation.breakdowns import confusion, expected_calibration_error, wilson_interval
from nsqa.evaluation.marking import Mark, confidences_of, mark
from nsqa.evaluation.report import write_report
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold, GoldRow, read_gold
from nsqa.formats.datasets.tasks import Problem
from nsqa.formats.predictions.matching import read_predictions
from nsqa.formats.predictions.prediction import Prediction
from nsqa.formats.read_options import ReadOptions
from nsqa.records import Label, Record
from nsqa.render.pages.notebook import evaluation_html
from nsqa.render.proofs.targets import checked_target
from nsqa.runtime.progress import progress


class Predictor(Protocol):
    def predict(self, records: Iterable[Any], /) -> Iterable[Any]: ...


@dataclass(frozen=True, slots=True)
class _Figures(Record):
    accuracy: float
    count: int
    correct: float
    """A tie of k choices that holds the key counts 1/k."""
    interval: tuple[float, float]
    """Wilson's 95% interval."""

    def _repr_html_(self) -> str:
        return evaluation_html(self.to_dict())


@dataclass(frozen=True, slots=True)
class Evaluation(_Figures):
    confusion: dict[str, dict[str, float]]
    """Counts by gold label, then by predicted label."""
    calibration_error: float | None = None
    """Expected calibration error, where probabilities were given."""


@dataclass(frozen=True, slots=True)
class QuestionEvaluation(_Figures):
    supported_share: float | None
    """None for a file of predictions that does not say which are supported."""
    supported_accuracy: float | None
    """The accuracy among the supported answers, if there are any."""


AnyEvaluation = Evaluation | QuestionEvaluation


def evaluate(
    reasoner: Predictor,
    file: StrPath,
    *,
    report: StrPath | None = None,
    columns: str | Mapping[str, str | int] | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> AnyEvaluation:
    """Score a file of labelled pairs, claims or questions. `report` names an HTML page to write as well."""
    target = None if report is None else checked_target(report, "report", file)
    gold = read_gold(file, ReadOptions(columns, encoding, skip_bad))
    marks = mark_results(reasoner, gold, explained=target is not None)
    evaluation = summarise(gold, marks)
    if target:
        write_report(target, gold, marks, evaluation.to_dict(), {})
    return evaluation


def evaluate_labelled(reasoner: Predictor, labelled: Sequence[tuple[Problem, str]]) -> AnyEvaluation:
    """Like `evaluate`, for records in memory, each with its label or key."""
    gold = Gold.of(labelled)
    return summarise(gold, mark_results(reasoner, gold))


def mark_results(reasoner: Predictor, gold: Gold, *, explained: bool = False) -> list[Mark]:
    """Explanations take most of the memory, so they are kept only if `explained`."""
    results = reasoner.predict(row.problem for row in gold.rows)
    made = map(Prediction.of, progress("Evaluating", results, total=len(gold.rows), unit=gold.task))
    return mark(gold, (one if explained else replace(one, result=None) for one in made))


def mark_file(path: StrPath, gold: Gold, *, skip_extra: bool) -> list[Mark]:
    return mark(gold, read_predictions(path, gold, skip_extra=skip_extra))


def score_labels(gold: Sequence[Label], predicted: Iterable[Label]) -> Evaluation:
    """For the labels of pairs alone."""
    keys = Gold(Task.PAIR, [GoldRow("", label, None, None) for label in gold])
    return _summarise_verdicts(keys, mark(keys, (Prediction((label,)) for label in predicted)))


def summarise(gold: Gold, marks: Sequence[Mark]) -> AnyEvaluation:
    if gold.task != Task.QUESTION:
        return _summarise_verdicts(gold, marks)
    supported = [one.credit for one in marks if one.prediction.supported]
    is_known = any(one.prediction.supported is not None for one in marks)
    return QuestionEvaluation(
        *_accuracy(math.fsum(one.credit for one in marks), len(marks)),
        supported_share=len(supported) / len(marks) if is_known else None,
        supported_accuracy=fmean(supported) if supported else None,
    )


def _summarise_verdicts(gold: Gold, marks: Sequence[Mark]) -> Evaluation:
    figures = _accuracy(sum(one.credit == 1 for one in marks), len(marks))
    return Evaluation(*figures, confusion(gold, marks), expected_calibration_error(*confidences_of(marks)))


def _accuracy(correct: float, count: int) -> tuple[float, int, float, tuple[float, float]]:
    return correct / count, count, correct, wilson_interval(correct, count)
