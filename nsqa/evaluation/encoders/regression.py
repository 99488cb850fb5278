"""Logistic regression on frozen vectors, and similarity with no training at all."""

import warnings
from collections.abc import Sequence
from copy import deepcopy
from typing import Any

import numpy as np
from numpy.typing import NDArray
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.preprocessing import StandardScaler

from nsqa.encoders.word_vectors import Vectors
from nsqa.errors import InputError
from nsqa.evaluation.encoders.tasks import BenchTask, Examples, FrozenVectors, Score

_INVERSE_PENALTIES = (0.001, 0.01, 0.1)
_STEPS, _TOLERANCE = 100, 1e-3


def angular_similarity(first: Vectors, second: Vectors) -> Vectors:
    """1 - arccos(cos(u, v)) / pi, row by row, of unit vectors."""
    return np.asarray(1 - np.arccos((first * second).sum(-1).clip(-1, 1)) / np.pi)


def similarity_score(examples: Examples, vectors: FrozenVectors) -> Score:
    similarities = angular_similarity(*(vectors(one.texts[side] for one in examples) for side in (0, 1)))
    return _score(similarities.tolist(), examples)


def regression_score(task: BenchTask, vectors: FrozenVectors) -> Score:
    """The penalty is chosen on dev."""
    penalties: Sequence[float] = _INVERSE_PENALTIES
    predicted: list[Any] = []
    scored: list[Any] = []
    for train, test in task.folds():
        if len({one.label for one in train}) < 2:
            raise InputError(f"{task.name} has too few examples to train on: they are all of one class.")
        scaler = StandardScaler(copy=False)
        models = _fit(scaler.fit_transform(_features(train, vectors)), train, penalties)
        dev = scaler.transform(_features(task.dev, vectors))
        best = models[np.argmax([_score(_predict(one, dev), task.dev).value for one in models])]
        penalties = [best.C]
        predicted += _predict(best, scaler.transform(_features(test, vectors)))
        scored += test
    return _score(predicted, scored)


def _features(examples: Examples, vectors: FrozenVectors) -> Vectors:
    u, *other = (vectors(texts) for texts in zip(*(one.texts for one in examples), strict=True))
    return np.hstack([np.abs(u - other[0]), u * other[0]]) if other else u


def _fit(features: Vectors, examples: Examples, penalties: Sequence[float]) -> list[Any]:
    labels: NDArray[Any] = np.array([one.label for one in examples])
    weights = None
    if labels.dtype.kind == "f":  # a grade of 3.2 is 0.8 of class 3 and 0.2 of class 4 (Tai et al., 2015)
        weights = np.concatenate([1 - labels % 1, labels % 1])
        features, labels = np.vstack([features] * 2), np.concatenate([np.floor(labels), np.ceil(labels)])
    model, fitted = LogisticRegression(max_iter=_STEPS, tol=_TOLERANCE, warm_start=True), []
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)  # the number of steps is part of the method
        for penalty in penalties:
            fitted.append(deepcopy(model.set_params(C=penalty).fit(features, labels, weights)))
    return fitted


def _predict(model: Any, features: Vectors) -> list[Any]:
    graded = model.classes_.dtype.kind == "f"
    return list(model.predict_proba(features) @ model.classes_ if graded else model.predict(features))


def _score(predicted: Sequence[Any], examples: Examples) -> Score:
    gold: list[Any] = [one.label for one in examples]
    if isinstance(gold[0], str):
        return Score(float(np.mean(np.array(predicted) == np.array(gold))), len(gold))
    varies = np.ptp(predicted) > 0 and np.ptp(gold) > 0
    return Score(float(np.corrcoef(predicted, gold)[0, 1]) if varies else 0.0, len(gold))
