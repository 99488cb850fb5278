"""What each prediction earns. A model's results and a file's rows are marked by the same rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from nsqa.evaluation.same_answers import same_answer
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold, GoldRow
from nsqa.formats.predictions.prediction import Prediction
from nsqa.records import Label

NO_ANSWER = "don't know"


@dataclass(frozen=True, slots=True)
class Mark:
    row: GoldRow
    prediction: Prediction
    picks: tuple[str, ...]
    """The prediction's, as they are scored."""
    credit: float
    confidence: float | None

    @property
    def predicted(self) -> str:
        return ";".join(self.picks) or NO_ANSWER


def classes_of(gold: Gold) -> list[Label]:
    """Pairs have two classes if no gold label is contradiction, as in SciTail. Claims always have three."""
    if gold.task == Task.CLAIM or any(row.key == Label.CONTRADICTION for row in gold.rows):
        return list(Label)
    return [Label.ENTAILMENT, Label.NEUTRAL]


def mark(gold: Gold, predictions: Iterable[Prediction]) -> list[Mark]:
    """The predictions are in the order of the gold rows."""
    paired = zip(gold.rows, predictions, strict=True)
    if gold.task == Task.QUESTION:
        return [_mark_answer(row, prediction) for row, prediction in paired]
    classes = classes_of(gold)
    return [_mark_verdict(row, prediction, classes) for row, prediction in paired]


def _mark_answer(row: GoldRow, prediction: Prediction) -> Mark:
    """1/k for a tie of k choices that holds the key. Without choices, 1 for the key's text, normalised."""
    picks = prediction.picks
    if row.is_open:
        credit = float(same_answer(row.key, picks[0] if picks else None, prediction.items))
        return Mark(row, prediction, picks, credit, None)
    confidence = prediction.probabilities.get(picks[0])
    return Mark(row, prediction, picks, row.credit(picks), confidence)


def _mark_verdict(row: GoldRow, prediction: Prediction, classes: Sequence[Label]) -> Mark:
    [label], chances = prediction.picks, prediction.probabilities
    confidence = chances.get(label)
    if Label.CONTRADICTION not in classes and label != Label.ENTAILMENT:
        label = Label.NEUTRAL
        confidence = 1 - chances[Label.ENTAILMENT] if Label.ENTAILMENT in chances else None
    return Mark(row, prediction, (label,), float(label == row.key), confidence)


def confidences_of(marks: Sequence[Mark]) -> tuple[list[float], list[float]]:
    """The confidences that are known, and the credit that goes with each."""
    known = [(one.confidence, one.credit) for one in marks if one.confidence is not None]
    return [confidence for confidence, _ in known], [credit for _, credit in known]
