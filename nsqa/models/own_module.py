"""A neural module of the user's own, held to the protocol."""

from collections.abc import Iterable, Sequence
from inspect import signature

import numpy as np

from nsqa.errors import InputError
from nsqa.models.neural import DecomposedPair, Floats, NeuralModule, NeuralScores
from nsqa.records import Label

_ROUNDING = 0.02  # by which probabilities may miss a sum of 1, as those in bf16 do


class OwnModule:
    def __init__(self, module: NeuralModule) -> None:
        try:
            signature(module.score).bind([])
        except (AttributeError, TypeError):
            raise InputError(
                f"neural= takes a model's name, or an object with a method score(pairs), not {module!r:.60}."
            ) from None
        self._module = module

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        given: object = self._module.score(pairs) if pairs else []
        try:
            if not isinstance(given, Iterable) or len(results := list(given)) != len(pairs):
                raise ValueError(f"it was given {len(pairs)} pairs, and gave {given!r:.60}")
            scores = list(map(_checked, results, pairs))
            if len({one.vectors.shape[1] for one in scores if len(one.vectors)}) > 1:
                raise ValueError("its `vectors` differ in size from pair to pair")
        except (AttributeError, TypeError, ValueError, RuntimeError) as error:
            raise InputError(
                f"{type(self._module).__name__}.score must return one NeuralScores for each pair: {error}."
            ) from error
        return scores


def _checked(scores: NeuralScores, pair: DecomposedPair) -> NeuralScores:
    count = len(pair.sub_facts)
    whole = _probabilities("pair", scores.pair, (len(Label),))
    if not count:
        return NeuralScores(whole, np.empty((0, len(Label)), np.float32), np.empty((0, 0), np.float32))
    vectors = np.asarray([[]] * count if scores.vectors is None else scores.vectors, np.float32)
    if vectors.ndim != 2 or len(vectors) != count:
        raise ValueError(f"its `vectors` has the shape {vectors.shape}, not ({count}, any size)")
    return NeuralScores(whole, _probabilities("sub_facts", scores.sub_facts, (count, len(Label))), vectors)


def _probabilities(name: str, given: Floats, shape: tuple[int, ...]) -> Floats:
    found = np.asarray(given, np.float32)
    if found.shape != shape:
        raise ValueError(f"its `{name}` has the shape {found.shape}, not {shape}")
    if not ((found >= 0).all() and (abs(found.sum(-1) - 1) <= _ROUNDING).all()):
        raise ValueError(f"its `{name}` holds {found.tolist()}, which are no probabilities that add up to 1")
    return found
