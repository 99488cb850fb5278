"""Score triplets, by an encoder's cosines or by a model's probabilities of entailment."""

from collections.abc import Callable, Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

from nsqa.encoders import Encoder
from nsqa.errors import InputError
from nsqa.evaluation.accuracy import Predictor
from nsqa.evaluation.encoders.bench import Result
from nsqa.evaluation.encoders.tasks import FrozenVectors
from nsqa.evaluation.encoders.triplets import NEGATION_VARIANTS, Triplet
from nsqa.records import Label
from nsqa.runtime.progress import progress

Closeness = Callable[[Sequence[str], Sequence[str]], NDArray[np.floating]]

_ROUNDING = 1e-6  # the same words summed in another order must tie


def by_cosine(encoder: Encoder) -> Closeness:
    vectors = FrozenVectors(encoder)
    return lambda first, second: (vectors(first) * vectors(second)).sum(1, dtype=np.float64)


def by_entailment(reasoner: Predictor) -> Closeness:
    """How surely the first entails the second."""

    def closeness(first: Sequence[str], second: Sequence[str]) -> NDArray[np.floating]:
        verdicts = progress(
            "Judging", reasoner.predict(zip(first, second, strict=True)), total=len(first), unit="pair"
        )
        return np.array([verdict.probabilities[Label.ENTAILMENT] for verdict in verdicts])

    return closeness


def probe(tests: Mapping[str, Sequence[Triplet]], closeness: Closeness) -> list[Result]:
    """The share of each test's triplets that pass. A tie fails."""
    results = []
    for name, triplets in tests.items():
        if not triplets:
            raise InputError(f"no sentence of the data suits the test {name}.")
        original, near, far = zip(*triplets, strict=True)
        if name == NEGATION_VARIANTS:
            margins = closeness(near, far) - np.maximum(closeness(original, near), closeness(original, far))
        else:
            margins = closeness(original, near) - closeness(original, far)
        results.append(
            Result(name, "triplets", "accuracy", float(np.mean(margins > _ROUNDING)), len(triplets))
        )
    return results
