"""From the verifier's reading to calibrated probabilities.

pipelines/reading/calibrate_claims.py fits the weights.
"""

import math
import tomllib
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from nsqa.models.neural import Floats
from nsqa.reasoning.alignment import Alignment
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.thresholds import VETOED

CALIBRATION = Path(__file__).with_name("confidence.toml")
_WEIGHTS = tomllib.loads(CALIBRATION.read_text("utf-8"))


def signals(
    statement: Statement, reading: Floats, alignment: Alignment, *, has_subject: bool
) -> dict[str, float]:
    entailment, _, contradiction = (math.log(one / (1 - one)) for one in reading.clip(1e-3, 1 - 1e-3))
    return {
        "bias": 1.0,
        "entailment": entailment,
        "contradiction": contradiction,
        "subject": has_subject,
        "gap": bool(alignment.fault),
        "rival": alignment.has_rival_amount,
        "length": math.log(len(statement.text.split()) / 10),
    }


def calibrated(statement: Statement, measured: Mapping[str, float]) -> Floats:
    """Two logistic regressions. A sentence of a response has weights that are fitted to whole responses."""
    entailment, contradiction = (
        1 / (1 + math.exp(-sum(weight * measured[name] for name, weight in _WEIGHTS[table].items())))
        for table in ("response" if statement.is_one_of_several else "claim", "contradiction")
    )
    # Where neither is likelier than not, neutral is the likeliest.
    is_denied = contradiction > 0.5 > entailment
    room = 1 - entailment if is_denied else (1 - entailment if entailment > 0.5 else 1 - 2 * entailment) / 2
    contradiction = min(contradiction, room)
    return np.array([entailment, 1 - entailment - contradiction, contradiction], np.float32)


def vetoed(chances: Floats) -> Floats:
    """Left open, but in the same order as before, so that a user's threshold still means something."""
    entailment, _, contradiction = VETOED * chances
    return np.array([entailment, 1 - entailment - contradiction, contradiction], np.float32)
