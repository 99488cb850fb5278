"""The scorer: a cross-encoder that reads stored facts against a statement, or against a question's choice."""

import numpy as np

from nsqa.models.neural import Floats

SCORER_FILE = "scorer.safetensors"


def plausibility(probabilities: Floats) -> Floats:
    """What ranks choices: the log-odds of entailment against contradiction. (pairs, 3) to (pairs,)."""
    logs = np.log(np.maximum(probabilities, 1e-20))
    return logs[:, 0] - logs[:, 2]
