"""Export the reranker and the span reader."""

from contextlib import nullcontext
from pathlib import Path

import numpy as np

from nsqa.assets.checkpoint import TOKEN_TABLE, Checkpoint
from nsqa.assets.hub import HubModel
from nsqa.models.entailment.config import Adapter, fitting
from nsqa.models.entailment.export import (
    INPUTS,
    calibration_pairs,
    export_traced,
    graph_over_table,
    spanned_tokens,
)
from nsqa.models.entailment.merging import MergedWeights
from nsqa.runtime.onnx.packed import PackedEncoder, is_packable

_CALIBRATION = Path(__file__).with_name("calibration.toml")


def export_passage_network(origin: HubModel, reader: tuple[Adapter, Path] | None, folder: Path) -> None:
    """It gives what `PassageNetwork` does."""
    backbone, pairs = Checkpoint(origin.fetch()), calibration_pairs(_CALIBRATION)
    if not is_packable(backbone.shape):
        from nsqa.models.reading.networks import passage_network

        network = passage_network(origin, reader)
        export_traced(network, network.backbone, origin, pairs, "int8", folder)
        return
    table = backbone.tensor(TOKEN_TABLE, np.float16)
    graph = graph_over_table(table, origin, pairs, "int8", folder, calibrated=True)
    weights = MergedWeights(backbone, *reader) if reader else backbone.tensor
    encoder = PackedEncoder(graph, backbone.shape, weights)
    with fitting(reader[1]) if reader else nullcontext():
        encoded = encoder.encode(*INPUTS, spanned_tokens(graph) if reader else None)
        if reader:
            logits = graph.add("Gather", encoder.linear("qa_outputs", encoded.top), encoded.back)
        else:
            logits = encoder.classified(encoded)
        graph.end_stage(logits)
    graph.save([logits], folder)
