"""Sentence encoders, and the word vectors that some of them and the matchers use."""

from collections.abc import Callable, Sequence
from os import PathLike
from pathlib import Path
from typing import Protocol

from nsqa.encoders.minilm import MiniLM
from nsqa.encoders.word_average import WordAverage
from nsqa.encoders.word_vectors import Vectors
from nsqa.errors import unknown_name

__all__ = ["DEFAULT_ENCODER", "ENCODERS", "Encoder", "make_encoder"]


class Encoder(Protocol):
    @property
    def name(self) -> str:
        """What `make_encoder` takes to make this encoder again; any label for a user's own object."""

    @property
    def fingerprint(self) -> str:
        """Equal for two encoders only if they give the same vectors."""

    def encode(self, texts: Sequence[str]) -> Vectors:
        """(texts, dimensions), to be compared by cosine. Several threads may call this at once."""


ENCODERS: dict[str, Callable[[], Encoder]] = {MiniLM.name: MiniLM, WordAverage.NAME: WordAverage}
DEFAULT_ENCODER = WordAverage.NAME


def make_encoder(name: str | PathLike[str]) -> Encoder:
    """The encoder of that name, or the average of a file's word vectors. Models load on first use."""
    if isinstance(name, str) and name in ENCODERS:
        return ENCODERS[name]()
    if Path(name).is_file():
        return WordAverage(Path(name))
    raise unknown_name("encoder", str(name), ENCODERS, also="the path of a GloVe or word2vec file")
