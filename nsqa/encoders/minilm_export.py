"""The one step of the MiniLM encoder that needs torch."""

from pathlib import Path

import torch
from transformers import BertModel

from nsqa.runtime.onnx.export import export_onnx


class MeanPooled(torch.nn.Module):
    """BERT over unpadded rows, which need no attention mask."""

    def __init__(self, bert: BertModel) -> None:
        super().__init__()
        self.embeddings, self.encoder = bert.embeddings, bert.encoder

    def forward(self, input_ids: torch.Tensor) -> torch.Tensor:
        embedded = self.embeddings(input_ids, token_type_ids=torch.zeros_like(input_ids))
        tokens: torch.Tensor = self.encoder(embedded).last_hidden_state  # (batch, tokens, hidden)
        return tokens.mean(dim=1)


def export_mean_pooled(weights: Path, example_rows: list[list[int]], folder: Path) -> None:
    bert = BertModel.from_pretrained(weights, attn_implementation="eager")
    example = {"input_ids": torch.tensor(example_rows)}
    axes = {"input_ids": {0: "batch", 1: "tokens"}, "vectors": {0: "batch"}}
    export_onnx(MeanPooled(bert), example, axes, ["vectors"], folder)
