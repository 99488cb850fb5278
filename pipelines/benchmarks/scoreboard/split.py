"""The division of a set by document. It depends on nothing but the seed and the document's name."""

import hashlib
from enum import StrEnum
from typing import NamedTuple

SEED = 1  # a new seed, or new fractions, would show training and tuning the documents that were set aside


class Share(StrEnum):
    ASIDE = "aside"
    WORKING = "working"
    TRAINING = "training"


class Fractions(NamedTuple):
    """Of the documents. Training has the rest."""

    aside: float
    working: float


def position(name: str) -> float:
    """A seeded draw from 0 to 1, the same on every machine."""
    return int.from_bytes(hashlib.sha256(f"{SEED}/{name}".encode()).digest()[:6]) / 2**48


def share_of(document: str, fractions: Fractions) -> Share:
    drawn = position(document)
    if drawn < fractions.aside:
        return Share.ASIDE
    return Share.WORKING if drawn < fractions.aside + fractions.working else Share.TRAINING
