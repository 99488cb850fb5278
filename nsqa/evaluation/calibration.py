"""How far a model's confidence is from its accuracy."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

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
