"""The span reader: which words of a passage answer a question."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.pair_inputs import TokenizedPair
from nsqa.models.neural import Floats
from nsqa.models.reading.passage_model import PassageModel
from nsqa.records import Span

_LONGEST = 40  # tokens
_SPANS = 3


class ReadSpan(NamedTuple):
    span: Span
    margin: float
    """By how much it beats "the passage has no answer", in logits."""


class SpanReader:
    def __init__(self, adapter: Adapter, weights: Path, *, batch_size: int, device: str) -> None:
        self._model = PassageModel(adapter.backbone, (adapter, weights), batch_size=batch_size, device=device)

    def spans(self, pairs: Sequence[tuple[str, str]]) -> list[list[ReadSpan]]:
        """For each (question, passage), the best few spans that do not overlap, best first."""
        return [
            sorted((span for window in own for span in _best(*window)), key=lambda one: -one.margin)
            for own in self._model.read(pairs)
        ]


def _best(tokens: TokenizedPair, logits: Floats) -> Iterator[ReadSpan]:
    places = np.flatnonzero(tokens.span_mask[0])
    starts, ends = logits[places].T
    margins = starts[:, None] + ends[None, :] - logits[0].sum()  # (first token, last token)
    margins[~np.triu(np.tri(len(places), k=_LONGEST - 1, dtype=bool))] = -np.inf
    for _ in range(_SPANS if len(places) else 0):
        first, last = divmod(int(margins.argmax()), len(places))
        if margins[first, last] == -np.inf:
            return
        span = int(tokens.offsets[places[first], 0]), int(tokens.offsets[places[last], 1])
        yield ReadSpan(span, float(margins[first, last]))
        margins[: last + 1, first:] = -np.inf
