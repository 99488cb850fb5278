"""int8 matrix products whose result for a row does not depend on the rest of its batch.

ONNX Runtime's own dynamic quantisation takes one activation scale for the whole batch, so a pair's
probabilities move with its neighbours. Here each token has its own scale.

Much of an activation is the same for every token. That part is multiplied once, exactly, and only the rest
is quantised: x @ W = (x - mean) @ W + mean @ W.
"""

from collections import Counter
from collections.abc import Mapping
from itertools import permutations
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

# Without VNNI, x86 adds two uint8 x int8 products in 16 bits. Weights of 7 bits cannot overflow that,
# so one file serves every CPU.
_WEIGHT_LEVELS = 63
_ACTIVATION_LEVELS = 127

_CONSTANTS: dict[str, NDArray[Any]] = {
    "int8/zero_point": np.array(128, np.uint8),
    "int8/step": np.array(1 / _ACTIVATION_LEVELS, np.float32),
    "int8/tiny": np.array(1e-12, np.float32),
    "int8/last_axis": np.array([-1], np.int64),
}


def quantize(model: onnx.ModelProto, example_inputs: Mapping[str, NDArray[Any]]) -> None:
    """Rewrite, in place, each product with a weight matrix in the encoder's layers."""
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    inputs = {
        node.name: node.input[0]
        for node in graph.node
        if node.op_type == "MatMul" and node.input[1] in weights and "/layer." in node.name
    }
    means = _channel_means(model, list(dict.fromkeys(inputs.values())), example_inputs)
    added = dict(_CONSTANTS)
    nodes: list[onnx.NodeProto] = []
    biases = _biases(graph, {node.output[0] for node in graph.node if node.name in inputs})
    folded = {output for _, output in biases.values()}
    for node in graph.node:
        if node.name not in inputs:
            nodes += [] if folded.intersection(node.output) else [node]
            continue
        x, w = node.input
        bias, y = biases.get(node.output[0], (np.float32(0), node.output[0]))
        if f"{x}/mean" not in added:
            added[f"{x}/mean"] = means[x]
            added[f"{x}/as_rows"] = np.array([-1, len(means[x])], np.int64)
            nodes += _quantize_rows(x)
        matrix = numpy_helper.to_array(weights[w])  # (inputs, outputs)
        step = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _WEIGHT_LEVELS
        added[f"{y}/weights"] = np.rint(matrix / step).astype(np.int8)
        added[f"{y}/step"] = step.astype(np.float32)
        added[f"{y}/offset"] = means[x] @ matrix + bias
        nodes += _multiply(x, y)
    used = {name for node in nodes for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]
    graph.initializer.extend(numpy_helper.from_array(array, name) for name, array in added.items())
    del graph.node[:]
    graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid("com.microsoft", 1))


def _biases(graph: onnx.GraphProto, products: set[str]) -> dict[str, tuple[Any, str]]:
    """For each product that is used only by adding a constant: that constant, and the sum's name."""
    constants = {tensor.name: tensor for tensor in graph.initializer}
    uses = Counter(name for node in graph.node for name in node.input)
    return {
        product: (numpy_helper.to_array(constants[bias]), node.output[0])
        for node in graph.node
        if node.op_type == "Add"
        for product, bias in permutations(node.input)
        if product in products and bias in constants and uses[product] == 1
    }


def _channel_means(
    model: onnx.ModelProto, tensors: list[str], inputs: Mapping[str, NDArray[Any]]
) -> dict[str, NDArray[np.float32]]:
    """The mean over tokens of each named tensor, as the model reads `inputs`."""
    outputs = len(model.graph.output)
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in tensors)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    del model.graph.output[outputs:]
    values = session.run(tensors, {needed.name: inputs[needed.name] for needed in session.get_inputs()})
    return {
        name: value.reshape(-1, value.shape[-1]).mean(0) for name, value in zip(tensors, values, strict=True)
    }


def _quantize_rows(x: str) -> list[onnx.NodeProto]:
    """x - mean = peak * step * (uint8 - zero_point), with one peak for each row."""
    return [
        helper.make_node("Sub", [x, f"{x}/mean"], [f"{x}/centred"]),
        helper.make_node("Abs", [f"{x}/centred"], [f"{x}/abs"]),
        helper.make_node("ReduceMax", [f"{x}/abs", "int8/last_axis"], [f"{x}/max"]),
        helper.make_node("Max", [f"{x}/max", "int8/tiny"], [f"{x}/peak"]),
        helper.make_node("Mul", [f"{x}/peak", "int8/step"], [f"{x}/steps"]),
        helper.make_node("Reshape", [f"{x}/steps", "int8/last_axis"], [f"{x}/row_steps"]),
        helper.make_node("Shape", [f"{x}/row_steps"], [f"{x}/count"]),
        helper.make_node("Expand", ["int8/zero_point", f"{x}/count"], [f"{x}/zeros"]),
        helper.make_node("Reshape", [f"{x}/centred", f"{x}/as_rows"], [f"{x}/rows"]),
        helper.make_node("QuantizeLinear", [f"{x}/rows", f"{x}/row_steps", f"{x}/zeros"], [f"{x}/q"], axis=0),
        helper.make_node("Shape", [x], [f"{x}/shape"]),
        helper.make_node("Reshape", [f"{x}/q", f"{x}/shape"], [f"{x}/uint8"]),
    ]


def _multiply(x: str, y: str) -> list[onnx.NodeProto]:
    operands = [f"{x}/uint8", f"{y}/weights", "int8/step", f"{y}/step", "int8/zero_point"]
    return [
        helper.make_node("MatMulIntegerToFloat", operands, [f"{y}/unit"], domain="com.microsoft"),
        helper.make_node("Mul", [f"{y}/unit", f"{x}/peak"], [f"{y}/varying"]),
        helper.make_node("Add", [f"{y}/varying", f"{y}/offset"], [y]),
    ]
