"""Accuracy on labelled pairs, claims and questions."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from operator import eq
from typing import Any, Protocol

from nsqa.evaluation.calibration import expected_calibration_error
from nsqa.formats.dataset import Task
from nsqa.formats.keys import normal_answer
from nsqa.formats.tasks import Problem, read_labelled
from nsqa.formats.text import StrPath
from nsqa.progress import progress
from nsqa.records import Answer, Claim, Label, Pair, Question, Record, Verdict

_Z_95 = 1.959964


class Predictor(Protocol):
    def predict(self, records: Iterable[Any], /) -> Iterable[Any]: ...


@dataclass(frozen=True, slots=True)
class Evaluation(Record):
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
class QuestionEvaluation(Record):
    accuracy: float
    count: int
    correct: float
    """A tie of k choices that holds the key counts 1/k."""
    interval: tuple[float, float]
    """Wilson's 95% interval."""
    supported_share: float
    supported_accuracy: float | None
    """The accuracy among the supported answers, if there are any."""


def evaluate(reasoner: Predictor, file: StrPath) -> Evaluation | QuestionEvaluation:
    """Score a file of labelled pairs, claims or questions."""
    task, labelled = read_labelled(file)
    return EVALUATORS[task](reasoner, labelled)


def evaluate_pairs(reasoner: Predictor, labelled: Sequence[tuple[Pair, Label]]) -> Evaluation:
    """If no gold label is contradiction, as in SciTail, a predicted one counts as neutral."""
    gold = [label for _, label in labelled]
    return _score_verdicts(gold, _results(reasoner, labelled, Task.PAIR), Label.CONTRADICTION in gold)


def evaluate_claims(reasoner: Predictor, labelled: Sequence[tuple[Claim, Label]]) -> Evaluation:
    gold = [label for _, label in labelled]
    return _score_verdicts(gold, _results(reasoner, labelled, Task.CLAIM), three_classes=True)


def evaluate_questions(reasoner: Predictor, labelled: Sequence[tuple[Question, str]]) -> QuestionEvaluation:
    return score_answers([key for _, key in labelled], _results(reasoner, labelled, Task.QUESTION))


EVALUATORS: dict[Task, Callable[[Predictor, Sequence[Any]], Evaluation | QuestionEvaluation]] = {
    Task.PAIR: evaluate_pairs,
    Task.CLAIM: evaluate_claims,
    Task.QUESTION: evaluate_questions,
}


def _results(reasoner: Predictor, labelled: Sequence[tuple[Problem, str]], task: Task) -> Iterable[Any]:
    results = reasoner.predict(record for record, _ in labelled)
    return progress("Evaluating", results, total=len(labelled), unit=task)


def score_answers(keys: Sequence[str], answers: Iterable[Answer]) -> QuestionEvaluation:
    marks = [(credit(key, answer), answer.supported) for key, answer in zip(keys, answers, strict=True)]
    correct = math.fsum(earned for earned, _ in marks)
    supported = [earned for earned, is_supported in marks if is_supported]
    return QuestionEvaluation(
        accuracy=correct / len(marks),
        count=len(marks),
        correct=correct,
        interval=wilson_interval(correct, len(marks)),
        supported_share=len(supported) / len(marks),
        supported_accuracy=math.fsum(supported) / len(supported) if supported else None,
    )


def credit(key: str, answer: Answer) -> float:
    """1/k for a tie of k choices that holds the key. Without choices, 1 for the key's text, normalised."""
    if answer.choices:
        return (key in answer.best) / len(answer.best)
    return float(normal_answer(key) == normal_answer(answer.answer))


def _score_verdicts(gold: Sequence[Label], verdicts: Iterable[Verdict], three_classes: bool) -> Evaluation:
    predicted, confidences = zip(*(_prediction(verdict, three_classes) for verdict in verdicts), strict=True)
    error = expected_calibration_error(confidences, list(map(eq, predicted, gold)))
    return replace(score_labels(gold, predicted, three_classes=three_classes), calibration_error=error)


def _prediction(verdict: Verdict, three_classes: bool) -> tuple[Label, float]:
    if three_classes or verdict.label == Label.ENTAILMENT:
        return verdict.label, verdict.probabilities[verdict.label]
    return Label.NEUTRAL, 1 - verdict.probabilities[Label.ENTAILMENT]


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


def wilson_interval(correct: float, count: int) -> tuple[float, float]:
    z2 = _Z_95**2
    centre = (correct + z2 / 2) / (count + z2)
    reach = _Z_95 * math.sqrt(correct * (count - correct) / count + z2 / 4) / (count + z2)
    return (0.0 if correct == 0 else centre - reach, 1.0 if correct == count else centre + reach)
