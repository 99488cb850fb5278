"""The five triplet tests of Zhu, Li and de Melo (2018): made with the contrast edits, and scored."""

import random
import re
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import chain, islice, zip_longest
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from nsqa.contrast import EDITS, EditKind
from nsqa.contrast.edits.catalogue import Edit, negate_embedded_clause
from nsqa.contrast.sentence import SureParses
from nsqa.encoders import Encoder
from nsqa.errors import InputError
from nsqa.evaluation.accuracy import Predictor
from nsqa.evaluation.encoders import senteval
from nsqa.evaluation.encoders.bench import Result
from nsqa.evaluation.encoders.tasks import FrozenVectors
from nsqa.formats.text import read_lines
from nsqa.language.negation import ANY_NEGATION
from nsqa.parsing import Parser, Tree
from nsqa.records import Label
from nsqa.runtime.progress import progress


class Triplet(NamedTuple):
    original: str
    near: str
    """The edit that keeps the meaning. In negation variants, the negation by "no"."""
    far: str
    """The edit that changes it. In negation variants, the negation by "not"."""


class TripletEdits(NamedTuple):
    near: Edit
    far: Edit
    sources: tuple[str, ...]
    cue: str
    """What a sentence must hold to be worth parsing."""


NEGATION_VARIANTS = "negation-variants"
_SCENE = r"\b(?:is|are) \w+ing\b"
_RECIPES = {
    "negation-detection": TripletEdits(
        EDITS[EditKind.SYNONYM], EDITS[EditKind.NOT_NEGATION], ("SICK", "SNLI"), ""
    ),
    NEGATION_VARIANTS: TripletEdits(
        EDITS[EditKind.QUANTIFIER_NEGATION], EDITS[EditKind.NOT_NEGATION], ("SICK", "SNLI"), _SCENE
    ),
    "clause-relatedness": TripletEdits(
        EDITS[EditKind.CLAUSE_EXTRACTION],
        negate_embedded_clause,
        ("MRPC",),
        r"^[^,]* (?:said|says|told|that) ",
    ),
    "argument-sensitivity": TripletEdits(
        EDITS[EditKind.PASSIVISATION],
        EDITS[EditKind.ARGUMENT_REORDERING],
        ("SICK", "SNLI", "MRPC"),
        r"^[^,]{,90}$",
    ),
    "fixed-point-reordering": TripletEdits(
        EDITS[EditKind.SYNONYM], EDITS[EditKind.FIXED_POINT_INVERSION], ("SICK", "SNLI"), ""
    ),
}
_UNFIT = re.compile(rf"[\"`;()]|''|{ANY_NEGATION}", re.IGNORECASE)


def read_sources(data: Path) -> dict[str, list[str]]:
    """SICK's test sentences that its training set lacks, SNLI's test sentences, and all of MRPC's."""
    sick, mrpc = (senteval.read_transfer_task(data, name) for name in ("SICK-E", "MRPC"))
    seen = {text for one in sick.train for text in one.texts}
    snli = (
        line for side in ("s2", "s1") for _, line in read_lines(senteval.located(data, f"SNLI/{side}.test"))
    )
    return {
        "SICK": [text for one in sick.test for text in one.texts if text not in seen],
        "SNLI": list(snli),
        "MRPC": [text for one in (*mrpc.train, *mrpc.dev, *mrpc.test) for text in one.texts],
    }


def make_triplets(
    sources: Mapping[str, Sequence[str]], parser: Parser, count: int
) -> dict[str, list[Triplet]]:
    """At most `count` for each test, from its sources in turn; the same on every run."""
    cleaned = {name: _cleaned(texts) for name, texts in sources.items()}
    parses, tests = SureParses(parser), {}
    for name, recipe in progress("Making triplets", _RECIPES.items(), unit="test"):
        mixed = chain.from_iterable(zip_longest(*(cleaned[source] for source in recipe.sources)))
        texts = dict.fromkeys(text for text in mixed if text and re.search(recipe.cue, text))
        rng = random.Random(name)
        parsed = zip(texts, parses.trees(texts), strict=True)
        edited = (_triplet(recipe, text, tree, rng) for text, tree in parsed if tree)
        tests[name] = list(islice(filter(None, edited), count))
    return tests


def _cleaned(texts: Iterable[str]) -> list[str]:
    """The files are tokenised."""
    joined = (re.sub(r" (?=[,.%](?: |$)|'s\b)|(?<=\$) ", "", " ".join(text.split())) for text in texts)
    fit = list(dict.fromkeys(text for text in joined if text[:1].isupper() and not _UNFIT.search(text)))
    return random.Random(0).sample(fit, len(fit))


def _triplet(recipe: TripletEdits, text: str, tree: Tree, rng: random.Random) -> Triplet | None:
    near, far = recipe.near(text, tree, rng), recipe.far(text, tree, rng)
    return Triplet(text, near, far) if near and far and len({text, near, far}) == 3 else None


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
