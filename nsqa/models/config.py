"""What a model folder's config.json holds."""

from nsqa.formats.settings import Settings
from nsqa.models.cross_encoder_config import CrossEncoderConfig

FORMAT_VERSION = 1


class ModelConfig(Settings):
    format_version: int = FORMAT_VERSION
    neural: CrossEncoderConfig
    aggregator: str
    matcher: str
