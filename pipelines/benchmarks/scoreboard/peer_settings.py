"""All that the plain peer's answers depend on, besides the rows. Reading this does not import torch."""

from typing import NamedTuple

from nsqa.assets.hub import HubModel


class PeerSettings(NamedTuple):
    version: int = 1
    """Raise it when a change to peer.py can change an answer: the kept answers are then made again."""
    reader: HubModel = HubModel("deepset/tinyroberta-squad2", "12b287c9df677e28b07f0a023850dba68c997dbf")
    entailment_model: HubModel = HubModel(
        "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli", "6f5cf0a2b59cabb106aca4c287eed12e357e90eb"
    )
    paragraphs_for_question: int = 3
    paragraphs_for_claim: int = 4
    paragraph_words: int = 200
    overlap_words: int = 30
    premise_words: int = (
        300  # about 400 tokens, which leaves a claim room in the 512 that the model learnt on
    )
    pair_tokens: int = 1024  # its positions are relative, so a long response need not be cut
    answer_tokens: int = 30


PEER = PeerSettings()
