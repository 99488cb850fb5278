"""The objective of both Universal Sentence Encoders here: find sentences as alike as a teacher does."""

import random
from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import normalize

from nsqa.encoders import Encoder
from nsqa.encoders.network import Network
from nsqa.encoders.word_vectors import Vectors
from nsqa.runtime.batching import chunks, mixed_batches
from nsqa.runtime.progress import progress
from nsqa.training.checkpoints import kept, work_file
from nsqa.training.encoders.objective import Objective

_BLOCK = 4096
_NEIGHBOURS = 4  # consecutive sentences share a batch, or nearly all its pairs would be unrelated
_SHARPNESS = 5.0


class Distillation(Objective):
    """Cosines within a batch are compared, not vectors, so the teacher may have any size."""

    def __init__(self, network: Network, texts: Sequence[str], teacher: Encoder) -> None:
        super().__init__()
        self.network, self.teacher_fingerprint = network, teacher.fingerprint
        blocks = list(chunks(texts, _BLOCK))
        rows = [row for block in progress("Reading", blocks, unit="block") for row in network.read(block)]
        usable = [place for place, row in enumerate(rows) if len(row)]
        self._rows = [rows[place] for place in usable]
        self.lengths = list(map(len, self._rows))
        taught = [_taught(teacher, block) for block in progress("Asking the teacher", blocks, unit="block")]
        self._targets = torch.from_numpy(np.vstack(taught)[usable])

    def batches(self, examples: Sequence[int], size: int, rng: random.Random) -> list[list[int]]:
        return mixed_batches(examples, size, rng, _NEIGHBOURS)

    def forward(self, batch: Sequence[int], rng: np.random.Generator) -> Tensor:
        vectors = normalize(self.network([self._rows[index] for index in batch]))
        targets = normalize(self._targets[list(batch)].to(vectors))
        wanted = targets @ targets.T
        # Near pairs are rare, and they are what a search is about.
        weights = (_SHARPNESS * wanted).exp().fill_diagonal_(1e-9)
        return (weights * (vectors @ vectors.T - wanted).square()).sum() / weights.sum()


def _taught(teacher: Encoder, texts: Sequence[str]) -> Vectors:
    """Kept in the cache, since the teacher takes longer than the training."""
    file = work_file(teacher.fingerprint, texts)
    return kept(file, "vectors", lambda: teacher.encode(texts).astype(np.float16, order="C"))
