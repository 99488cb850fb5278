"""A hub model in ONNX, as the libraries' own guides make it: traced by torch, and quantised dynamically."""

import warnings
from pathlib import Path

from pipelines.benchmarks.peer.runtimes import FP32, INPUTS, INT8, torch_model


def exported(backbone: Path, work: Path) -> Path:
    """A folder under `work` that every runtime opens. It is made once."""
    folder = work / "exports" / backbone.name
    if (folder / INT8).exists():
        return folder
    import torch
    from onnxruntime.quantization import quantize_dynamic

    folder.mkdir(parents=True, exist_ok=True)
    for file in backbone.iterdir():
        (folder / file.name).unlink(missing_ok=True)
        (folder / file.name).symlink_to(file)
    with warnings.catch_warnings(action="ignore"), torch.no_grad():
        torch.onnx.export(
            torch_model(backbone),
            (),
            folder / FP32,
            kwargs={name: torch.ones(2, 9, dtype=torch.int64) for name in INPUTS},
            input_names=list(INPUTS),
            dynamic_axes={name: {0: "batch", 1: "length"} for name in INPUTS},
            dynamo=False,
        )
    # Without VNNI, weights of the full range overflow.
    quantize_dynamic(folder / FP32, folder / INT8, per_channel=True, reduce_range=True)
    return folder
