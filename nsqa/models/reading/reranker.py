"""The reranker: how well a passage bears on a question or a statement."""

from collections.abc import Sequence

from nsqa.assets.hub import HubModel
from nsqa.models.reading.passage_model import PassageModel

RERANKER = HubModel("cross-encoder/ms-marco-MiniLM-L6-v2", "233902d25c440f23af6f7d6e94d2946bac0bee0a")


class Reranker:
    def __init__(self, *, batch_size: int, device: str) -> None:
        self._model = PassageModel(RERANKER, None, batch_size=batch_size, device=device)

    def relevance(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """For each (query, passage), a logit: from about -11, on another subject, to 11."""
        return [max(float(logits[0]) for _, logits in own) for own in self._model.read(pairs)]
