"""Export a transformer. A trained adapter is merged into its backbone first."""

import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from nsqa.assets.hub import HubModel
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig
from nsqa.models.entailment.network import WithProbabilities, merged_network
from nsqa.models.entailment.packed import packed
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.models.transformer import EMBEDDINGS_FILE
from nsqa.runtime.arrays import save_array
from nsqa.runtime.onnx.export import export_onnx
from nsqa.runtime.onnx.session import Precision

_CALIBRATION = Path(__file__).with_name("calibration.toml")
# Measured on these. In a backbone with other words, the calibration pairs can miss much of a channel's range.
_BEAR_FIXED_RANGES = (
    "cross-encoder/nli-deberta-v3-xsmall",
    "cross-encoder/nli-deberta-v3-base",
    "cross-encoder/ms-marco-MiniLM-L6-v2",
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
)
# On any other, these are traced, and give only each activation's mean.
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


def export_network(adapter: Adapter, weights: Path, precision: Precision, folder: Path) -> None:
    calibrated, pairs = adapter.backbone.name in _BEAR_FIXED_RANGES, _EXAMPLES
    if calibrated:
        pairs = [SpannedPair.whole(*pair) for pair in tomllib.loads(_CALIBRATION.read_text("utf-8"))["pairs"]]
    network = merged_network(adapter, weights)
    outputs = ["pair", "sub_facts", "vectors"] if isinstance(adapter, CrossEncoderConfig) else ["pair"]
    module = WithProbabilities(packed(network))
    export_with_table(
        module, network.backbone, adapter.backbone, pairs, outputs, precision, folder, calibrated=calibrated
    )


def export_with_table(
    module: torch.nn.Module,
    backbone: Any,
    origin: HubModel,
    pairs: Sequence[SpannedPair],
    outputs: Sequence[str],
    precision: Precision,
    folder: Path,
    *,
    calibrated: bool,
) -> None:
    """Write the token table of `module`'s `backbone`, and beside it the graph, which takes rows of it."""
    example, table = collate(PairTokenizer(origin.fetch())(pairs)), folder / EMBEDDINGS_FILE
    save_array(table, backbone.get_input_embeddings().weight.detach().half().numpy())
    backbone.set_input_embeddings(None)
    example["tokens"] = np.load(table, mmap_mode="r")[example["tokens"]].astype(np.float32)
    axes = {name: {0: "batch", 1: "length"} for name in example}
    axes["span_mask"] = {0: "batch", 1: "sub_facts", 2: "length"}
    tensors = {name: torch.from_numpy(array) for name, array in example.items()}
    export_onnx(module, tensors, axes, outputs, folder, precision, calibrated=calibrated)
