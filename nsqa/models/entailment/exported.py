"""One tuned transformer. For a CPU, it is exported to ONNX on first use."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair
from nsqa.models.neural import Floats
from nsqa.models.transformer import Run, Transformer, exported, least_neutral
from nsqa.runtime.devices import CPU
from nsqa.runtime.onnx.session import EXPORT_VERSION, Precision
from nsqa.runtime.threads import once


class ExportedModel:
    def __init__(
        self, adapter: Adapter, weights: Path, *, batch_size: int, device: str, precision: Precision
    ) -> None:
        key = adapter.digest(weights)
        self._tokenizer = once(partial(PairTokenizer, adapter.backbone.fetch()))
        if device == CPU:
            name = f"cross-encoder-{EXPORT_VERSION}-{precision}-{key}"
            start = exported(name, precision, partial(_export, adapter, weights, precision))
        else:
            start = partial(_in_torch, adapter, weights, device)
        self._transformer = Transformer(start, batch_size, device)

    def read(self, pairs: Sequence[SpannedPair]) -> list[tuple[Floats, ...]]:
        """For each pair, its row of each of the network's outputs."""
        if not pairs:
            return []
        tokenizer = self._tokenizer()
        return least_neutral(self._transformer.run, tokenizer.windows(pairs, most=tokenizer.window))

    def probabilities(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """(pairs, 3), in the order of `Label`. A pair that is repeated is read once."""
        distinct = list(dict.fromkeys(pairs))
        readings = self.read([SpannedPair.whole(*pair) for pair in distinct])
        rows = dict(zip(distinct, readings, strict=True))
        return np.array([rows[pair][0] for pair in pairs], np.float32).reshape(-1, 3)


def _in_torch(adapter: Adapter, weights: Path, device: str, _threads: int) -> Run:
    from nsqa.models.entailment.in_torch import TorchSession
    from nsqa.models.entailment.network import WithProbabilities, merged_network

    return TorchSession(WithProbabilities(merged_network(adapter, weights)), device).run


def _export(adapter: Adapter, weights: Path, precision: Precision, folder: Path) -> None:
    from nsqa.models.entailment.export import export_network

    export_network(adapter, weights, precision, folder)
