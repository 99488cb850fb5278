"""The reranker and the span reader in torch. Only the reader has an adapter."""

from pathlib import Path
from typing import Any

import torch
from torch import Tensor, nn
from transformers import AutoModelForQuestionAnswering, AutoModelForSequenceClassification

from nsqa.assets.hub import HubModel
from nsqa.models.adapters import fill, pretrained, stored_weights, token_input, with_adapter
from nsqa.models.entailment.config import Adapter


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
        output = self.backbone(
            **token_input(tokens), attention_mask=attention_mask, token_type_ids=token_type_ids
        )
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


def passage_network(origin: HubModel, reader: tuple[Adapter, Path] | None) -> PassageNetwork:
    return merged_reader(*reader) if reader else PassageNetwork(origin, reads_spans=False)
