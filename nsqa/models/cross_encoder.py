"""The default neural module: one int8 encoder pass scores a pair and all its sub-facts."""

import hashlib
from collections.abc import Sequence
from functools import partial
from pathlib import Path

import numpy as np

from nsqa.assets.cache import cached
from nsqa.errors import StorageError
from nsqa.models.cross_encoder_config import CrossEncoderConfig
from nsqa.models.neural import DecomposedPair, NeuralScores
from nsqa.models.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.runtime.batching import length_batches
from nsqa.runtime.session import EXPORT_VERSION, Precision, Session

_EXAMPLES = [
    SpannedPair.whole(
        "In spring, the ice on most northern lakes melts at 0 degrees (32 F), and fish rise to feed.",
        "Ice does not melt.",
    ),
    SpannedPair.whole(
        "Owls, which hunt at night, are birds with large eyes; they eat mice and other small animals.",
        "Some birds eat animals.",
    ),
]


class CrossEncoder:
    def __init__(
        self,
        config: CrossEncoderConfig,
        weights: Path,
        *,
        batch_size: int = 32,
        device: str = "cpu",
        precision: Precision = "int8",
    ) -> None:
        self._tokenizer = PairTokenizer(config.backbone.fetch())
        origin = config.model_dump_json() + config.backbone.digest()
        key = hashlib.sha256(weights.read_bytes() + origin.encode()).hexdigest()[:20]
        exported = cached(f"onnx/cross-encoder-{EXPORT_VERSION}-{key}", partial(_export, config, weights))
        self._session = Session(exported, device=device, precision=precision)
        self._batch_size = batch_size

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        inputs = self._tokenizer([SpannedPair.of(pair) for pair in pairs])
        scores: dict[int, NeuralScores] = {}
        for batch in length_batches([len(tokens.ids) for tokens in inputs], self._batch_size):
            outputs = self._session.run(collate([inputs[index] for index in batch]))
            for index, whole, parts, vectors in zip(batch, *outputs, strict=True):
                count = len(pairs[index].sub_facts)
                # A lone sub-fact says what the hypothesis says, so the two must not be scored apart.
                scores[index] = NeuralScores(
                    whole, whole[np.newaxis] if count == 1 else parts[:count], vectors[:count]
                )
        return [scores[index] for index in range(len(pairs))]


def _export(config: CrossEncoderConfig, weights: Path, folder: Path) -> None:
    import torch
    from safetensors.torch import load_file

    from nsqa.models.network import CrossEncoderNetwork, Probabilities
    from nsqa.runtime.export import export_onnx

    network = CrossEncoderNetwork(config)
    try:
        network.load_trained_weights(load_file(weights))
    except (KeyError, RuntimeError) as error:
        raise StorageError(
            f"{weights} does not fit its config.json ({error}). Train the model again."
        ) from error
    network.merge_adapter()
    example = collate(PairTokenizer(config.backbone.fetch())(_EXAMPLES))
    axes = {name: {0: "batch", 1: "tokens"} for name in example}
    axes["span_mask"] = {0: "batch", 1: "sub_facts", 2: "tokens"}
    tensors = {name: torch.from_numpy(array) for name, array in example.items()}
    export_onnx(Probabilities(network), tensors, axes, ["pair", "sub_facts", "vectors"], folder)
