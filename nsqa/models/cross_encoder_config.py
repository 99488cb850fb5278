"""The settings of a cross-encoder."""

from typing import Literal

from pydantic import PositiveInt

from nsqa.assets.hub import HubModel
from nsqa.formats.settings import Settings


class CrossEncoderConfig(Settings):
    kind: Literal["cross-encoder"] = "cross-encoder"
    backbone: HubModel = HubModel(
        "cross-encoder/nli-deberta-v3-xsmall", "a150876415327c80daeff35ca6f68f5ed8cf5c24"
    )
    lora_rank: PositiveInt = 16
    token_size: PositiveInt = 128
    vector_size: PositiveInt = 16
