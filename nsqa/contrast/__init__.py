"""Sentence edits that keep or change meaning, and labelled pairs made with them."""

from nsqa.contrast.edits import EDITS
from nsqa.contrast.generator import contrast_pairs
from nsqa.contrast.pairs import ContrastPair, Kind

__all__ = ["EDITS", "ContrastPair", "Kind", "contrast_pairs"]
