"""Export a torch module to ONNX, in int8 or fp32. Only this step of inference needs torch."""

import threading
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path

import onnx
import torch

from nsqa.runtime.onnx.quantize import quantize
from nsqa.runtime.onnx.session import Precision
from nsqa.runtime.progress import progress

_TRACING = threading.Lock()  # torch's exporter keeps its state in globals


def export_onnx(
    module: torch.nn.Module,
    example_inputs: Mapping[str, torch.Tensor],
    dynamic_axes: Mapping[str, Mapping[int, str]],
    outputs: Sequence[str],
    folder: Path,
    precision: Precision = "int8",
    *,
    calibrated: bool = False,
) -> None:
    """Write the file that `Session` opens. `example_inputs` are in the order of `module.forward`.

    They should be ordinary text: int8 centres activations on their means. If they are `calibrated`, they
    are also many and varied, and int8 takes the activations' ranges from them.
    Put `session.EXPORT_VERSION` in the name of a cached `folder`.
    """
    with progress("Exporting to ONNX (once)", total=2, unit="step", delay=0) as bar:
        with _TRACING, warnings.catch_warnings(), torch.no_grad():
            # Tracing takes seconds where torch.export takes minutes, but warns at every Python branch.
            warnings.simplefilter("ignore")
            torch.onnx.export(
                module.eval(),
                tuple(example_inputs.values()),
                folder / "fp32.onnx",
                input_names=list(example_inputs),
                output_names=list(outputs),
                dynamic_axes=dynamic_axes,
                opset_version=20,
                dynamo=False,
            )
        bar.update()
        if precision == "int8":
            model = onnx.load(folder / "fp32.onnx")
            quantize(
                model,
                {name: tensor.numpy() for name, tensor in example_inputs.items()},
                calibrated=calibrated,
            )
            onnx.save(model, folder / "int8.onnx")
            (folder / "fp32.onnx").unlink()
        bar.update()
