"""The paper's NSnet: a hybrid layer reads each sub-fact, and a compositional layer joins the five."""

from collections.abc import Sequence

import torch
from torch import Tensor, nn

from nsqa.models.aggregator import RETRIEVED_FACTS
from nsqa.models.paper.network import CLASSES
from nsqa.records import MAX_SUB_FACTS

HIDDEN_SIZE = 50

# Three scores stand among some 800 other inputs, and would be drowned at equal weight. Chosen on SciTail dev.
_SCORE_GAIN, _VECTOR_GAIN = 10.0, 0.1


class PaperHybridLayer(nn.Module):
    def __init__(self, vector_size: int) -> None:
        super().__init__()
        self.linear = nn.Linear(3 + RETRIEVED_FACTS + vector_size, HIDDEN_SIZE)

    def forward(self, neural: Tensor, matcher: Tensor, similarities: Tensor, vectors: Tensor) -> Tensor:
        """(sub-facts, HIDDEN_SIZE). `vectors` come from `AttentionNetwork.describe`."""
        scores = [_SCORE_GAIN * (neural - 0.5), _SCORE_GAIN * (matcher - 0.5), similarities[:, 0]]
        # asinh, because the pooled vectors are sums, which grow with a text's length.
        others = _VECTOR_GAIN * torch.cat([similarities, vectors.asinh()], 1)
        return torch.relu(self.linear(torch.cat([torch.stack(scores, 1), others], 1)))


class PaperCompositionalLayer(nn.Module):
    def __init__(self, dropout: float) -> None:
        super().__init__()
        self.layers = nn.Sequential(
            nn.Dropout(dropout),
            nn.Linear(MAX_SUB_FACTS * HIDDEN_SIZE, HIDDEN_SIZE),
            nn.ReLU(),
            nn.Dropout(dropout),
            nn.Linear(HIDDEN_SIZE, CLASSES),
        )

    def forward(self, hybrid: Tensor, counts: Sequence[int]) -> Tensor:
        """Logits (pairs, CLASSES), where pair i has the next `counts[i]` rows of `hybrid`."""
        places = [pair * MAX_SUB_FACTS + slot for pair, count in enumerate(counts) for slot in range(count)]
        slots = hybrid.new_zeros(len(counts) * MAX_SUB_FACTS, HIDDEN_SIZE)
        slots[places] = hybrid
        logits: Tensor = self.layers(slots.view(len(counts), -1))
        return logits


class NSnetLayers(nn.Module):
    def __init__(self, vector_size: int, dropout: float = 0.0) -> None:
        super().__init__()
        self.vector_size = vector_size
        self.hybrid, self.compositional = PaperHybridLayer(vector_size), PaperCompositionalLayer(dropout)

    def forward(
        self, neural: Tensor, matcher: Tensor, similarities: Tensor, vectors: Tensor, counts: Sequence[int]
    ) -> Tensor:
        logits: Tensor = self.compositional(self.hybrid(neural, matcher, similarities, vectors), counts)
        return logits
