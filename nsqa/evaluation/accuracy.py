"""Accuracy on labelled pairs."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from operator import eq

from nsqa.evaluation.calibration import expected_calibration_error
from nsqa.formats.pairs import read_labelled_pairs
from nsqa.formats.text import StrPath
from nsqa.progress import progress
from nsqa.reasoning.reasoner import Reasoner
from nsqa.records import Label, Pair, Record, Verdict

_Z_95 = 1.959964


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


def evaluate(reasoner: Reasoner, file: StrPath) -> Evaluation:
    """Score labelled pairs. If no gold label is contradiction, a predicted one counts as neutral."""
    return evaluate_pairs(reasoner, list(read_labelled_pairs(file)))


def evaluate_pairs(reasoner: Reasoner, labelled: Sequence[tuple[Pair, Label]]) -> Evaluation:
    verdicts = reasoner.predict(pair for pair, _ in labelled)
    shown = progress("Evaluating", verdicts, total=len(labelled), unit="pair")
    gold = [label for _, label in labelled]
    three_classes = Label.CONTRADICTION in gold
    predicted, confidences = zip(*(_prediction(verdict, three_classes) for verdict in shown), strict=True)
    error = expected_calibration_error(confidences, list(map(eq, predicted, gold)))
    return replace(score_labels(gold, predicted), calibration_error=error)


def _prediction(verdict: Verdict, three_classes: bool) -> tuple[Label, float]:
    if three_classes or verdict.label == Label.ENTAILMENT:
        return verdict.label, verdict.probabilities[verdict.label]
    return Label.NEUTRAL, 1 - verdict.probabilities[Label.ENTAILMENT]


def score_labels(gold: Sequence[Label], predicted: Iterable[Label]) -> Evaluation:
    classes = list(Label) if Label.CONTRADICTION in gold else [Label.ENTAILMENT, Label.NEUTRAL]
    confusion = {row.value: {column.value: 0 for column in classes} for row in classes}
    for truth, guess in zip(gold, predicted, strict=True):
        confusion[truth][guess if guess in classes else Label.NEUTRAL] += 1
    correct = sum(confusion[label][label] for label in classes)
    return Evaluation(correct / len(gold), len(gold), correct, wilson_interval(correct, len(gold)), confusion)


def wilson_interval(correct: int, count: int) -> tuple[float, float]:
    z2 = _Z_95**2
    centre = (correct + z2 / 2) / (count + z2)
    reach = _Z_95 * math.sqrt(correct * (count - correct) / count + z2 / 4) / (count + z2)
    return (0.0 if correct == 0 else centre - reach, 1.0 if correct == count else centre + reach)
