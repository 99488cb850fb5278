"""Train the paper's NSnet, starting from a trained base model."""

from copy import deepcopy
from dataclasses import replace

import torch
from torch import Tensor, nn

from nsqa.models.neural import Floats
from nsqa.models.paper.network import vector_size
from nsqa.models.paper.nsnet import NSnetLayers
from nsqa.training.paper.base import Base, classes, fit, in_batches
from nsqa.training.paper.config import Hyperparameters, NSnetStage
from nsqa.training.paper.corpus import PairCorpus, digest
from nsqa.training.weights import DEVICE


class NSnetOverBase:
    """NSnet's layers over a base model."""

    def __init__(self, base: Base, stage: NSnetStage) -> None:
        self.base = replace(base, network=deepcopy(base.network))
        self.layers = NSnetLayers(vector_size(base.network.config), stage.dropout).to(DEVICE)
        network = self.base.network
        self.trained = nn.ModuleList([self.layers, network if stage.end_to_end else network.encoder])
        self._read = self.base.read if stage.end_to_end else base.recall

    def logits(self, corpus: PairCorpus, pairs: list[int]) -> tuple[Tensor, list[int]]:
        """With their classes."""
        rows = corpus.rows_of(pairs)
        neural, pooled = self._read(corpus, pairs)
        logits = self.layers(
            neural.softmax(1)[:, 0],
            torch.from_numpy(corpus.matcher[rows]).to(DEVICE),
            torch.from_numpy(corpus.similarities[rows]).to(DEVICE),
            self.base.network.describe([corpus.words[row] for row in rows], pooled),
            [len(corpus.rows[pair]) for pair in pairs],
        )
        return logits, classes(corpus, pairs)

    @torch.no_grad()
    def probabilities(self, corpus: PairCorpus) -> Floats:
        """(pairs, 2)"""
        logits = torch.cat([self.logits(corpus, batch)[0] for batch in in_batches(corpus)])
        return logits.softmax(1).cpu().numpy()


def train_nsnet(recipe: Hyperparameters, base: Base, train: PairCorpus, dev: PairCorpus) -> NSnetOverBase:
    """`base` is left as it is."""
    torch.manual_seed(recipe.seed)
    stage, hybrid = recipe.nsnet, NSnetOverBase(base, recipe.nsnet)
    if stage.end_to_end and stage.head_start_rate:
        alone = stage.model_copy(update={"end_to_end": False, "learning_rate": stage.head_start_rate})
        start = train_nsnet(recipe.model_copy(update={"nsnet": alone}), base, train, dev)
        hybrid.layers.load_state_dict(start.layers.state_dict())
        hybrid.base.network.encoder.load_state_dict(start.base.network.encoder.state_dict())
    key = digest(base.key, base.network.config, stage, [corpus.symbolic_key() for corpus in (train, dev)])
    fit("NSnet", hybrid, hybrid.trained, stage, train, dev, seed=recipe.seed, key=key)
    return hybrid
