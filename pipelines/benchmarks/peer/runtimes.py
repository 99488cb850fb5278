"""A hub model in each runtime that a user might choose. Each imports only its own libraries."""

import json
import os
import sys
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from tokenizers import Encoding, Tokenizer

Arrays = list[NDArray[Any]]
Run = Callable[[dict[str, NDArray[np.int64]]], Arrays]

PLAIN, ONNX = "transformers", "ONNX int8"
INPUTS = "input_ids", "attention_mask"
FP32, INT8 = "fp32.onnx", "int8.onnx"
_PLAIN_ROWS = 32
_TUNED_TOKENS = 256  # to a batch; of the powers of two, this was the fastest on SciTail dev


class Model:
    """Only the plain runtime reads pairs in the order given. The others sort them by length."""

    def __init__(self, runtime: str, folder: Path, tokens: int = 512, cut: str = "longest_first") -> None:
        self.labels = [*json.loads((folder / "config.json").read_bytes()).get("id2label", {}).values()]
        self._tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
        self._tokenizer.no_padding()
        self._tokenizer.enable_truncation(tokens, strategy=cut)
        self._run, self._is_plain = RUNTIMES[runtime](folder), runtime == PLAIN

    def read(self, pairs: Sequence[tuple[str, str]]) -> list[tuple[Encoding, Arrays]]:
        """For each pair, its tokens and its row of each output."""
        encodings = self._tokenizer.encode_batch(pairs)
        rows: dict[int, Arrays] = {}
        for batch in self._batches([len(one) for one in encodings]):
            ids, mask = np.zeros((2, len(batch), max(len(encodings[at]) for at in batch)), np.int64)
            for row, at in enumerate(batch):
                ids[row, : len(encodings[at])], mask[row, : len(encodings[at])] = encodings[at].ids, 1
            outputs = self._run(dict(zip(INPUTS, (ids, mask), strict=True)))
            rows |= {at: [output[row] for output in outputs] for row, at in enumerate(batch)}
        return [(one, rows[at]) for at, one in enumerate(encodings)]

    def _batches(self, lengths: Sequence[int]) -> list[list[int]]:
        batches: list[list[int]] = []
        for at in sorted(range(len(lengths)), key=lambda at: 0 if self._is_plain else lengths[at]):
            most = _PLAIN_ROWS if self._is_plain else _TUNED_TOKENS // lengths[at]
            if not batches or len(batches[-1]) >= most:
                batches.append([])
            batches[-1].append(at)
        return batches


def torch_model(folder: Path, dtype: str = "float32") -> Any:
    import transformers

    [architecture] = json.loads((folder / "config.json").read_bytes())["architectures"]
    return getattr(transformers, architecture).from_pretrained(folder, dtype=dtype).eval()


def _in_torch(dtype: str, folder: Path) -> Run:
    import torch

    model = torch.inference_mode()(torch_model(folder, dtype))
    return lambda inputs: [
        output.float().numpy()
        for output in model(**{name: torch.from_numpy(one) for name, one in inputs.items()}).values()
    ]


def _in_onnx_runtime(folder: Path) -> Run:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    return partial(onnxruntime.InferenceSession(folder / INT8).run, None)


def _in_openvino(file: str, folder: Path) -> Run:
    import openvino

    model = openvino.Core().compile_model(folder / file, "CPU", {"CACHE_DIR": str(folder / "openvino")})
    return lambda inputs: list(model(inputs).to_tuple())


RUNTIMES: dict[str, Callable[[Path], Run]] = {
    PLAIN: partial(_in_torch, "float32"),
    "bf16": partial(_in_torch, "bfloat16"),
    ONNX: _in_onnx_runtime,
    "OpenVINO": partial(_in_openvino, FP32),  # it takes bf16 where the processor has that
    "OpenVINO int8": partial(_in_openvino, INT8),
}
"""All but the first two need a folder that `export` made."""


def tuned_runtimes() -> list[str]:
    """Where the processor lacks bf16, torch emulates it, and is far slower than in fp32."""
    has_bf16 = sys.platform != "linux" or "bf16" in Path("/proc/cpuinfo").read_text()
    return [name for name in RUNTIMES if name != PLAIN and (name != "bf16" or has_bf16)]
