"""The parts of an archive's config.json that decide its predictions. The defaults are AllenNLP 2.10's."""

from collections.abc import Collection
from typing import Any, ClassVar

from pydantic import BaseModel, ConfigDict, model_validator


class UnsupportedError(Exception):
    """A sound model that nsqa cannot run. It is no ValueError, so that pydantic lets it through."""


class Component(BaseModel):
    """AllenNLP's `{"type": NAME, ...}`, or just NAME."""

    model_config = ConfigDict(frozen=True)
    PART: ClassVar[str]
    KNOWN: ClassVar[Collection[str]]

    @model_validator(mode="before")
    @classmethod
    def _refuse_other_types(cls, content: Any) -> Any:
        content = {"type": content} if isinstance(content, str) else content
        if isinstance(content, dict) and "type" in content and str(content["type"]) not in cls.KNOWN:
            known = ", ".join(cls.KNOWN)
            raise UnsupportedError(f"its {cls.PART} is {content['type']!r:.60}, and nsqa has only {known}")
        return content


class Tokenizer(Component):
    PART, KNOWN = "tokenizer", ("spacy", "whitespace", "just_spaces", "letters_digits")
    type: str = "spacy"
    language: str = "en_core_web_sm"
    split_on_spaces: bool = False
    start_tokens: list[str] | None = None
    end_tokens: list[str] | None = None


class Indexer(Component):
    PART, KNOWN = "token indexer", ("single_id",)
    namespace: str = "tokens"
    feature_name: str = "text"
    lowercase_tokens: bool = False
    start_tokens: list[str] | None = None
    end_tokens: list[str] | None = None


class Reader(Component):
    PART, KNOWN = "dataset reader", ("snli",)
    type: str
    tokenizer: Tokenizer | None = None
    token_indexers: dict[str, Indexer] | None = None


class Embedder(Component):
    PART, KNOWN = "token embedder", ("embedding",)
    max_norm: float | None = None
    norm_type: float = 2.0


class TextFieldEmbedder(Component):
    PART, KNOWN = "text field embedder", ("basic",)
    token_embedders: dict[str, Embedder]


class Activation(Component):
    model_config = ConfigDict(extra="allow")  # the arguments of torch's class
    PART = "activation"
    KNOWN: ClassVar[dict[str, str]] = {  # to its name in torch.nn
        "linear": "Identity",
        "relu": "ReLU",
        "relu6": "ReLU6",
        "leaky_relu": "LeakyReLU",
        "elu": "ELU",
        "selu": "SELU",
        "gelu": "GELU",
        "mish": "Mish",
        "swish": "SiLU",
        "sigmoid": "Sigmoid",
        "tanh": "Tanh",
        "hardtanh": "Hardtanh",
        "softplus": "Softplus",
        "softsign": "Softsign",
    }
    type: str


class FeedForward(BaseModel):
    num_layers: int
    activations: list[Activation] | Activation


class Attention(Component):
    PART, KNOWN = "matrix attention", ("dot_product", "scaled_dot_product", "cosine")
    type: str


class Model(Component):
    PART, KNOWN = "model", ("decomposable_attention",)
    type: str
    text_field_embedder: TextFieldEmbedder
    attend_feedforward: FeedForward
    matrix_attention: Attention
    compare_feedforward: FeedForward
    aggregate_feedforward: FeedForward

    @model_validator(mode="before")
    @classmethod
    def _refuse_other_designs(cls, content: Any) -> Any:
        if isinstance(content, dict) and content.get("type") in cls.KNOWN:
            if "similarity_function" in content:
                raise UnsupportedError(
                    "it is in the layout of AllenNLP 0.x, and nsqa reads that of 1.0 and later"
                )
            if content.get("premise_encoder") or content.get("hypothesis_encoder"):
                raise UnsupportedError("it has a premise or hypothesis encoder over its word embeddings")
        return content


class VocabularyConfig(BaseModel):
    oov_token: str | None = None


class ArchiveConfig(BaseModel):
    model: Model
    dataset_reader: Reader
    validation_dataset_reader: Reader | None = None
    vocabulary: VocabularyConfig = VocabularyConfig()

    @property
    def _reader(self) -> Reader:
        return self.validation_dataset_reader or self.dataset_reader  # as the predictor chooses

    @property
    def tokenizer(self) -> Tokenizer:
        return self._reader.tokenizer or Tokenizer()

    @property
    def indexer(self) -> Indexer:
        return next(iter((self._reader.token_indexers or {}).values()), Indexer())

    @model_validator(mode="after")
    def _refuse_other_inputs(self) -> "ArchiveConfig":
        if (count := len(self.model.text_field_embedder.token_embedders)) != 1:
            raise UnsupportedError(f"it has {count} token embedders, and nsqa runs exactly one")
        if self.indexer.feature_name != "text":
            raise UnsupportedError(f"it embeds each token's {self.indexer.feature_name!r}, and not its text")
        if self.tokenizer.language.partition("_")[0] != "en":
            raise UnsupportedError(f"its tokenizer is for {self.tokenizer.language!r}, and not for English")
        return self
