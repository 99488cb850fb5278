"""The settings of a cross-encoder."""

import hashlib
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, Literal, get_args

from pydantic import Field, NonNegativeInt, PositiveInt

from nsqa.assets.hub import HubModel
from nsqa.errors import InputError, NsqaError, StorageError, first_line
from nsqa.formats.settings import Settings
from nsqa.records import Label

KEPT, OFFSETS = "thinning.kept", "thinning.offsets"
"""In the weights of a thinned model: which feed-forward neurons stay, and what stands in for the others."""

Role = Literal["pairs", "choices", "quotes"]
"""What an adviser reads: for the neural module, for the ranking of choices, and for the verifier."""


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
        settings = self.model_dump_json(exclude={"expert", "consulted_below", *get_args(Role)})
        return hashlib.sha256(content + (settings + self.backbone.digest()).encode()).hexdigest()[:20]

    def class_order(self, shape: Mapping[str, Any]) -> list[int]:
        """The place of each `Label` among the classifier's outputs. `shape` is the backbone's config."""
        names = dict(enumerate(Label)) if self.new_classifier else shape.get("id2label", {})
        classes = {name.lower(): int(index) for index, name in names.items()}
        if set(classes) != set(Label):
            raise InputError(
                f"the backbone {self.backbone.name} has the classes {', '.join(classes)}. "
                f"Choose an NLI model with {', '.join(Label)}, or set new_classifier and a teacher."
            )
        return [classes[label] for label in Label]


class Consultation(Settings):
    """When a second model is asked, and how much it counts."""

    below: float = Field(default=1.0, gt=0, le=1)
    """The first model's confidence from which on its reading stands alone."""
    share: float = Field(default=0.5, gt=0, le=1)


class Expert(Adapter):
    """A larger model, which reads only the pairs that the first is unsure of."""

    consulted_below: float = Field(0.97, gt=0, le=1)
    """The first model's confidence from which on its verdict stands alone."""

    @property
    def consultation(self) -> Consultation:
        return Consultation(below=self.consulted_below, share=0.7)


class Adviser(Adapter):
    """One large model, which gives a second opinion on all that a model's other networks read."""

    pairs: Consultation = Consultation()
    choices: Consultation = Consultation()
    quotes: Consultation = Consultation()


class CrossEncoderConfig(Adapter):
    kind: Literal["cross-encoder"] = "cross-encoder"
    token_size: PositiveInt = 128
    vector_size: PositiveInt = 16
    expert: Expert | None = None


def head_layer(layers: int) -> int:
    """The last layer mostly repeats the pair's verdict, so the head also reads this one, counted from 1."""
    return 2 * (layers + 1) // 3


@contextmanager
def fitting(weights: Path) -> Iterator[None]:
    """Whatever goes wrong in the block is put down to that file of trained weights."""
    try:
        yield
    except (NsqaError, MemoryError):
        raise
    except Exception as error:  # the errors of safetensors, torch and ONNX Runtime share no base class
        raise StorageError(
            f"{weights} is damaged, or does not fit config.json ({first_line(error)}). "
            "Copy or train the model again."
        ) from error
