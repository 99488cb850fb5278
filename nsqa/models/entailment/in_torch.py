"""A tuned transformer run by torch, which is how it runs on a GPU."""

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import torch
from numpy.typing import NDArray

from nsqa.errors import NsqaError
from nsqa.models.entailment.config import Adapter
from nsqa.models.entailment.network import WithProbabilities, merged_network
from nsqa.models.neural import Floats


class TorchSession:
    """In fp32. Several threads may run it; they take turns."""

    def __init__(self, adapter: Adapter, weights: Path, device: str) -> None:
        self._network, self._device = WithProbabilities(merged_network(adapter, weights)).to(device), device
        self._lock = threading.Lock()  # the network trims its relative positions to each batch

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[Floats]:
        try:
            with self._lock, torch.inference_mode():
                tensors = [torch.from_numpy(array).to(self._device) for array in inputs.values()]
                return [output.cpu().numpy() for output in self._network(*tensors)]
        except torch.OutOfMemoryError:
            raise NsqaError(
                f"{self._device} is out of memory. Lower --batch-size, or free the GPU."
            ) from None
