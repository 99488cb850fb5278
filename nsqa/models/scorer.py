"""The scorer: a cross-encoder that reads stored facts against a statement, or against a question's choice."""

from collections.abc import Mapping, Sequence
from typing import NoReturn

import numpy as np

from nsqa.errors import InputError
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.second_opinion import Advised, SecondOpinion
from nsqa.models.neural import Floats

SCORER_FILE = "scorer.safetensors"


class Scorer:
    """`selector` holds the weights of the selector that it was trained with."""

    def __init__(
        self, model: ExportedModel, selector: Mapping[str, Floats], advice: SecondOpinion | None = None
    ) -> None:
        self._model, self.selector, self._advised = model, selector, Advised(model, advice)

    def read(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """(pairs, 3): what the facts make of the statement, in the order of `Label`."""
        return self._model.probabilities(pairs)

    def read_choices(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """The same, for ranking. An adviser has a say only here: it would take a loose chain for a proof."""
        return self._advised.probabilities(pairs)


def no_scorer() -> NoReturn:
    raise InputError(
        "this model judges pairs only: it has no scorer for questions and claims. "
        "Use the model `default`, or train a scorer with `nsqa train`."
    )


def plausibility(probabilities: Floats) -> Floats:
    """What ranks choices: the log-odds of entailment against contradiction. (pairs, 3) to (pairs,)."""
    logs = np.log(np.maximum(probabilities, 1e-20))
    return np.asarray(logs[:, 0] - logs[:, 2], np.float32)
