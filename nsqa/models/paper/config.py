"""The settings of the paper's neural module. The defaults are the appendix's."""

from typing import Literal

from pydantic import Field, PositiveInt

from nsqa.formats.settings import Settings


class AttentionConfig(Settings):
    kind: Literal["decomposable-attention"] = "decomposable-attention"
    reads: Literal["sub-facts", "hypotheses"] = "sub-facts"
    """What it is trained on, and so what its own verdict comes from."""
    encoder: Literal["average", "lstm"] = "average"
    """How NSnet is shown a sub-fact."""
    hidden_size: PositiveInt = 200
    premise_words: int = Field(default=40, ge=2)
    sub_fact_words: PositiveInt = 25
