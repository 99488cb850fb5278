"""How likely a proposition's slots are right: a logistic model over cues of a doubtful parse."""

import math
import tomllib
from pathlib import Path

from nsqa.clauses.propositions import Proposition
from nsqa.parsing import Tree

WEIGHTS_FILE = Path(__file__).with_suffix(".toml")
_WEIGHTS: dict[str, float] = tomllib.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))


def cues(tree: Tree, found: Proposition) -> dict[str, float]:
    return {"bias": 1.0}


def confidence(tree: Tree, found: Proposition) -> float:
    logit = sum(_WEIGHTS[name] * value for name, value in cues(tree, found).items())
    return round(1 / (1 + math.exp(-logit)), 3)
