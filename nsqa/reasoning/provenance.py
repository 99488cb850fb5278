"""What a Reasoner was made from, in terms that hold on any machine."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import Any

from xxhash import xxh3_64_hexdigest

from nsqa.assets.hub import HubModel
from nsqa.encoders import minilm
from nsqa.formats.content import StrPath, portable_name
from nsqa.kb import KnowledgeBase
from nsqa.models.allennlp.archive import Archive
from nsqa.models.baseline.source import Baseline
from nsqa.models.folder import ModelFolder
from nsqa.models.reading.reranker import RERANKER
from nsqa.runtime.files import checksum

OpenModel = ModelFolder | Archive | Baseline


def provenance(
    model: StrPath,
    opened: OpenModel,
    kb: object,
    knowledge: KnowledgeBase | None,
    options: Mapping[str, object],
    neural: OpenModel | None = None,
) -> dict[str, Any]:
    """`model`, `kb` and `options` are as `load` got them. `neural` is the model that that option names."""
    named = {name: _option(value) for name, value in sorted(options.items())}
    if neural:
        named["neural"] = _model(options["neural"], neural)
    base = None
    if knowledge is not None:
        name = portable_name(knowledge.folder if kb is knowledge else kb)
        base = {"name": name, "digest": knowledge.fingerprint}
    return {"model": _model(model, opened), "kb": base, "options": named}


def _model(name: object, opened: OpenModel) -> dict[str, Any]:
    revisions = {portable_name(one.name): one.digest() or one.revision for one in _pretrained(opened)}
    return {"name": portable_name(name), "digest": weights_digest(opened.path), "revisions": revisions}


def anchored(opened: OpenModel) -> OpenModel:
    """So that its files can be read later, from any working folder."""
    if isinstance(opened, Baseline):
        return Baseline(opened.source.absolute()) if isinstance(opened.source, Path) else opened
    return replace(opened, path=opened.path.absolute())


def weights_digest(model: Path) -> str:
    """Of a model's folder or archive. A copy in any place has the same."""
    files = sorted(model.rglob("*")) if model.is_dir() else [model]
    read = (".safetensors", ".th", ".bin", "config.json")
    sums = [checksum(one) for one in files if one.is_file() and (one == model or one.name.endswith(read))]
    return xxh3_64_hexdigest(ascii(sums).encode())


def _pretrained(opened: OpenModel) -> Iterator[HubModel]:
    """All that it may use, those of the parts that it borrows included."""
    if isinstance(opened, Baseline) and opened.revision:
        yield HubModel(str(opened.source).partition("@")[0], opened.revision)
    if not isinstance(opened, ModelFolder):
        return
    if (neural := opened.config.neural).kind == "cross-encoder":
        yield from (one.backbone for one in (neural, neural.expert) if one)
    if opened.config.adviser:
        yield opened.config.adviser.backbone
    if opened.has_scorer:
        parts = opened.scorer_parts(), opened.reading_part("reader"), opened.reading_part("verifier")
        yield from (*(part[0].backbone for part in parts), RERANKER, minilm.MODEL)


def _option(value: object) -> object:
    """A part of the user's own goes by its class."""
    if isinstance(value, str | PathLike):
        kind, colon, path = str(value).partition(":")  # as in conllu:FILE
        return f"{kind}:{portable_name(path)}" if colon and len(kind) > 1 else portable_name(value)
    if value is None or isinstance(value, int):
        return value
    return f"{type(value).__module__}.{type(value).__qualname__}"
