"""The settings of a cross-encoder."""

import hashlib
from pathlib import Path
from typing import Literal

from pydantic import Field, NonNegativeInt, PositiveInt

from nsqa.assets.hub import HubModel
from nsqa.errors import StorageError
from nsqa.formats.settings import Settings


class Adapter(Settings):
    """A pretrained model, and the LoRA adapter over it."""

    backbone: HubModel = HubModel(
        "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24"
    )
    lora_rank: PositiveInt = 16
    frozen_layers: NonNegativeInt = 0
    """How many of the lowest layers get no adapter."""
    new_classifier: bool = False
    """Whether the backbone was made for another task, so that its classifier is learnt anew."""

    def digest(self, weights: Path) -> str:
        """Of the model that it makes with that file of trained weights."""
        try:
            content = weights.read_bytes()
        except OSError as error:
            raise StorageError(
                f"{weights} cannot be read: {error.strerror}. Copy or train the model again."
            ) from error
        settings = self.model_dump_json(exclude={"expert", "consulted_below"})
        return hashlib.sha256(content + (settings + self.backbone.digest()).encode()).hexdigest()[:20]


class Expert(Adapter):
    """A larger model, which reads only the pairs that the first is unsure of."""

    consulted_below: float = Field(0.97, gt=0, le=1)
    """The first model's confidence from which on its verdict stands alone."""


class CrossEncoderConfig(Adapter):
    kind: Literal["cross-encoder"] = "cross-encoder"
    token_size: PositiveInt = 128
    vector_size: PositiveInt = 16
    expert: Expert | None = None
