"""Sentence encoders, and the word vectors that some of them and the matchers use."""

import logging
from collections.abc import Callable, Sequence
from functools import partial
from os import PathLike
from pathlib import Path
from typing import Protocol

from nsqa.assets.shipped import ENCODERS as SHIPPED_ENCODERS
from nsqa.encoders.folder import MANIFEST, WEIGHTS, StoredEncoder
from nsqa.encoders.minilm import MiniLM
from nsqa.encoders.power_means import GLOVE_AVERAGE, POWER_MEANS
from nsqa.encoders.sentence_transformer import MODULES, SentenceTransformerEncoder, hub_name
from nsqa.encoders.word_average import WordAverage
from nsqa.encoders.word_vectors import Vectors
from nsqa.errors import InputError, unknown_name

__all__ = ["DEFAULT_ENCODER", "ENCODERS", "Encoder", "make_encoder"]

log = logging.getLogger(__name__)


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """What `make_encoder` takes to make this encoder again; any label for a user's own object."""

    @property
    def fingerprint(self) -> str:
        """Equal for two encoders only if they give the same vectors."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """(texts, dimensions), to be compared by cosine. Several threads may call this at once."""


def _shipped(name: str) -> Callable[[], Encoder]:
    return partial(StoredEncoder, SHIPPED_ENCODERS / name, name)


ENCODERS: dict[str, Callable[[], Encoder]] = {
    WordAverage.NAME: WordAverage,
    GLOVE_AVERAGE.name: lambda: GLOVE_AVERAGE,
    POWER_MEANS.name: lambda: POWER_MEANS,
    "use-dan": _shipped("use-dan"),
    "use-transformer": _shipped("use-transformer"),
    MiniLM.name: MiniLM,
}
DEFAULT_ENCODER = WordAverage.NAME

_TO_TRAIN = ("cbow", "cmow", "hybrid", "sent2vec", "skip-thought", "infersent")


def make_encoder(name: str | PathLike[str]) -> Encoder:
    """By its name, folder, file of word vectors or name on the hub. Models load on first use."""
    if isinstance(name, str) and name in ENCODERS:
        if Path(name, MANIFEST).exists():
            log.warning("Using the shipped %s. For the folder of that name, write ./%s.", name, name)
        return ENCODERS[name]()
    path = Path(name)
    if path.is_file():
        return WordAverage(path)
    if (path / MANIFEST).exists() or (path / WEIGHTS).exists():
        return StoredEncoder(path)
    if (path / MODULES).exists():
        return SentenceTransformerEncoder(path)
    if name in _TO_TRAIN:
        raise InputError(
            f"no {name} encoder is shipped. Train one with `nsqa encoders train CONFIG.toml -o DIR`, "
            "and give that folder."
        )
    if name and path.is_dir():
        raise InputError(f"holds no encoder: it has neither {MANIFEST} nor {MODULES}.", path)
    if isinstance(name, str) and (on_hub := hub_name(name)):
        return SentenceTransformerEncoder(on_hub)
    others = "a trained encoder's folder, a sentence-transformers OWNER/MODEL, or a GloVe or word2vec file"
    raise unknown_name("encoder", str(name), ENCODERS, also=others)
