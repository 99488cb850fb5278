"""The figures on labelled pairs, claims and questions."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass, field, replace
from functools import partial
from os import PathLike
from typing import Any, Protocol

from nsqa.errors import InputError
from nsqa.evaluation.breakdowns import confusion, expected_calibration_error, wilson_interval
from nsqa.evaluation.marking import Mark, confidences_of, mark
from nsqa.evaluation.metrics import TITLES, ClassScores, class_scores, ratios
from nsqa.evaluation.report import write_report
from nsqa.evaluation.run_record import run_record
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold, GoldRow, read_gold
from nsqa.formats.datasets.tasks import Problem
from nsqa.formats.predictions.matching import read_predictions
from nsqa.formats.predictions.prediction import Prediction
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.frames import kept_table, readable, to_frame
from nsqa.records import Label, Record
from nsqa.render.pages.notebook import evaluation_html
from nsqa.render.proofs.targets import checked_target
from nsqa.runtime.progress import progress


class Predictor(Protocol):
    def predict(self, records: Iterable[Any], /) -> Iterable[Any]: ...


@dataclass(frozen=True, slots=True, kw_only=True)
class _Figures(Record):
    """A figure that does not suit the task, or that the predictions cannot give, is None."""

    accuracy: float
    count: int
    correct: float
    """A tie of k choices that holds the key counts 1/k."""
    interval: tuple[float, float]
    """Wilson's 95% interval."""
    exact_match: float | None = None
    f1: float | None = None
    macro_f1: float | None = None
    classes: dict[str, ClassScores] | None = None
    coverage: float | None = None
    """The share of results that are supported."""
    supported_accuracy: float | None = None
    """The accuracy among those."""
    run: dict[str, Any] | None = None
    _frame: Callable[[], Any] | None = field(default=None, repr=False, compare=False)

    def to_dict(self) -> dict[str, Any]:
        return {key: value for key, value in asdict(replace(self, _frame=None)).items() if key != "_frame"}

    def to_pandas(self) -> Any:
        """A row for each example: its input columns, its prediction, and what that earned."""
        assert self._frame, "only `evaluate` keeps the examples"
        return self._frame()

    def _repr_html_(self) -> str:
        return evaluation_html(self.to_dict(), TITLES)


@dataclass(frozen=True, slots=True)
class Evaluation(_Figures):
    confusion: dict[str, dict[str, float]]
    """Counts by gold label, then by predicted label."""
    calibration_error: float | None
    """Expected calibration error, where probabilities were given."""


@dataclass(frozen=True, slots=True)
class QuestionEvaluation(_Figures):
    supported_share: float | None
    """The same as `coverage`."""


AnyEvaluation = Evaluation | QuestionEvaluation


def evaluate(
    reasoner: Predictor,
    file: StrPath | Iterable[object],
    *,
    limit: int | None = None,
    report: StrPath | None = None,
    columns: str | Mapping[str, str | int] | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
    labels: str | Sequence[str] | Mapping[int, str] | None = None,
    keys_from: int | None = None,
) -> AnyEvaluation:
    """Score labelled pairs, claims or questions: a file, records, a DataFrame or a Hugging Face dataset.

    `limit` keeps the first few. `report` names an HTML page to write as well.
    """
    reading = ReadOptions(columns, encoding, skip_bad, labels, keys_from)
    path = file if isinstance(file, str | PathLike) else None
    target = None if report is None else checked_target(report, "report", path)
    if not callable(getattr(reasoner, "predict", None)):
        raise InputError(f"expected a reasoner from nsqa.load first, not {type(reasoner).__name__}.")
    gold = first_rows(read_gold(readable(file, reading), reading), limit)
    marks = mark_results(reasoner, gold, explained=True)
    evaluation = summarise(gold, marks, run_record(gold, reading, reasoner, limit=limit, strict=False))
    if target:
        write_report(target, gold, marks, evaluation.to_dict())
    return replace(evaluation, _frame=partial(_frame, marks, kept_table(file), evaluation.f1 is not None))


def _frame(marks: Sequence[Mark], table: object, of_texts: bool) -> Any:
    return to_frame(
        [(one.row.source, one.row.fields, one.columns(of_texts=of_texts)) for one in marks], table
    )


def first_rows(gold: Gold, limit: int | None) -> Gold:
    if limit is not None and (not isinstance(limit, int) or limit < 1):
        raise InputError(f"the limit must be a whole number, 1 or more, not {limit!r:.60}.")
    return replace(gold, rows=gold.rows[:limit])


def evaluate_labelled(reasoner: Predictor, labelled: Sequence[tuple[Problem, str]]) -> AnyEvaluation:
    """Like `evaluate`, for records in memory, each with its label or key."""
    gold = Gold.of(labelled)
    return summarise(gold, mark_results(reasoner, gold))


def mark_results(reasoner: Predictor, gold: Gold, *, explained: bool = False) -> list[Mark]:
    """Explanations take most of the memory, so they are kept only if `explained`."""
    results = reasoner.predict(row.problem for row in gold.rows)
    made = map(Prediction.of, progress("Evaluating", results, total=len(gold.rows), unit=gold.task))
    return mark(gold, (one if explained else replace(one, result=None) for one in made))


def mark_file(path: StrPath, gold: Gold, *, skip_extra: bool, limit: int | None = None) -> list[Mark]:
    """The rows after `limit` may have predictions or not."""
    scored = first_rows(gold, limit)
    spare = {row.id for row in gold.rows[len(scored.rows) :]}
    return mark(scored, read_predictions(path, scored, skip_extra=skip_extra, spare=spare))


def score_labels(gold: Sequence[Label], predicted: Iterable[Label]) -> Evaluation:
    """For the labels of pairs alone."""
    keys = Gold(Task.PAIR, [GoldRow("", label, None, None) for label in gold])
    evaluation = summarise(keys, mark(keys, (Prediction((label,)) for label in predicted)))
    assert isinstance(evaluation, Evaluation)
    return evaluation


def summarise(gold: Gold, marks: Sequence[Mark], run: dict[str, Any] | None = None) -> AnyEvaluation:
    correct = math.fsum(one.credit for one in marks)
    figures: dict[str, Any] = {name: one.value() for name, one in ratios(gold, marks).items()}
    figures |= {
        "count": len(marks),
        "correct": correct if gold.task == Task.QUESTION else int(correct),
        "interval": wilson_interval(correct, len(marks)),
        "classes": class_scores(gold, marks),
        "run": run,
    }
    if gold.task == Task.QUESTION:
        return QuestionEvaluation(figures.get("coverage"), **figures)
    return Evaluation(confusion(gold, marks), expected_calibration_error(*confidences_of(marks)), **figures)
