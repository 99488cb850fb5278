"""How weights are stored: finished, or as work in the cache for a stopped run to go on from."""

import hashlib
import logging
import shutil
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, TypeVar

import torch
from numpy.typing import NDArray
from safetensors import SafetensorError
from safetensors.numpy import load_file, save

from nsqa.assets.cache import cache_folder
from nsqa.models.folder import ModelFolder
from nsqa.runtime.files import staged

log = logging.getLogger(__name__)

T = TypeVar("T")

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def save_halved(weights: Mapping[str, torch.Tensor], file: Path) -> None:
    file.write_bytes(
        save({name: weight.detach().cpu().half().contiguous().numpy() for name, weight in weights.items()})
    )


def copy_model(origin: ModelFolder, folder: Path, changes: Mapping[str, object]) -> ModelFolder:
    """Its weights, and its config with those changes."""
    for file in origin.weight_files():
        shutil.copyfile(file, folder / file.name)
    model = ModelFolder(folder, origin.config.model_copy(update={**changes, "extends": None}))
    model.save_config()
    return model


def work_file(*inputs: object) -> Path:
    """Under a digest of all that led to it."""
    digest = hashlib.sha256(repr(inputs).encode()).hexdigest()[:20]
    return cache_folder() / "training" / f"{digest}.safetensors"


def read_work(file: Path, load: Callable[[Path], dict[str, T]]) -> dict[str, T]:
    """Its tensors; none if the work is yet to be done."""
    try:
        return load(file) if file.exists() else {}
    except SafetensorError:
        log.warning("The saved work in %s is damaged, and is done again.", file)
        return {}


def kept(file: Path, name: str, compute: Callable[[], NDArray[Any]]) -> NDArray[Any]:
    """The array `name` of that file, computed once."""
    if not (arrays := read_work(file, load_file)):
        arrays = {name: compute()}
        with staged(file) as draft:
            draft.write_bytes(save(arrays))
    return arrays[name]
