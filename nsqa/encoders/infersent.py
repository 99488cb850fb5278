"""InferSent: a BiLSTM with max pooling, trained on natural language inference (Conneau et al., 2017)."""

from collections.abc import Sequence
from typing import Literal

import torch
from pydantic import Field
from torch import Tensor, nn

from nsqa.encoders.network import WordVectorNetwork
from nsqa.formats.settings import Settings


class InferSentSettings(Settings):
    kind: Literal["infersent"] = "infersent"
    size: int = Field(512, gt=0, multiple_of=2)


class InferSent(WordVectorNetwork):
    def __init__(self, settings: InferSentSettings) -> None:
        super().__init__()
        self.size = settings.size
        # Each direction reads rows padded on the right, so neither needs them packed.
        self.rightward = nn.LSTM(self.INPUT_SIZE, self.size // 2, batch_first=True)
        self.leftward = nn.LSTM(self.INPUT_SIZE, self.size // 2, batch_first=True)

    def forward(self, rows: Sequence[Sequence[str]]) -> Tensor:
        inputs, lengths = self.embed(rows)
        mirrored = lengths[:, None] - 1 - torch.arange(inputs.size(1), device=self.device)  # < 0 in padding
        backwards = inputs[torch.arange(len(rows))[:, None], mirrored]
        states = torch.cat([self.rightward(inputs)[0], self.leftward(backwards)[0]], -1)
        return states.masked_fill(mirrored[..., None] < 0, -torch.inf).amax(1)
