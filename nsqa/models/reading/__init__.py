"""The models that work on passages: a reranker, a reader of spans, and a verifier."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from nsqa.formats.datasets.fields import straight
from nsqa.models.entailment.second_opinion import Advised
from nsqa.models.neural import Floats
from nsqa.models.reading.reranker import Reranker
from nsqa.models.reading.span_reader import ReadSpan, SpanReader

TextPairs = Sequence[tuple[str, str]]


@dataclass(frozen=True)
class PassageModels:
    """Each is loaded when it is first given something to read."""

    reranker: Callable[[], Reranker]
    reader: Callable[[], SpanReader]
    verifier: Callable[[], Advised]
    is_advised: bool = False

    def relevance(self, pairs: TextPairs) -> list[float]:
        return self.reranker().relevance(pairs) if pairs else []

    def spans(self, pairs: TextPairs) -> list[list[ReadSpan]]:
        return self.reader().spans(pairs) if pairs else []

    def verify(self, pairs: TextPairs) -> Floats:
        """(pairs, 3): what the quotes make of the statement, in the order of `Label`."""
        plain = [(straight(quotes), straight(statement)) for quotes, statement in pairs]
        return self.verifier().probabilities(plain) if pairs else np.empty((0, 3), np.float32)
