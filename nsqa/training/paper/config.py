"""The TOML file that trains one of the paper's systems."""

from typing import Literal

from pydantic import Field, PositiveFloat

from nsqa.formats.settings import Settings
from nsqa.models.paper.config import AttentionConfig
from nsqa.training.config import LabelledFiles, Stage


class BaseStage(Stage):
    epochs: PositiveFloat = 4.0
    learning_rate: PositiveFloat = 5e-4
    max_gradient_norm: PositiveFloat = 5.0
    dropout: float = Field(default=0.1, ge=0, le=1)
    """The share of units dropped."""


class NSnetStage(BaseStage):
    epochs: PositiveFloat = 1.0
    learning_rate: PositiveFloat = 3e-4
    dropout: float = Field(default=0.0, ge=0, le=1)
    """In NSnet's own layers. The attention keeps the base stage's."""
    end_to_end: bool = True
    """Whether the attention goes on learning."""
    head_start_rate: PositiveFloat | None = None
    """If set, NSnet's own layers first learn alone at this rate, before all learns end to end."""


class Hyperparameters(Settings):
    """All that decides the weights, but the data."""

    seed: int = Field(default=0, ge=0)
    neural: AttentionConfig = AttentionConfig()
    base: BaseStage = BaseStage()
    nsnet: NSnetStage = NSnetStage()


class PaperConfig(Hyperparameters):
    aggregator: Literal["nsnet", "ensemble-or", "ensemble-and", "neural"] = "nsnet"
    knowledge: str = "starter"
    matcher: str = "word-overlap-tuple"
    data: LabelledFiles
