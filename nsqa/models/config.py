"""What a model folder's config.json holds."""

from pydantic import Field

from nsqa.formats.settings import Settings
from nsqa.models.entailment.config import Adapter, CrossEncoderConfig
from nsqa.models.paper.config import AttentionConfig

FORMAT_VERSION = 1


class ModelConfig(Settings):
    format_version: int = FORMAT_VERSION
    neural: CrossEncoderConfig | AttentionConfig = Field(discriminator="kind")
    aggregator: str
    matcher: str
    scorer: Adapter | None = None
    """What reads stored facts for `ask` and `check`."""
    scorer_of: str | None = None
    """Or the shipped model whose scorer does that."""
