"""Sentence edits that keep or change meaning, and labelled pairs made with them."""

from nsqa.contrast.edits.catalogue import EDITS
from nsqa.contrast.generator import contrast_pairs
from nsqa.contrast.pairs import ContrastPair, EditKind

__all__ = ["EDITS", "ContrastPair", "EditKind", "contrast_pairs"]
