"""Train one of the paper's systems into a model folder: the base model, and then NSnet over it."""

from copy import deepcopy
from dataclasses import replace
from pathlib import Path

import torch
from torch import Tensor, nn

from nsqa.evaluation.accuracy import evaluate
from nsqa.kb.matchers import make_matcher
from nsqa.models.folder import NEURAL_FILE, NSNET_FILE, ModelConfig, ModelFolder
from nsqa.models.neural import Floats
from nsqa.models.paper.network import vector_size
from nsqa.models.paper.nsnet import NSnetLayers
from nsqa.reasoning.loading import load, open_knowledge
from nsqa.training.cards import TITLE, write_card
from nsqa.training.checkpoints import DEVICE, save_halved
from nsqa.training.config import located_knowledge
from nsqa.training.entailment.examples import read_files
from nsqa.training.paper.base import Base, classes, fit, in_batches, train_base
from nsqa.training.paper.config import Hyperparameters, NSnetStage, PaperConfig
from nsqa.training.paper.corpus import PairCorpus, digest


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


def train_paper_model(settings: PaperConfig, config: Path, folder: Path) -> None:
    make_matcher(settings.matcher)  # a wrong name is found ahead of the work
    knowledge = open_knowledge(located_knowledge(settings.knowledge, config.parent))
    train, dev = map(PairCorpus.of, [read_files(settings.data.train), read_files(settings.data.dev)])

    base = train_base(settings, train, dev)
    if settings.aggregator == "nsnet":
        if knowledge is not None:
            train, dev = (corpus.looked_up(knowledge, settings.matcher) for corpus in (train, dev))
        hybrid = train_nsnet(settings, base, train, dev)
        save_halved(hybrid.layers.state_dict(), folder / NSNET_FILE)
        base = hybrid.base
    save_halved(base.network.state_dict(), folder / NEURAL_FILE)
    model = ModelConfig(neural=settings.neural, aggregator=settings.aggregator, matcher=settings.matcher)
    ModelFolder(folder, model).save_config()

    reasoner = load(folder, knowledge)  # the card's figures are those of the saved weights
    scores = [(file.name, evaluate(reasoner, file)) for file in settings.data.dev]
    text = [
        f"{TITLE}\n\nDecomposable attention over frozen GloVe vectors, which reads {settings.neural.reads},",
        f"under the `{settings.aggregator}` aggregator.",
        f"It learnt from {len(train):,} labelled pairs, and has two classes. Dev chose the checkpoints:",
    ]
    heads = f"pairs | accuracy, with the knowledge base `{settings.knowledge}`"
    write_card(folder, config, text, heads, ((name, score.count, score.accuracy) for name, score in scores))
