"""Where weights are trained, and how they are stored."""

from collections.abc import Mapping
from pathlib import Path

import torch
from safetensors.torch import save

DEVICE = "cuda" if torch.cuda.is_available() else "cpu"


def save_halved(weights: Mapping[str, torch.Tensor], file: Path) -> None:
    file.write_bytes(save({name: weight.detach().cpu().half() for name, weight in weights.items()}))
