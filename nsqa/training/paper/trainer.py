"""Train one of the paper's systems into a model folder."""

from pathlib import Path

from nsqa.evaluation.accuracy import evaluate
from nsqa.kb.matchers import make_matcher
from nsqa.models.folder import NEURAL_FILE, NSNET_FILE, ModelConfig, ModelFolder
from nsqa.reasoning.loading import load, open_knowledge
from nsqa.training.cards import TITLE, write_card
from nsqa.training.config import located_knowledge
from nsqa.training.entailment.examples import read_files
from nsqa.training.paper.base import train_base
from nsqa.training.paper.config import PaperConfig
from nsqa.training.paper.corpus import PairCorpus
from nsqa.training.paper.nsnet import train_nsnet
from nsqa.training.weights import save_halved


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
