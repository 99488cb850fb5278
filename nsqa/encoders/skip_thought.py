"""SkipThought: the last state of a GRU that foretells neighbouring sentences (Kiros et al., 2015)."""

from collections.abc import Sequence
from typing import Literal

import torch
from pydantic import PositiveInt
from torch import Tensor, nn

from nsqa.encoders.network import WordVectorNetwork
from nsqa.formats.settings import Settings


class SkipThoughtSettings(Settings):
    kind: Literal["skip-thought"] = "skip-thought"
    size: PositiveInt = 300


class SkipThought(WordVectorNetwork):
    """Reading pretrained vectors does the work of the paper's vocabulary expansion."""

    def __init__(self, settings: SkipThoughtSettings) -> None:
        super().__init__()
        self.size = settings.size
        self.gru = nn.GRU(self.INPUT_SIZE, self.size, batch_first=True)
        with torch.no_grad():  # the update gate starts mostly shut, or only the last few words are kept
            self.gru.get_parameter("bias_hh_l0")[self.size : 2 * self.size] = torch.linspace(0, 4, self.size)

    def forward(self, rows: Sequence[Sequence[str]]) -> Tensor:
        inputs, lengths = self.embed(rows)
        states: Tensor = self.gru(inputs)[0]
        return states[torch.arange(len(rows)), lengths - 1]
