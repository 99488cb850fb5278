"""Run an exported model with ONNX Runtime."""

import threading
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Literal

import onnxruntime
from numpy.typing import NDArray

from nsqa.errors import StorageError
from nsqa.runtime.threads import cores

EXPORT_VERSION = 9
"""Raised whenever the exported graph changes, so that cached exports are made again."""

Precision = Literal["int8", "fp32"]

_BUSY_CORES = threading.Semaphore(cores())


def damaged_export(folder: Path, error: Exception) -> StorageError:
    return StorageError(
        f"the exported model in {folder} is damaged ({error}). Delete that folder: it is made again."
    )


class Session:
    """The model that a `Graph` saved to `folder`. Several threads may run it at once."""

    def __init__(self, folder: Path, precision: Precision = "int8", threads: int = 1) -> None:
        providers = ["CPUExecutionProvider"]
        options = onnxruntime.SessionOptions()
        options.log_severity_level = 3
        options.intra_op_num_threads = threads  # cores do more with a batch each than with one between them
        options.add_session_config_entry("session.intra_op.allow_spinning", "0")
        try:
            self._session = onnxruntime.InferenceSession(folder / f"{precision}.onnx", options, providers)
        except Exception as error:  # its errors share no base class
            raise damaged_export(folder, error) from error

    def run(self, inputs: Mapping[str, NDArray[Any]]) -> list[NDArray[Any]]:
        """The model's outputs, in the order in which they were exported."""
        # The export drops an input that the model ignores, such as DeBERTa's token types.
        feed = {needed.name: inputs[needed.name] for needed in self._session.get_inputs()}
        with _BUSY_CORES:
            return list(self._session.run(None, feed))
