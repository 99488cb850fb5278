"""int8 matrix products whose result for a row does not depend on the rest of its batch.

ONNX Runtime's own dynamic quantisation takes one activation scale for the whole batch, so a pair's
probabilities move with its neighbours. Here each token has its own scale.
"""

from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper, numpy_helper

# Without VNNI, x86 adds two uint8 x int8 products in 16 bits. Weights of 7 bits cannot overflow that,
# so one file gives the same sums on every CPU.
WEIGHT_LEVELS = 63
_ACTIVATION_LEVELS = 127

_CONSTANTS: dict[str, NDArray[Any]] = {
    "int8/zero_point": np.array(128, np.uint8),
    "int8/step": np.array(1 / _ACTIVATION_LEVELS, np.float32),
    "int8/tiny": np.array(1e-12, np.float32),
    "int8/last_axis": np.array([-1], np.int64),
}


def quantize(model: onnx.ModelProto, *, within: str = "/layer.") -> None:
    """Rewrite, in place, each product with a weight matrix whose node name contains `within`."""
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    added = dict(_CONSTANTS)
    nodes: list[onnx.NodeProto] = []
    quantized_inputs: set[str] = set()
    for node in graph.node:
        if node.op_type != "MatMul" or node.input[1] not in weights or within not in node.name:
            nodes.append(node)
            continue
        x, w = node.input
        if x not in quantized_inputs:
            quantized_inputs.add(x)
            nodes += _quantize_rows(x)
        matrix = numpy_helper.to_array(weights[w])  # (inputs, outputs)
        step = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / WEIGHT_LEVELS
        added[f"{w}/int8"] = np.rint(matrix / step).astype(np.int8)
        added[f"{w}/step"] = step.astype(np.float32)
        y = node.output[0]
        nodes += [
            helper.make_node(
                "MatMulIntegerToFloat",
                [f"{x}/uint8", f"{w}/int8", "int8/step", f"{w}/step", "int8/zero_point"],
                [f"{y}/unit"],
                domain="com.microsoft",
            ),
            helper.make_node("Mul", [f"{y}/unit", f"{x}/peak"], [y]),
        ]
    used = {name for node in nodes for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]
    graph.initializer.extend(
        numpy_helper.from_array(array, name) for name, array in added.items() if name in used
    )
    del graph.node[:]
    graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _quantize_rows(x: str) -> list[onnx.NodeProto]:
    """x = peak * step * (uint8 - zero_point), with one peak for each row."""
    return [
        helper.make_node("Abs", [x], [f"{x}/abs"]),
        helper.make_node("ReduceMax", [f"{x}/abs", "int8/last_axis"], [f"{x}/max"]),
        helper.make_node("Max", [f"{x}/max", "int8/tiny"], [f"{x}/peak"]),
        helper.make_node("Div", [x, f"{x}/peak"], [f"{x}/scaled"]),
        helper.make_node("QuantizeLinear", [f"{x}/scaled", "int8/step", "int8/zero_point"], [f"{x}/uint8"]),
    ]
