"""A torch module's graph, for an architecture that `packed` does not know."""

import io
import threading
import warnings

import onnx
import torch

from nsqa.runtime.onnx.graph import OPSET, TITLE, Graph
from nsqa.runtime.progress import progress

_TRACING = threading.Lock()  # torch's exporter keeps its state in globals


def traced(graph: Graph, module: torch.nn.Module) -> list[str]:
    """Add the module's nodes, and name its outputs. The graph's inputs are in the order of its `forward`."""
    file = io.BytesIO()
    with progress(TITLE, total=1, unit="step", delay=0) as bar:
        with _TRACING, warnings.catch_warnings(), torch.no_grad():
            # Tracing takes seconds where torch.export takes minutes, but warns at every Python branch.
            warnings.simplefilter("ignore")
            torch.onnx.export(
                module.eval(),
                tuple(map(torch.from_numpy, graph.examples.values())),
                file,  # type: ignore[arg-type]  # tracing takes a stream too
                input_names=list(graph.examples),
                dynamic_axes=graph.axes,
                opset_version=OPSET,
                dynamo=False,
            )
        bar.update()
    whole = onnx.load_from_string(file.getvalue()).graph
    graph.nodes += whole.node
    graph.constants |= {tensor.name: onnx.numpy_helper.to_array(tensor) for tensor in whole.initializer}
    return [output.name for output in whole.output]
