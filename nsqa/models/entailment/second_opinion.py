"""A larger model reads the pairs that a smaller one is unsure of, and the two readings are blended."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from nsqa.models.entailment.config import Consultation
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.neural import Floats, log_probabilities, softmax


@dataclass(frozen=True)
class SecondOpinion:
    model: ExportedModel
    consultation: Consultation

    def on(self, pairs: Sequence[SpannedPair], verdicts: Sequence[Floats]) -> list[Floats]:
        doubtful = {pairs[n]: None for n, row in enumerate(verdicts) if row.max() < self.consultation.below}
        opinions = dict(zip(doubtful, self.model.read(list(doubtful)), strict=True))
        return [
            blend(row, opinions[pair][0], self.consultation) if pair in opinions else row
            for pair, row in zip(pairs, verdicts, strict=True)
        ]


@dataclass(frozen=True)
class Advised:
    """A scorer's or a verifier's model, with the second opinion on what it reads, if it has one."""

    model: ExportedModel
    opinion: SecondOpinion | None = None

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """(pairs, 3), in the order of `Label`."""
        found = self.model.probabilities(pairs)
        if self.opinion and pairs:
            return np.stack(self.opinion.on([SpannedPair.whole(*pair) for pair in pairs], list(found)))
        return found


def blend(first: Floats, second: Floats, consultation: Consultation) -> Floats:
    """The weighted geometric mean of two readings.

    The second's weight grows from nothing at the threshold to its full share at 1.5 times that doubt.
    A step there would let a rounding error move the result.
    """
    excess = (1 - first.max()) / max(1 - consultation.below, 1e-7) - 1
    weight = consultation.share * np.clip(2 * excess, 0, 1)
    return softmax((1 - weight) * log_probabilities(first) + weight * log_probabilities(second))
