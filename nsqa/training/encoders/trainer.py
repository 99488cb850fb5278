"""Train a sentence encoder into a folder."""

import logging
import math
import random
from pathlib import Path

import numpy as np
import torch

from nsqa.encoders import make_encoder
from nsqa.encoders.cmow import CMOW, MatrixSettings
from nsqa.encoders.folder import save_encoder
from nsqa.encoders.hybrid import HybridSettings
from nsqa.encoders.infersent import InferSent
from nsqa.encoders.network import Network, VocabularyNetwork
from nsqa.encoders.networks import WITH_VOCABULARY, make_network
from nsqa.encoders.sent2vec import Sent2Vec
from nsqa.encoders.skip_thought import SkipThought
from nsqa.encoders.vocabulary import Vocabulary, split_words
from nsqa.errors import InputError
from nsqa.formats.text import read_text
from nsqa.training.checkpoints import DEVICE, work_file
from nsqa.training.config import Stage
from nsqa.training.encoders.config import EncoderConfig
from nsqa.training.encoders.corpus import TextCorpus, read_corpus
from nsqa.training.encoders.distillation import Distillation
from nsqa.training.encoders.inference import Inference
from nsqa.training.encoders.neighbours import Neighbours
from nsqa.training.encoders.objective import Objective
from nsqa.training.encoders.removed_word import RemovedFromSentence, RemovedFromWindow
from nsqa.training.loop import optimise

log = logging.getLogger(__name__)

_MIN_EXAMPLES, _MIN_STEPS = 10, 150
_HELD_OUT_SHARE, _MAX_HELD_OUT = 0.1, 1000
_SAVE_EVERY = 1000  # steps; a checkpoint can hold several large tables


def train_encoder(settings: EncoderConfig, config: Path, folder: Path) -> None:
    corpus = read_corpus(settings)
    _require(len(corpus.sentences), "sentences", config)
    torch.manual_seed(settings.seed)
    network = make_network(settings.encoder, _vocabulary(settings, corpus)).to(DEVICE)
    objective = _objective(settings, network, corpus).to(DEVICE)
    count = len(objective.lengths)
    _require(count, objective.needs, config)
    held = min(_MAX_HELD_OUT, round(_HELD_OUT_SHARE * count))  # the corpus is in random order already
    train = range(held, count)
    stage = _long_enough(settings.training, len(train))
    dev = objective.batches(range(held), stage.batch_size, random.Random(settings.seed))

    def loss(batch: list[int]) -> torch.Tensor:
        cost: torch.Tensor = objective(batch, np.random.default_rng([settings.seed, *batch]))
        return cost

    teacher = objective.teacher_fingerprint if isinstance(objective, Distillation) else None
    checkpoint = work_file(settings, corpus, teacher)
    optimise(
        f"Training {settings.encoder.kind}",
        dict(objective.named_parameters()),
        stage,
        batches=lambda rng: objective.batches(train, stage.batch_size, rng),
        loss=loss,
        dev_score=lambda: -sum(loss(batch).item() * len(batch) for batch in dev) / held,
        seed=settings.seed,
        checkpoint=checkpoint,
        save_every=_SAVE_EVERY,
        sparse=objective.sparse,
        paces={
            f"{name}.table": settings.matrix_pace
            for name, part in objective.named_modules()
            if isinstance(part, CMOW)
        },
    )
    save_encoder(network, settings.encoder, folder)
    (folder / "training.toml").write_text(read_text(config), "utf-8")
    checkpoint.unlink(missing_ok=True)  # another run of this config may have been quicker


def _long_enough(stage: Stage, examples: int) -> Stage:
    """One epoch of a small corpus is so few steps that it would leave the encoder much as it began."""
    epochs = _MIN_STEPS / math.ceil(examples / stage.batch_size)
    if stage.epochs >= epochs:
        return stage
    if "epochs" not in stage.model_fields_set:
        return stage.model_copy(update={"epochs": epochs})
    log.warning("These are under %d steps, which teach little. Raise `epochs`, or add data.", _MIN_STEPS)
    return stage


def _require(count: int, what: str, config: Path) -> None:
    if count < _MIN_EXAMPLES:
        raise InputError(f"its files hold {count} {what}. Give at least {_MIN_EXAMPLES}.", config)


def _vocabulary(settings: EncoderConfig, corpus: TextCorpus) -> Vocabulary:
    if settings.encoder.kind not in WITH_VOCABULARY:
        return Vocabulary()
    ngrams = settings.encoder.cached_ngrams if isinstance(settings.encoder, MatrixSettings) else 0
    return Vocabulary.count(list(map(split_words, corpus.sentences)), settings.vocabulary_size, ngrams)


def _objective(settings: EncoderConfig, network: Network, corpus: TextCorpus) -> Objective:
    if isinstance(network, Sent2Vec):
        return RemovedFromSentence(network, corpus.sentences, settings.negatives)
    if isinstance(network, VocabularyNetwork):
        separate = isinstance(settings.encoder, HybridSettings) and settings.encoder.training == "separate"
        return RemovedFromWindow(
            network, corpus.sentences, settings.negatives, settings.context, 1 + separate
        )
    if isinstance(network, SkipThought):
        return Neighbours(network, corpus.paragraphs, settings.vocabulary_size)
    if isinstance(network, InferSent):
        return Inference(network, corpus.pairs)
    return Distillation(network, corpus.sentences, make_encoder(settings.teacher))
