"""A model folder: config.json, the weights as safetensors, and a card."""

import json
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Literal, Protocol
from weakref import WeakValueDictionary

from pydantic import Field
from safetensors import SafetensorError
from safetensors.numpy import load_file

from nsqa.assets.shipped import MODELS, model_names
from nsqa.errors import InputError, StorageError, unknown_name
from nsqa.formats.content import StrPath
from nsqa.formats.settings import Settings, validated
from nsqa.formats.text import read_text
from nsqa.models.aggregator import Aggregator
from nsqa.models.ensemble import Ensemble, NeuralAlone, probabilistic_and, probabilistic_or
from nsqa.models.entailment.config import Adapter, Adviser, CrossEncoderConfig, Role
from nsqa.models.entailment.cross_encoder import CrossEncoder
from nsqa.models.entailment.exported import ExportedModel
from nsqa.models.entailment.second_opinion import Advised, SecondOpinion
from nsqa.models.neural import Floats, NeuralModule
from nsqa.models.nsnet import NSnet, weight_shapes
from nsqa.models.paper.config import AttentionConfig
from nsqa.models.reading import PassageModels
from nsqa.models.reading.reranker import Reranker
from nsqa.models.reading.span_reader import SpanReader
from nsqa.models.scorer import SCORER_FILE, Scorer, no_scorer
from nsqa.models.selector import SELECTOR_FILE, SHAPES
from nsqa.runtime.devices import CPU, require_cpu
from nsqa.runtime.onnx.session import Precision
from nsqa.runtime.threads import once

FORMAT_VERSION = 1

ReadingPart = Literal["reader", "verifier"]


class ModelConfig(Settings):
    format_version: int = FORMAT_VERSION
    neural: CrossEncoderConfig | AttentionConfig = Field(discriminator="kind")
    aggregator: str
    matcher: str
    scorer: Adapter | None = None
    """What reads stored facts for `ask` and `check`."""
    scorer_of: str | None = None
    """Or the shipped model whose scorer does that."""
    reader: Adapter | None = None
    """What proposes answers from passages."""
    verifier: Adapter | None = None
    """What reads quotes against a statement. A model that lacks either borrows that of `default`."""
    adviser: Adviser | None = None
    extends: str | None = None
    """The shipped model whose settings and files stand for those that this folder lacks."""


CONFIG_FILE = "config.json"
NEURAL_FILE = "neural.safetensors"
EXPERT_FILE = "expert.safetensors"
NSNET_FILE = "nsnet.safetensors"
ADVISER_FILE = "adviser.safetensors"
CARD_FILE = "README.md"

_OPEN_ADVISERS: WeakValueDictionary[tuple[object, ...], ExportedModel] = WeakValueDictionary()
"""An adviser is large, so its three roles share one copy."""


@dataclass(frozen=True)
class ModelFolder:
    path: Path
    config: ModelConfig

    @classmethod
    def open(cls, model: StrPath) -> "ModelFolder":
        """A shipped model by name, or any model by its folder. A name wins; `./default` is a folder."""
        shipped = model_names()
        path = MODELS / model if isinstance(model, str) and model in shipped else Path(model).expanduser()
        if not path.is_dir() or model == "":
            others = "a model's folder, an AllenNLP archive, or the OWNER/MODEL of an NLI model on the hub"
            raise unknown_name("model", str(model), shipped, also=others)
        try:
            content = json.loads(read_text(path / CONFIG_FILE))
            version = content["format_version"]
            if version > FORMAT_VERSION:
                raise StorageError(
                    f"the model in {path} has format version {version}, and this nsqa reads up to "
                    f"{FORMAT_VERSION}. Upgrade nsqa."
                )
            if (extended := content.get("extends")) is not None:
                if extended not in shipped:
                    raise _damaged(path, f"it extends {extended!r}, and this nsqa ships none such.")
                content = cls.open(extended).config.model_dump() | content
            return cls(path, validated(ModelConfig, content, path / CONFIG_FILE))
        except InputError as error:
            raise _damaged(path, f"{CONFIG_FILE}: {error.cause}") from error
        except (ValueError, KeyError, TypeError) as error:
            raise _damaged(path, f"{CONFIG_FILE} is not an nsqa model's.") from error

    def file(self, name: str) -> Path:
        """Its own, or else that of a model that it extends. A missing one is named as its own."""
        return next((one / name for one in self._lineage() if (one / name).exists()), self.path / name)

    def weight_files(self) -> list[Path]:
        names = {one.name for folder in self._lineage() for one in folder.glob("*.safetensors")}
        return list(map(self.file, sorted(names)))

    def _lineage(self) -> Iterator[Path]:
        yield self.path
        if self.config.extends:
            yield from self.open(self.config.extends)._lineage()

    def save_config(self) -> None:
        (self.path / CONFIG_FILE).write_text(self.config.model_dump_json(indent=2) + "\n", "utf-8")

    def neural_module(self, *, batch_size: int, device: str, precision: Precision = "int8") -> NeuralModule:
        weights = self._weights(NEURAL_FILE)  # damage is named here, ahead of a download and an export
        if isinstance(self.config.neural, AttentionConfig):
            require_cpu(device, "a decomposable-attention model")
            from nsqa.models.paper.inference import AttentionModule  # imports torch

            with self._fitting(NEURAL_FILE):
                return AttentionModule(self.config.neural, weights, batch_size)
        return CrossEncoder(
            self.config.neural,
            self.file(NEURAL_FILE),
            self.file(EXPERT_FILE),
            batch_size=batch_size,
            device=device,
            precision=precision,
            advice=self._advice("pairs", batch_size, device, precision),
        )

    def _advice(
        self, role: Role, batch_size: int, device: str, precision: Precision = "int8"
    ) -> SecondOpinion | None:
        if not (adviser := self.config.adviser):
            return None
        self._weights(ADVISER_FILE)
        file = self.file(ADVISER_FILE)
        key = adviser.digest(file), batch_size, device, precision
        if (model := _OPEN_ADVISERS.get(key)) is None:
            model = ExportedModel(adviser, file, batch_size=batch_size, device=device, precision=precision)
        return SecondOpinion(_OPEN_ADVISERS.setdefault(key, model), getattr(adviser, role))

    @property
    def has_scorer(self) -> bool:
        return bool(self.config.scorer or self.config.scorer_of)

    def scorer(self, *, batch_size: int, device: str) -> Scorer:
        adapter, weights, selector = self.scorer_parts()
        model = ExportedModel(adapter, weights, batch_size=batch_size, device=device, precision="int8")
        return Scorer(model, selector, self._advice("choices", batch_size, device))

    def scorer_parts(self) -> tuple[Adapter, Path, dict[str, Floats]]:
        """The scorer's settings, its file of weights, and its selector: its own, or those it borrows."""
        if not self.has_scorer:
            no_scorer()
        lender = self.config.scorer_of
        home = self.open(lender) if self.config.scorer is None and lender in model_names() else self
        if home.config.scorer is None:
            raise _damaged(self.path, f"it borrows the scorer of {lender!r}, and this nsqa ships none such.")
        selector = home._weights(SELECTOR_FILE)
        if {name: weight.shape for name, weight in selector.items()} != SHAPES:
            raise _damaged(home.path, f"{SELECTOR_FILE} does not hold the selector's layers.")
        home._weights(SCORER_FILE)
        return home.config.scorer, home.file(SCORER_FILE), selector

    def passage_models(self, *, batch_size: int = 32, device: str = CPU) -> PassageModels:
        def reader() -> SpanReader:
            return SpanReader(*self.reading_part("reader"), batch_size=batch_size, device=device)

        def verifier() -> Advised:
            part = self.reading_part("verifier")
            model = ExportedModel(*part, batch_size=batch_size, device=device, precision="int8")
            return Advised(model, self._advice("quotes", batch_size, device))

        reranker = partial(Reranker, batch_size=batch_size, device=device)
        return PassageModels(once(reranker), once(reader), once(verifier), bool(self.config.adviser))

    def reading_part(self, part: ReadingPart) -> tuple[Adapter, Path]:
        """Its settings and its file of weights: its own, or else those of `default`."""
        home = self if getattr(self.config, part) else self.open("default")
        home._weights(file := f"{part}.safetensors")
        return getattr(home.config, part), home.file(file)

    def nsnet(self) -> Aggregator:
        if self.config.aggregator != "nsnet" and not self.file(NSNET_FILE).exists():
            raise InputError("this model was trained without NSnet. Choose another aggregator.", self.path)
        weights = self._weights(NSNET_FILE)
        if isinstance(self.config.neural, AttentionConfig):
            from nsqa.models.paper.inference import PaperNSnet

            with self._fitting(NSNET_FILE):
                return PaperNSnet(self.config.neural, weights)
        shapes = {name: weight.shape for name, weight in weights.items()}
        if shapes != weight_shapes(len(weights.get("hybrid.weight", ()))):
            raise _damaged(self.path, f"{NSNET_FILE} does not hold NSnet's layers.")
        return NSnet(weights)

    @contextmanager
    def _fitting(self, file: str) -> Iterator[None]:
        try:
            yield
        except RuntimeError as error:
            raise _damaged(self.path, f"{file} does not fit {CONFIG_FILE}.") from error

    def _weights(self, file: str) -> dict[str, Floats]:
        try:
            return load_file(self.file(file))
        except (OSError, SafetensorError) as error:
            raise _damaged(self.path, f"{file}: {error}.") from error


class HasNSnet(Protocol):
    def nsnet(self) -> Aggregator: ...


AGGREGATORS: dict[str, Callable[[HasNSnet], Aggregator]] = {
    "nsnet": lambda model: model.nsnet(),
    "ensemble-or": lambda _: Ensemble(probabilistic_or),
    "ensemble-and": lambda _: Ensemble(probabilistic_and),
    "neural": lambda _: NeuralAlone(),
}


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(f"{path} is not a whole model folder: {cause} Copy or train the model again.")
