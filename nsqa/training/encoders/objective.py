"""What a trainer needs of an objective."""

import random
from collections.abc import Sequence

import numpy as np
from torch import Tensor, nn

from nsqa.runtime.batching import shuffled_batches


class Objective(nn.Module):
    """Holds the examples, the encoder as `network`, and the layers that only training needs."""

    sparse = False
    needs = "sentences of two words or more"
    """What an example is, for a user who gave too few."""
    lengths: Sequence[int]
    """One for each example."""

    def forward(self, batch: Sequence[int], rng: np.random.Generator) -> Tensor:
        """The mean loss of those examples."""
        raise NotImplementedError

    def batches(self, examples: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
        """Of like lengths, so that little is spent on padding."""
        return shuffled_batches(examples, lambda index: self.lengths[index] + rng.randrange(4), size, rng)
