"""The `run` record: all that a figure depends on. It has no time and no absolute path, so it repeats."""

import hashlib
import json
import platform
from dataclasses import asdict
from functools import cache
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path
from typing import Any

from nsqa.formats.content import StrPath, portable_name
from nsqa.formats.datasets.gold import Gold
from nsqa.formats.read_options import ReadOptions
from nsqa.runtime.files import checksum

_LIBRARIES = (
    "nsqa",
    "numpy",
    "onnxruntime",
    "spacy",
    "tokenizers",
    "torch",
    "transformers",
    "bm25s",
    "faiss-cpu",
)


def run_record(
    gold: Gold,
    reading: ReadOptions,
    reasoner: object = None,
    predictions: StrPath | None = None,
    **options: object,
) -> dict[str, Any]:
    """A predictor of the user's own has no `provenance`, and nor has a file of predictions."""
    provenance: dict[str, Any] = getattr(reasoner, "provenance", dict)()
    return {
        "versions": {name: _version(name) for name in _LIBRARIES}
        | {"python": platform.python_version(), "platform": f"{platform.system()} {platform.machine()}"},
        "code": _code_digest(),
        "model": provenance.get("model"),
        "kb": provenance.get("kb"),
        "options": provenance.get("options", {}) | asdict(reading) | {"id_prefix": gold.id_prefix} | options,
        "data": _file(gold.file) | {"examples": _examples_digest(gold)},
        "predictions": None if predictions is None else _file(predictions),
    }


def _version(library: str) -> str | None:
    try:
        return version(library)
    except PackageNotFoundError:
        return None


def _file(path: StrPath) -> dict[str, str | None]:
    """A pipe cannot be read again."""
    is_file = path != "-" and Path(path).is_file()
    return {"name": portable_name(path), "sha256": checksum(Path(path), "sha256") if is_file else None}


def _examples_digest(gold: Gold) -> str:
    """Of the texts and keys that were scored, whatever file or table they came from."""
    digest = hashlib.sha256()
    for row in gold.rows:
        texts = row.problem and row.problem.to_dict() | {"id": None, "source": None}
        digest.update(json.dumps([texts or row.id, row.key, row.answers]).encode())
    return digest.hexdigest()


@cache
def _code_digest() -> str:
    """Of the package with its shipped weights. It tells apart two checkouts of one version."""
    kinds, home = (".py", ".toml", ".json", ".safetensors"), Path(__file__).parents[1]
    sums = sorted(checksum(file) for file in home.rglob("*") if file.suffix in kinds)
    return hashlib.sha256("".join(sums).encode()).hexdigest()[:16]
