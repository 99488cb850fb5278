"""The Universal Sentence Encoder's transformer form, over MiniLM's layers. These are not Google's weights."""

from collections.abc import Sequence
from typing import Literal

import numpy as np
import torch
from pydantic import PositiveInt
from torch import Tensor

from nsqa.encoders import minilm
from nsqa.encoders.network import Network
from nsqa.encoders.use_head import SIZE, Head
from nsqa.encoders.word_vectors import Vectors
from nsqa.formats.settings import Settings


class UseTransformerSettings(Settings):
    kind: Literal["use-transformer"] = "use-transformer"
    hidden_size: PositiveInt = 256


class UseTransformer(Network):
    size = SIZE

    def __init__(self, settings: UseTransformerSettings) -> None:
        super().__init__()
        self.head = Head(minilm.DIMENSIONS, settings.hidden_size)

    def read(self, texts: Sequence[str]) -> list[Vectors]:
        """The sum of the context vectors over the square root of their number. The layers are frozen."""
        means, lengths = minilm.mean_vectors(texts)
        return list(means * np.sqrt(lengths, dtype=np.float32)[:, None])

    def forward(self, rows: Sequence[Vectors]) -> Tensor:
        vectors: Tensor = self.head(torch.from_numpy(np.stack(rows)).to(self.device))
        return vectors
