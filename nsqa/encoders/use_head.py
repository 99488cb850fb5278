"""The feed-forward network that ends both forms of the Universal Sentence Encoder (Cer et al., 2018)."""

import torch
from torch import Tensor, nn

SIZE = 512


class Head(nn.Module):
    """It starts as a rotation into 512 dimensions, so training begins from the pretrained similarities."""

    def __init__(self, input_size: int, hidden_size: int) -> None:
        super().__init__()
        self.direct = nn.Linear(input_size, SIZE, bias=False)
        self.hidden = nn.Linear(input_size, hidden_size)
        self.output = nn.Linear(hidden_size, SIZE)
        nn.init.orthogonal_(self.direct.weight)
        for parameter in self.output.parameters():
            nn.init.zeros_(parameter)

    def forward(self, pooled: Tensor) -> Tensor:
        return torch.add(self.direct(pooled), self.output(nn.functional.gelu(self.hidden(pooled))))
