"""Rewrite an exported model so that the products in its encoder's layers run in int8."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import permutations
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from nsqa.runtime.onnx.int8_schemes import AfterGelu, ByChannel, ByToken, Floats, Nodes, Rounding

_LEAST_SAMPLES = 100  # a last layer that works out one token a pair has too few to show a range


def quantize(model: onnx.ModelProto, example_inputs: Mapping[str, NDArray[Any]], *, calibrated: bool) -> None:
    """In place. `calibrated` says that the examples show the range of each activation, which saves work."""
    graph = model.graph
    weights = {tensor.name: tensor for tensor in graph.initializer}
    products = {
        node.output[0]: node.input
        for node in graph.node
        if node.op_type == "MatMul" and node.input[1] in weights and "/layer." in node.name
    }
    users = defaultdict(list)
    for x, w in products.values():
        users[x].append(weights[w])
    samples, biases = _activations(model, list(users), example_inputs), _biases(graph, set(products))
    folded = {output for _, output in biases.values()}
    gelus = {node.output[0] for node in graph.node if node.op_type == "Gelu"}
    new, roundings = Nodes(), dict[str, Rounding]()

    def rounding(x: str) -> Rounding:
        if not calibrated or len(samples[x]) < _LEAST_SAMPLES:
            return ByToken(new, x, samples[x])
        if x in gelus:
            return AfterGelu(new, x, samples[x])
        return ByChannel(new, x, samples[x], list(map(numpy_helper.to_array, users[x])))

    for node in graph.node:
        if node.output[0] in products:
            x, w = node.input
            if x not in roundings:
                roundings[x] = rounding(x)
            bias, y = biases.get(node.output[0], (np.float32(0), node.output[0]))
            roundings[x].multiply(numpy_helper.to_array(weights[w]), bias, y)
        elif folded.isdisjoint(node.output):
            new.nodes.append(node)
    used = {name for node in new.nodes for name in node.input}
    for index in reversed(range(len(graph.initializer))):
        if graph.initializer[index].name not in used:
            del graph.initializer[index]
    graph.initializer.extend(numpy_helper.from_array(array, name) for name, array in new.constants.items())
    del graph.node[:]
    graph.node.extend(new.nodes)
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


def _activations(
    model: onnx.ModelProto, tensors: list[str], inputs: Mapping[str, NDArray[Any]]
) -> dict[str, Floats]:
    """Each named tensor as (tokens, channels), as the model reads `inputs`."""
    outputs = len(model.graph.output)
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in tensors)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    del model.graph.output[outputs:]
    values = session.run(tensors, {needed.name: inputs[needed.name] for needed in session.get_inputs()})
    return {name: value.reshape(-1, value.shape[-1]) for name, value in zip(tensors, values, strict=True)}
