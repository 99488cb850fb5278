"""The reranker and the span reader in torch. Only the reader has an adapter."""

import tomllib
from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForQuestionAnswering, AutoModelForSequenceClassification

from nsqa.assets.hub import HubModel
from nsqa.models.adapters import fill, pretrained, stored_weights, with_adapter
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.packed import PackedLayers
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.models.entailment.tracing import export_with_table

_CALIBRATION = Path(__file__).with_name("calibration.toml")


class PassageNetwork(nn.Module):
    """A ranking model gives (batch, 1) logits; a reader (batch, tokens, 2), for starts and ends."""

    def __init__(self, model: HubModel, *, reads_spans: bool) -> None:
        super().__init__()
        kind = AutoModelForQuestionAnswering if reads_spans else AutoModelForSequenceClassification
        self.backbone: Any = pretrained(model, kind).eval()
        self.reads_spans = reads_spans

    def forward(
        self, tokens: Tensor, attention_mask: Tensor, token_type_ids: Tensor, _: Tensor
    ) -> tuple[Tensor]:
        output = self.backbone(input_ids=tokens, attention_mask=attention_mask, token_type_ids=token_type_ids)
        spans = self.reads_spans
        return (torch.stack([output.start_logits, output.end_logits], -1) if spans else output.logits,)


def untrained_reader(adapter: Adapter) -> PassageNetwork:
    network = PassageNetwork(adapter.backbone, reads_spans=True)
    network.backbone = with_adapter(network.backbone, adapter)
    return network.eval()


def merged_reader(adapter: Adapter, weights: Path) -> PassageNetwork:
    network = untrained_reader(adapter)
    with stored_weights(weights) as stored:
        fill(network, stored)
    network.backbone = network.backbone.merge_and_unload()
    return network


class PackedPassageNetwork(nn.Module):
    """Takes the token table's rows, and gives what `PassageNetwork` does. It uses up that network."""

    def __init__(self, network: PassageNetwork) -> None:
        super().__init__()
        model, self._reads_spans = network.backbone, network.reads_spans
        self.layers = PackedLayers(model)
        self.head = (
            model.qa_outputs if self._reads_spans else nn.Sequential(model.bert.pooler, model.classifier)
        )

    def forward(
        self, tokens: Tensor, attention_mask: Tensor, token_type_ids: Tensor, span_mask: Tensor
    ) -> tuple[Tensor]:
        *_, top, back = self.layers(
            tokens, attention_mask, token_type_ids, span_mask if self._reads_spans else None
        )
        return (self.head(top)[back] if self._reads_spans else self.head(top[back[:, :1]]),)


def export_passage_network(network: PassageNetwork, model: HubModel, folder: Path) -> None:
    pairs = [SpannedPair.whole(*pair) for pair in tomllib.loads(_CALIBRATION.read_text("utf-8"))["pairs"]]
    packed = PackedPassageNetwork(network)
    export_with_table(packed, network.backbone, model, pairs, ["logits"], "int8", folder, calibrated=True)
