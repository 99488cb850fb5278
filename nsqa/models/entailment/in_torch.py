"""A transformer run by torch, which is how it runs on a GPU."""

import threading
from collections.abc import Mapping
from typing import Any

import torch
from numpy.typing import NDArray

from nsqa.errors import NsqaError
from nsqa.models.neural import Floats


class TorchSession:
    """In fp32. Several threads may run it; they take turns."""

    def __init__(self, network: torch.nn.Module, device: str) -> None:
        self._network, self._device = network.to(device), device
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
