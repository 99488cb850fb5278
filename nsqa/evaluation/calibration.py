"""How far a model's confidence is from its accuracy."""

from collections.abc import Sequence

import numpy as np

_BINS = 15


def expected_calibration_error(confidences: Sequence[float], correct: Sequence[bool]) -> float:
    """The gap between confidence and accuracy in bins of equal width, averaged over the pairs."""
    gaps, _ = np.histogram(confidences, _BINS, (0, 1), weights=np.subtract(confidences, correct))
    return float(np.abs(gaps).sum() / len(confidences))
