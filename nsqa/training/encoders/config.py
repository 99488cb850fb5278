"""The TOML file that trains a sentence encoder: one with a table `encoder`."""

from pydantic import Field, PositiveFloat, PositiveInt, ValidationInfo, field_validator, model_validator

from nsqa.encoders import ENCODERS
from nsqa.encoders.networks import NetworkSettings
from nsqa.formats.settings import Settings
from nsqa.training.config import File, Stage


class EncoderStage(Stage):
    learning_rate: PositiveFloat = 3e-3
    batch_size: PositiveInt = 64
    checks: PositiveInt = 2


class EncoderConfig(Settings):
    seed: int = Field(0, ge=0)
    encoder: NetworkSettings
    text: tuple[File, ...] = ()
    pairs: tuple[File, ...] = ()
    """InferSent learns from their labels. To the other encoders they are more text."""
    exclude: tuple[File, ...] = ()
    """Test sets, whose sentences are kept out of training."""
    max_sentences: PositiveInt | None = None
    vocabulary_size: PositiveInt = 30_000
    context: PositiveInt = 5
    """How many words on each side of its middle a window has."""
    negatives: PositiveInt = 20
    matrix_pace: PositiveFloat = 0.1
    """CMOW's matrices learn at this share of the rate: a drift that all share is raised to a power."""
    teacher: str = "minilm"
    training: EncoderStage = EncoderStage()

    @field_validator("text", "pairs", "exclude", mode="before")
    @classmethod
    def _listed(cls, files: object) -> object:
        return [files] if isinstance(files, str) else files

    @field_validator("encoder", mode="before")
    @classmethod
    def _has_a_kind(cls, table: object) -> object:
        if not isinstance(table, dict) or "kind" not in table:
            raise ValueError('make this a table [encoder] with a line such as kind = "hybrid"')
        return table

    @field_validator("teacher")
    @classmethod
    def _located(cls, teacher: str, info: ValidationInfo) -> str:
        local = info.context / teacher  # type: ignore[operator]
        return str(local) if teacher not in ENCODERS and local.exists() else teacher

    @model_validator(mode="after")
    def _has_its_data(self) -> "EncoderConfig":
        kind = self.encoder.kind
        if kind == "infersent" and (self.text or not self.pairs):
            raise ValueError("infersent learns from labelled pairs alone: give `pairs`, and no `text`")
        if not self.text and not self.pairs:
            raise ValueError("name the files or folders to learn from in `text`")
        for key, kinds in _USED_BY.items():
            if key in self.model_fields_set and kind not in kinds:
                raise ValueError(f"`{key}` has no effect on {kind}: remove it")
        return self


_MATRIX_KINDS = ("cbow", "cmow", "hybrid")
_USED_BY = {
    "matrix_pace": ("cmow", "hybrid"),
    "context": _MATRIX_KINDS,
    "negatives": (*_MATRIX_KINDS, "sent2vec"),
    "vocabulary_size": (*_MATRIX_KINDS, "sent2vec", "skip-thought"),
    "teacher": ("use-dan", "use-transformer"),
}
