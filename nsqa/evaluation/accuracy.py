"""Accuracy on labelled pairs, claims and questions."""

import math
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any, Protocol

from nsqa.evaluation.calibration import expected_calibration_error
from nsqa.evaluation.intervals import wilson_interval
from nsqa.evaluation.marking import Mark, classes_of, confidences_of, mark
from nsqa.evaluation.report import write_report
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold, read_gold
from nsqa.formats.predictions.prediction import Prediction
from nsqa.formats.read_options import ReadOptions
from nsqa.records import Label, Pair, Question, Record
from nsqa.render.pages.notebook import evaluation_html
from nsqa.render.proofs.targets import checked_target
from nsqa.runtime.progress import progress


class Predictor(Protocol):
    def predict(self, records: Iterable[Any], /) -> Iterable[Any]: ...


@dataclass(frozen=True, slots=True)
class _Figures(Record):
    def _repr_html_(self) -> str:
        return evaluation_html(self.to_dict())


@dataclass(frozen=True, slots=True)
class Evaluation(_Figures):
    accuracy: float
    count: int
    correct: int
    interval: tuple[float, float]
    """Wilson's 95% interval."""
    confusion: dict[str, dict[str, int]]
    """Counts by gold label, then by predicted label."""
    calibration_error: float | None = None
    """Expected calibration error, where probabilities were given."""


@dataclass(frozen=True, slots=True)
class QuestionEvaluation(_Figures):
    accuracy: float
    count: int
    correct: float
    """A tie of k choices that holds the key counts 1/k."""
    interval: tuple[float, float]
    """Wilson's 95% interval."""
    supported_share: float | None
    """None for a file of predictions that does not say which are supported."""
    supported_accuracy: float | None
    """The accuracy among the supported answers, if there are any."""


def evaluate(
    reasoner: Predictor,
    file: StrPath,
    *,
    report: StrPath | None = None,
    columns: str | Mapping[str, str | int] | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Evaluation | QuestionEvaluation:
    """Score a file of labelled pairs, claims or questions. `report` names an HTML page to write as well."""
    target = None if report is None else checked_target(report, "report", file)
    gold = read_gold(file, ReadOptions(columns, encoding, skip_bad))
    marks = mark(gold, predictions_of(reasoner, gold, explained=target is not None))
    evaluation = summarise(gold, marks)
    if target:
        write_report(target, gold, marks, evaluation.to_dict(), {})
    return evaluation


def evaluate_pairs(reasoner: Predictor, labelled: Sequence[tuple[Pair, Label]]) -> Evaluation:
    gold = Gold.of(Task.PAIR, labelled)
    return _summarise_verdicts(gold, mark(gold, predictions_of(reasoner, gold)))


def evaluate_questions(reasoner: Predictor, labelled: Sequence[tuple[Question, str]]) -> QuestionEvaluation:
    gold = Gold.of(Task.QUESTION, labelled)
    return _summarise_answers(mark(gold, predictions_of(reasoner, gold)))


def predictions_of(reasoner: Predictor, gold: Gold, *, explained: bool = False) -> Iterator[Prediction]:
    """Explanations take most of the memory, so they are kept only if `explained`."""
    results = reasoner.predict(row.problem for row in gold.rows)
    for result in progress("Evaluating", results, total=len(gold.rows), unit=gold.task):
        prediction = Prediction.of(result)
        yield prediction if explained else replace(prediction, result=None)


def summarise(gold: Gold, marks: Sequence[Mark]) -> Evaluation | QuestionEvaluation:
    return _summarise_answers(marks) if gold.task == Task.QUESTION else _summarise_verdicts(gold, marks)


def _summarise_answers(marks: Sequence[Mark]) -> QuestionEvaluation:
    correct = math.fsum(one.credit for one in marks)
    supported = [one.credit for one in marks if one.prediction.supported]
    is_known = any(one.prediction.supported is not None for one in marks)
    return QuestionEvaluation(
        accuracy=correct / len(marks),
        count=len(marks),
        correct=correct,
        interval=wilson_interval(correct, len(marks)),
        supported_share=len(supported) / len(marks) if is_known else None,
        supported_accuracy=math.fsum(supported) / len(supported) if supported else None,
    )


def _summarise_verdicts(gold: Gold, marks: Sequence[Mark]) -> Evaluation:
    evaluation = score_labels(
        [Label(row.key) for row in gold.rows],
        (Label(one.predicted) for one in marks),
        three_classes=Label.CONTRADICTION in classes_of(gold),
    )
    confidences, credits = confidences_of(marks)
    error = expected_calibration_error(confidences, credits) if confidences else None
    return replace(evaluation, calibration_error=error)


def score_labels(
    gold: Sequence[Label], predicted: Iterable[Label], *, three_classes: bool = False
) -> Evaluation:
    """There are three classes if `three_classes` says so, or the gold labels do."""
    classes = (
        list(Label) if three_classes or Label.CONTRADICTION in gold else [Label.ENTAILMENT, Label.NEUTRAL]
    )
    confusion = {row.value: {column.value: 0 for column in classes} for row in classes}
    for truth, guess in zip(gold, predicted, strict=True):
        confusion[truth][guess if guess in classes else Label.NEUTRAL] += 1
    correct = sum(confusion[label][label] for label in classes)
    return Evaluation(correct / len(gold), len(gold), correct, wilson_interval(correct, len(gold)), confusion)
