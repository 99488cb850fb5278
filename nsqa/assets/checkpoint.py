"""A pretrained model's settings and tensors, read without torch."""

import json
import re
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from safetensors import SafetensorError, safe_open

from nsqa.assets.hub import damaged_backbone

TOKEN_TABLE = "embeddings.word_embeddings.weight"


def base_name(name: str) -> str:
    """A tensor's name in the base model, whatever head and release of transformers it was saved with."""
    name = re.sub(r"^(bert|roberta|deberta)\.", "", name)
    return name.replace("LayerNorm.gamma", "LayerNorm.weight").replace("LayerNorm.beta", "LayerNorm.bias")


class Checkpoint:
    """The file is memory-mapped, and each tensor is read when it is asked for."""

    def __init__(self, folder: Path) -> None:
        import ml_dtypes  # noqa: F401  # teaches numpy bfloat16

        self._folder = folder
        try:
            self.shape: dict[str, Any] = dict(json.loads((folder / "config.json").read_bytes()))
            self._file = safe_open(folder / "model.safetensors", "numpy")
        except (OSError, ValueError, TypeError, SafetensorError) as error:
            raise damaged_backbone(folder, error) from error
        self._names = {base_name(name): name for name in self._file.keys()}  # noqa: SIM118  # not a dict

    def tensor(self, name: str, dtype: type[np.floating] = np.float32) -> NDArray[Any]:
        if name not in self._names:
            raise damaged_backbone(self._folder, LookupError(f"it has no {name}"))
        return np.asarray(self._file.get_tensor(self._names[name]), dtype)
