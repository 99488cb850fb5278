"""Export a cross-encoder. Only an architecture that cannot be packed needs torch."""

import tomllib
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from nsqa.assets.checkpoint import TOKEN_TABLE, Checkpoint
from nsqa.assets.hub import HubModel
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig, fitting, head_layer
from nsqa.models.entailment.merging import MergedWeights
from nsqa.models.entailment.pair_inputs import PairTokenizer, SpannedPair, collate
from nsqa.models.transformer import EMBEDDINGS_FILE
from nsqa.runtime.arrays import save_array
from nsqa.runtime.onnx.graph import Graph
from nsqa.runtime.onnx.packed import Encoded, PackedEncoder, is_packable
from nsqa.runtime.onnx.session import Precision

INPUTS = "tokens", "attention_mask", "token_type_ids"

_CALIBRATION = Path(__file__).with_name("calibration.toml")
# Measured on these. In a backbone with other words, the calibration pairs can miss much of a channel's range.
_BEARS_FIXED_RANGES = {
    "cross-encoder/nli-deberta-v3-xsmall": True,
    "cross-encoder/nli-deberta-v3-base": True,
    "cross-encoder/ms-marco-MiniLM-L6-v2": True,
    "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli": True,
    "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli": False,
}
# Any other takes its activations' means from the first pairs: plain words, and little padding.
_PLAIN_PAIRS = 2


def export_network(adapter: Adapter, weights: Path, precision: Precision, folder: Path) -> None:
    backbone, pairs = Checkpoint(adapter.backbone.fetch()), calibration_pairs(_CALIBRATION)
    if not is_packable(backbone.shape):
        from nsqa.models.entailment.network import WithProbabilities, merged_network

        model = merged_network(adapter, weights)
        export_traced(WithProbabilities(model), model.backbone, adapter.backbone, pairs, precision, folder)
        return
    if adapter.backbone.name not in _BEARS_FIXED_RANGES:
        pairs = pairs[:_PLAIN_PAIRS]
    calibrated = _BEARS_FIXED_RANGES.get(adapter.backbone.name, False)
    order = adapter.class_order(backbone.shape)
    table = backbone.tensor(TOKEN_TABLE, np.float16)
    graph = graph_over_table(table, adapter.backbone, pairs, precision, folder, calibrated=calibrated)
    del table
    add, has_head = graph.add, isinstance(adapter, CrossEncoderConfig)
    encoder = PackedEncoder(graph, backbone.shape, MergedWeights(backbone, adapter, weights))
    with fitting(weights):
        encoded = encoder.encode(*INPUTS, spanned_tokens(graph) if has_head else None)
        pair = add("Softmax", add("Gather", encoder.classified(encoded), order, axis=1))
        outputs = [pair, *(_sub_facts(graph, encoder, encoded, pair) if has_head else ())]
        graph.end_stage(*outputs)
    graph.save(outputs, folder)


def calibration_pairs(file: Path) -> list[SpannedPair]:
    return [SpannedPair.whole(*pair) for pair in tomllib.loads(file.read_text("utf-8"))["pairs"]]


def graph_over_table(
    table: NDArray[np.float16],
    origin: HubModel,
    pairs: list[SpannedPair],
    precision: Precision,
    folder: Path,
    *,
    calibrated: bool,
) -> Graph:
    """Write the token table, and start the graph that takes rows of it."""
    save_array(folder / EMBEDDINGS_FILE, table)
    examples = collate([first for first, *_ in PairTokenizer(origin.fetch()).windows(pairs)])
    examples["tokens"] = table[examples["tokens"]].astype(np.float32)
    axes = {name: {0: "batch", 1: "length"} for name in INPUTS}
    axes["span_mask"] = {0: "batch", 1: "sub_facts", 2: "length"}
    return Graph(examples, axes, precision, calibrated=calibrated)


def spanned_tokens(graph: Graph) -> str:
    return graph.add("ReduceSum", "span_mask", [1], keepdims=0)


def _sub_facts(graph: Graph, encoder: PackedEncoder, encoded: Encoded, pair: str) -> tuple[str, str]:
    """What `SubFactHead` learnt: the sub-facts' probabilities, and their vectors."""
    add, early = graph.add, encoded.top
    if (layer := head_layer(len(encoded.entering))) < len(encoded.entering):
        early = add("Gather", add("Squeeze", encoded.entering[layer], [0]), encoded.read)
    tokens = add("Relu", encoder.linear("head.token", add("Concat", early, encoded.top, axis=-1)))
    mask = add("Unsqueeze", "span_mask", [-1])
    # (batch, sub-facts, tokens, size)
    tokens = add("Mul", add("Unsqueeze", add("Gather", tokens, encoded.back), [1]), mask)
    counts = add("Max", add("ReduceSum", mask, [2], keepdims=0), np.float32(1))
    mean = add("Div", add("ReduceSum", tokens, [2], keepdims=0), counts)
    peak = add("ReduceMax", tokens, [2], keepdims=0)
    verdict = add("Expand", add("Unsqueeze", pair, [1]), add("Shape", counts))
    vectors = add("Gelu", encoder.linear("head.vector", add("Concat", mean, peak, verdict, axis=-1)))
    return add("Softmax", encoder.linear("head.classify", vectors)), vectors


def export_traced(
    module: Any, backbone: Any, origin: HubModel, pairs: list[SpannedPair], precision: Precision, folder: Path
) -> None:
    """`module` is a torch module over the transformers model `backbone`, which it uses up."""
    from nsqa.runtime.onnx.tracing import traced

    table = backbone.get_input_embeddings().weight.detach().half().numpy()
    backbone.set_input_embeddings(None)
    graph = graph_over_table(table, origin, pairs[:_PLAIN_PAIRS], precision, folder, calibrated=False)
    outputs = traced(graph, module)
    graph.end_stage(*outputs)
    graph.save(outputs, folder)
