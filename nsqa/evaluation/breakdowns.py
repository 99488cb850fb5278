"""Accuracy taken apart: by gold and predicted answer, by kind of support, and by confidence."""

import math
from collections import defaultdict
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

import numpy as np

from nsqa.evaluation.marking import Mark
from nsqa.formats.datasets.answer_keys import normal_answer
from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.gold import Gold
from nsqa.records import Label, Support, Verdict

_Z_95 = 1.959964
_REPLIES = ("yes", "no", "unknown")
_TEXT, _OTHER_TEXT, _OTHER = "text", "other text", "other"


class Basis(StrEnum):
    """What a whole result rests on."""

    PREMISE = "premise"
    BOTH = "premise and stored facts"
    CONTEXT = "context"
    CONTEXT_AND_KNOWLEDGE = "context and stored facts"
    CONTEXT_OR_KNOWLEDGE = "context or stored facts"
    KNOWLEDGE = "stored facts"
    PARTLY = "some sub-facts only"
    NONE = "no support"
    CONTRADICTED = "contradicted"
    GUESS = "guess"
    NO_ANSWER = "don't know"


class SupportGroup(NamedTuple):
    name: Basis
    size: int
    accuracy: float
    interval: tuple[float, float]


def wilson_interval(correct: float, count: int) -> tuple[float, float]:
    """How far an accuracy may be off."""
    z2 = _Z_95**2
    centre = (correct + z2 / 2) / (count + z2)
    reach = _Z_95 * math.sqrt(correct * (count - correct) / count + z2 / 4) / (count + z2)
    return (0.0 if correct == 0 else centre - reach, 1.0 if correct == count else centre + reach)


def support_of(mark: Mark) -> Basis | None:
    prediction = mark.prediction
    if prediction.supported is not None:
        return _sources(mark) if prediction.supported else Basis.GUESS if mark.picks else Basis.NO_ANSWER
    if not isinstance(prediction.result, Verdict):
        return None
    supports = {row.support for row in prediction.result.sub_facts}
    if Support.CONTRADICTED in supports:
        return Basis.CONTRADICTED
    if supports <= {Support.NONE}:
        return Basis.NONE
    if Support.NONE in supports:
        return Basis.PARTLY
    if mark.row.context:
        return _sources(mark)
    if supports == {Support.PREMISE}:
        return Basis.PREMISE
    return Basis.KNOWLEDGE if supports == {Support.KNOWLEDGE} else Basis.BOTH


def _sources(mark: Mark) -> Basis:
    """Of a supported answer or claim. A table of predictions does not say which it is."""
    if (result := mark.prediction.result) is None:
        return Basis.CONTEXT_OR_KNOWLEDGE if mark.row.context else Basis.KNOWLEDGE
    if not any(evidence.span for evidence in result.cited):
        return Basis.KNOWLEDGE
    return Basis.CONTEXT_AND_KNOWLEDGE if any(evidence.source for evidence in result.cited) else Basis.CONTEXT


def accuracy_by_support(marks: Sequence[Mark]) -> list[SupportGroup]:
    credits: dict[Basis | None, list[float]] = defaultdict(list)
    for mark in marks:
        credits[support_of(mark)].append(mark.credit)
    totals = ((basis, len(credits[basis]), math.fsum(credits[basis])) for basis in Basis if basis in credits)
    return [
        SupportGroup(basis, size, correct / size, wilson_interval(correct, size))
        for basis, size, correct in totals
    ]


def place_in_confusion(mark: Mark) -> tuple[str, list[str]]:
    """The gold class and the predicted ones. Open answers are yes, no, unknown or some text."""
    if not mark.row.is_open:
        # A file of the wrong kind could have a new pick in every row.
        return mark.row.key, [
            pick if pick == mark.row.key or _is_class(pick, mark) else _OTHER for pick in mark.picks
        ]
    key, answer = normal_answer(mark.row.key), normal_answer(mark.picks[0] if mark.picks else None)
    text = _TEXT if mark.credit else _OTHER_TEXT
    return key if key in _REPLIES else _TEXT, [answer if answer in _REPLIES else text]


def _is_class(pick: str, mark: Mark) -> bool:
    return pick in mark.row.labels if mark.row.labels else len(pick) == 1 or pick in set(Label)


def confusion(gold: Gold, marks: Sequence[Mark]) -> dict[str, dict[str, float]]:
    """Counts by gold class, then by predicted class. A tie of k choices adds 1/k to each."""
    places = list(map(place_in_confusion, marks))
    if gold.task == Task.QUESTION:
        rows = sorted({row for row, _ in places}, key=lambda name: (name.isdigit(), len(name), name))
        columns = rows + sorted({pick for _, picks in places for pick in picks}.difference(rows))
    else:
        rows = columns = [label.value for label in gold.classes]
    counts: dict[str, dict[str, float]] = {row: dict.fromkeys(columns, 0) for row in rows}
    for row, picks in places:
        for pick in picks:
            counts[row][pick] += 1 / len(picks) if len(picks) > 1 else 1
    return counts


_BINS = 15


class Bin(NamedTuple):
    size: int
    confidence: float
    accuracy: float


def calibration_bins(confidences: Sequence[float], correct: Sequence[float]) -> list[Bin]:
    """The bins of equal width that are not empty, each with its means."""
    sizes, believed, earned = (
        np.histogram(confidences, _BINS, (0, 1), weights=weights)[0].tolist()
        for weights in (None, np.array(confidences, float), np.array(correct, float))
    )
    return [
        Bin(size, confidence / size, credit / size)
        for size, confidence, credit in zip(sizes, believed, earned, strict=True)
        if size
    ]


def expected_calibration_error(confidences: Sequence[float], correct: Sequence[float]) -> float | None:
    """The gap between confidence and accuracy in each bin, averaged over the examples, if any."""
    gaps = [one.size * abs(one.confidence - one.accuracy) for one in calibration_bins(confidences, correct)]
    return sum(gaps) / len(confidences) if gaps else None
