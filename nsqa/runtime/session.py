"""Run an exported model with ONNX Runtime."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import onnxruntime
from numpy.typing import NDArray

from nsqa.errors import InputError, StorageError, choose
from nsqa.runtime.threads import LANES, cores

EXPORT_VERSION = 4
"""Raised whenever the exported graph changes, so that cached exports are made again."""

Precision = Literal["int8", "fp32"]

_PROVIDERS = {"cpu": "CPUExecutionProvider"}


def provider(device: str) -> str:
    """ONNX Runtime's name for a device."""
    if device.startswith("cuda"):
        raise InputError("inference on a GPU is not supported. Use --device cpu.")
    return choose("device", device, _PROVIDERS)


def damaged_export(folder: Path, error: Exception) -> StorageError:
    return StorageError(
        f"the exported model in {folder} is damaged ({error}). Delete that folder: it is made again."
    )


class Session:
    """The model that `export_onnx` wrote to `folder`. Several threads may run it at once."""

    def __init__(self, folder: Path, *, device: str = "cpu", precision: Precision = "int8") -> None:
        providers = [provider(device)]
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        # Parsing and search run between calls; a spinning pool would take their cores.
        options.add_session_config_entry("session.force_spinning_stop", "1")
        options.intra_op_num_threads = max(1, cores() - LANES + 1)  # a lane's own thread works too
        try:
            self._session = onnxruntime.InferenceSession(folder / f"{precision}.onnx", options, providers)
        except Exception as error:  # its errors share no base class
            raise damaged_export(folder, error) from error

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """The model's outputs, in the order in which they were exported."""
        # The export drops an input that the model ignores, such as DeBERTa's token types.
        feed = {needed.name: inputs[needed.name] for needed in self._session.get_inputs()}
        return list(self._session.run(None, feed))
