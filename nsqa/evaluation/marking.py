"""What each prediction earns. A model's results and a file's rows are marked by the same rules."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

from nsqa.evaluation.same_answers import same_answer
from nsqa.evaluation.text_scores import TextScores, text_scores
from nsqa.formats.datasets.answer_keys import normal_answer
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold, GoldRow
from nsqa.formats.predictions.prediction import Prediction
from nsqa.records import Label

NO_ANSWER = "don't know"


@dataclass(frozen=True)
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

    @cached_property
    def scored(self) -> Prediction:
        return replace(self.prediction, picks=self.picks)

    @property
    def sureness(self) -> float | None:
        """Its confidence. An open answer has none, and goes by the score of its weakest sub-fact."""
        if not self.row.is_open or not self.picks or not (result := self.prediction.result):
            return self.confidence
        return min((row.scores.neural for row in result.sub_facts), default=None)

    @cached_property
    def text_scores(self) -> TextScores | None:
        return text_scores(next(iter(self.picks), None), self.row.answers) if self.row.is_open else None

    def columns(self, *, of_texts: bool) -> dict[str, Any]:
        """For a DataFrame. Unless its set is `of_texts`, a key such as True is a label: yes."""
        key = normal_answer(self.row.key) if self.row.is_yes_no and not of_texts else self.row.key
        texts = self.text_scores._asdict() if self.text_scores and of_texts else {}
        scored = self.scored.columns() | {"confidence": self.confidence}
        return {"gold": key, "credit": self.credit, **texts, **scored}


def mark(gold: Gold, predictions: Iterable[Prediction]) -> list[Mark]:
    """The predictions are in the order of the gold rows."""
    paired = zip(gold.rows, predictions, strict=True)
    if gold.task == Task.QUESTION:
        return [_mark_answer(row, prediction) for row, prediction in paired]
    return [_mark_verdict(row, prediction, gold.classes) for row, prediction in paired]


def _mark_answer(row: GoldRow, prediction: Prediction) -> Mark:
    """1/k for a tie of k choices that holds the key. Without choices, 1 for the key's text, normalised."""
    picks = prediction.picks
    if row.is_open:
        answer = picks[0] if picks else None
        credit = float(any(same_answer(key, answer, prediction.items) for key in row.answers or [row.key]))
        return Mark(row, prediction, picks, credit, None)
    confidence = prediction.probabilities.get(picks[0])
    return Mark(row, prediction, picks, row.credit(picks), confidence)


def _mark_verdict(row: GoldRow, prediction: Prediction, classes: Sequence[Label]) -> Mark:
    label, chances = Label(*prediction.picks), prediction.probabilities
    confidence = chances.get(label)
    if Label.CONTRADICTION not in classes and label != Label.ENTAILMENT:
        label = Label.NEUTRAL
        confidence = 1 - chances[Label.ENTAILMENT] if Label.ENTAILMENT in chances else None
    return Mark(row, prediction, (label,), float(label == row.key), confidence)


def confidences_of(marks: Sequence[Mark]) -> tuple[list[float], list[float]]:
    """The confidences that are known, and the credit that goes with each."""
    known = [(one.confidence, one.credit) for one in marks if one.confidence is not None]
    return [confidence for confidence, _ in known], [credit for _, credit in known]
