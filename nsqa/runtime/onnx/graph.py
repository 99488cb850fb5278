"""An ONNX graph, written in stages. In each, the products in its encoder's layers are rewritten to int8."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from itertools import permutations
from pathlib import Path
from typing import Any

import numpy as np
import onnx
import onnxruntime
from numpy.typing import NDArray
from onnx import helper, numpy_helper

from nsqa.runtime.onnx.int8_schemes import AfterGelu, ByChannel, ByToken, Floats, Nodes, Rounding
from nsqa.runtime.onnx.session import Precision

OPSET = 20
TITLE = "Exporting to ONNX (once)"

_LEAST_SAMPLES = 100  # a last layer that works out one token a pair has too few to show a range

Arrays = Mapping[str, NDArray[Any]]
Axes = Mapping[str, Mapping[int, str]]
"""For each input, the names of the axes that vary in size."""


class Graph(Nodes):
    """Only the stage at hand is held in fp32. Put `session.EXPORT_VERSION` in the name of a cached result."""

    def __init__(self, examples: Arrays, axes: Axes, precision: Precision, *, calibrated: bool) -> None:
        """`examples` are its inputs for ordinary text: int8 centres activations on their means.

        If they are `calibrated`, they are also many and varied, and int8 takes activations' ranges from them.
        """
        super().__init__()
        self.examples, self.axes = examples, axes
        self._known, self._precision, self._calibrated = dict(examples), precision, calibrated
        self._model = _empty_model()

    def end_stage(self, *kept: str) -> None:
        """Run the nodes added since the last stage on the examples. Later stages may use only the `kept`."""
        nodes, constants = self.nodes, self.constants
        self.nodes, self.constants = [], {}
        products = {
            node.output[0]: node.input
            for node in nodes
            if node.op_type == "MatMul" and node.input[1] in constants and "/layer." in node.name
        }
        wanted = {x for x, _ in products.values()}.union(kept) - self._known.keys()
        values = self._known | _run(nodes, constants, self._known, sorted(wanted))
        self._known |= {name: values[name] for name in kept}
        self._rewrite(nodes, constants, products if self._precision == "int8" else {}, values)
        _append(self._model, self.nodes, constants | self.constants)
        self.nodes, self.constants = [], {}

    def save(self, outputs: Sequence[str], folder: Path) -> None:
        """Write the file that `Session` opens. The last stage must have kept the `outputs`."""
        graph = self._model.graph
        used = _used(graph.node)
        inputs = (_described(name, array, self.axes[name]) for name, array in self.examples.items())
        graph.input.extend(one for one in inputs if one.name in used)
        graph.output.extend(onnx.ValueInfoProto(name=name) for name in outputs)
        onnx.save(self._model, folder / f"{self._precision}.onnx")

    def _rewrite(
        self,
        nodes: list[onnx.NodeProto],
        constants: Arrays,
        products: Mapping[str, Sequence[str]],
        values: Arrays,
    ) -> None:
        users = defaultdict(list)
        for x, w in products.values():
            users[x].append(constants[w])
        biases = _biases(nodes, constants, set(products))
        folded = {output for _, output in biases.values()}
        gelus = {node.output[0] for node in nodes if node.op_type == "Gelu"}
        roundings: dict[str, Rounding] = {}
        for node in nodes:
            if node.output[0] in products:
                x, w = node.input
                if x not in roundings:
                    roundings[x] = self._rounding(x, values[x], users[x], is_gelu=x in gelus)
                bias, y = biases.get(node.output[0], (np.float32(0), node.output[0]))
                roundings[x].multiply(constants[w], bias, y)
            elif folded.isdisjoint(node.output):
                self.nodes.append(node)

    def _rounding(self, x: str, value: Floats, matrices: list[Floats], *, is_gelu: bool) -> Rounding:
        samples = value.reshape(-1, value.shape[-1])
        if not self._calibrated or len(samples) < _LEAST_SAMPLES:
            return ByToken(self, x, samples)
        return AfterGelu(self, x, samples) if is_gelu else ByChannel(self, x, samples, matrices)


def _biases(nodes: list[onnx.NodeProto], constants: Arrays, products: set[str]) -> dict[str, tuple[Any, str]]:
    """For each product that is used only by adding a constant: that constant, and the sum's name."""
    uses = Counter(name for node in nodes for name in node.input)
    return {
        product: (constants[bias], node.output[0])
        for node in nodes
        if node.op_type == "Add"
        for product, bias in permutations(node.input)
        if product in products and bias in constants and uses[product] == 1
    }


def _run(nodes: list[onnx.NodeProto], constants: Arrays, known: Arrays, wanted: list[str]) -> dict[str, Any]:
    model, feed = _empty_model(), {name: known[name] for name in _used(nodes) & known.keys()}
    _append(model, nodes, constants)
    model.graph.input.extend(_described(name, array, {}) for name, array in feed.items())
    model.graph.output.extend(onnx.ValueInfoProto(name=name) for name in wanted)
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 4  # the caller reports a failure
    options.intra_op_num_threads = 1
    session = onnxruntime.InferenceSession(model.SerializeToString(), options, ["CPUExecutionProvider"])
    # Copied, since each would keep all the session's memory.
    return {name: value.copy() for name, value in zip(wanted, session.run(wanted, feed), strict=True)}


def _empty_model() -> onnx.ModelProto:
    opsets = [helper.make_opsetid("", OPSET), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(onnx.GraphProto(name="nsqa"), opset_imports=opsets, ir_version=9)


def _append(model: onnx.ModelProto, nodes: list[onnx.NodeProto], constants: Arrays) -> None:
    used = _used(nodes)
    model.graph.node.extend(nodes)
    model.graph.initializer.extend(
        numpy_helper.from_array(array, name) for name, array in constants.items() if name in used
    )


def _used(nodes: Iterable[onnx.NodeProto]) -> set[str]:
    return {name for node in nodes for name in node.input}


def _described(name: str, array: NDArray[Any], axes: Mapping[int, str]) -> onnx.ValueInfoProto:
    shape = [axes.get(axis, size) for axis, size in enumerate(array.shape)]
    return helper.make_tensor_value_info(name, helper.np_dtype_to_tensor_dtype(array.dtype), shape)
