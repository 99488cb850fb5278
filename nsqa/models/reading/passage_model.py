"""A transformer that reads a question beside a passage."""

from collections.abc import Sequence
from pathlib import Path

from nsqa.assets.hub import HubModel
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, TokenizedPair
from nsqa.models.neural import Floats
from nsqa.models.transformer import Run, Transformer, exported
from nsqa.runtime.devices import CPU
from nsqa.runtime.onnx.session import EXPORT_VERSION

_VERSION = 1
_TOKENS = 384  # the reader learnt on no more, and misses what stands later
_QUESTION_BYTES = 300  # its last: a question ends on what it asks, and must leave the passage room


def _end_of(question: str) -> str:
    """No token is shorter than a byte."""
    return question.encode(errors="replace")[-_QUESTION_BYTES:].decode(errors="ignore")


def windows(tokenizer: PairTokenizer, pairs: Sequence[tuple[str, str]]) -> list[list[TokenizedPair]]:
    """For each (question, passage), the question beside each window on the passage. Mostly there is one."""
    spanned = [SpannedPair.whole(_end_of(question), text) for question, text in pairs]
    return tokenizer.windows(spanned, side=1, most=_TOKENS)


class PassageModel:
    def __init__(
        self, origin: HubModel, reader: tuple[Adapter, Path] | None, *, batch_size: int, device: str
    ) -> None:
        """A span reader, given its adapter and its file of weights; or else a ranking model."""

        def export(folder: Path) -> None:
            from nsqa.models.reading.export import export_passage_network

            export_passage_network(origin, reader, folder)

        def in_torch(_threads: int) -> Run:
            from nsqa.models.entailment.in_torch import TorchSession
            from nsqa.models.reading.networks import passage_network

            return TorchSession(passage_network(origin, reader), device).run

        name = f"reader-{reader[0].digest(reader[1])}" if reader else f"reranker-{origin.revision[:12]}"
        self._tokenizer = PairTokenizer(origin.fetch())
        start = exported(f"{name}-{EXPORT_VERSION}.{_VERSION}", "int8", export) if device == CPU else in_torch
        self._transformer = Transformer(start, batch_size, device)

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[list[tuple[TokenizedPair, Floats]]]:
        """For each (question, passage), its windows with their logits."""
        inputs = windows(self._tokenizer, pairs)
        rows = iter(self._transformer.run([one for own in inputs for one in own]))
        return [[(one, next(rows)[0]) for one in own] for own in inputs]
