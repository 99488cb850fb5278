import numpy as np
import pytest

from nsqa.models.aggregator import RETRIEVED_FACTS, Signals
from nsqa.models.neural import NeuralScores


@pytest.fixture
def signals():
    """Signals from a row of three probabilities, a matcher score and a lookup score for each sub-fact."""

    def make(neural, matcher, lookup, pair=None):
        neural = np.array(neural, np.float32)
        similarities = np.zeros((len(neural), RETRIEVED_FACTS), np.float32)
        similarities[:, 0] = lookup
        whole = neural[0] if pair is None else np.array(pair, np.float32)
        vectors = np.zeros((len(neural), 2), np.float32)
        return Signals(NeuralScores(whole, neural, vectors), np.array(matcher, np.float32), similarities)

    return make
