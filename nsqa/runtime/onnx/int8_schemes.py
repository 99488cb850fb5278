"""Ways to round an activation to 8 bits, and to multiply it by weights of 7.

In each, a token's result depends on no other token. ONNX Runtime's own dynamic quantisation takes one scale
for the whole batch, so a pair's probabilities would move with its neighbours.

Much of an activation is the same for every token. That part is multiplied once, exactly:
x @ W = (x - mean) @ W + mean @ W.
"""

from collections.abc import Sequence
from itertools import count
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import helper

Floats = NDArray[np.float32]

# Without VNNI, x86 adds two uint8 x int8 products in 16 bits. Weights of 7 bits cannot overflow that,
# so one file serves every CPU.
_WEIGHT_LEVELS = 63
_LEVELS, _MIDDLE = 127, np.uint8(128)

_SMOOTHING = 0.6  # how much of the channels' differences in range moves into the weights, as in SmoothQuant
_HEADROOM = 1.1  # most channels have far more, since the widest sets the step for all
_GELU_LEAST, _GELU_ZERO = -0.17, np.uint8(16)


class Nodes:
    """A graph under construction. An input is a tensor's name, or a constant."""

    def __init__(self) -> None:
        self.nodes: list[onnx.NodeProto] = []
        self.constants: dict[str, NDArray[Any]] = {}
        self._numbers = count()

    def add(self, operator: str, *inputs: Any, output: str = "", **attributes: Any) -> str:
        output = output or f"nsqa/{next(self._numbers)}"
        names = [one if isinstance(one, str) else self._constant(one) for one in inputs]
        self.nodes.append(helper.make_node(operator, names, [output], **attributes))
        return output

    def _constant(self, value: Any) -> str:
        self.constants[name := f"nsqa/{next(self._numbers)}"] = np.asarray(value)
        return name


class ByToken:
    """Each token has its own scale. It suits any model, but reads each activation six times."""

    def __init__(self, graph: Nodes, x: str, samples: Floats) -> None:
        self._graph, self._mean = graph, samples.mean(0)
        centred = graph.add("Sub", x, self._mean)
        self._peaks = _peaks(graph, graph.add("Abs", centred), 1e-12)
        self._rounded = _rounded_rows(graph, centred, len(self._mean), self._peaks, _LEVELS, _MIDDLE)

    def multiply(self, matrix: Floats, bias: Floats, output: str) -> None:
        unit = _product(self._graph, self._rounded, 1 / _LEVELS, _MIDDLE, *_rounded_weights(matrix))
        varying = self._graph.add("Mul", unit, self._peaks)
        self._graph.add("Add", varying, self._mean @ matrix + bias, output=output)


class AfterGelu:
    """A few tokens are far larger here than the rest, so each has its own scale. None goes far below zero."""

    def __init__(self, graph: Nodes, x: str, samples: Floats) -> None:
        self._graph, self._mean, self._levels = graph, samples.mean(0), 255 - int(_GELU_ZERO)
        self._peaks = _peaks(graph, x, -_GELU_LEAST * self._levels / int(_GELU_ZERO))
        self._rounded = _rounded_rows(graph, x, len(self._mean), self._peaks, self._levels, _GELU_ZERO)

    def multiply(self, matrix: Floats, bias: Floats, output: str) -> None:
        weights, steps = _rounded_weights(matrix)
        unit = _product(self._graph, self._rounded, 1 / self._levels, _GELU_ZERO, weights, steps)
        varying = self._graph.add("Mul", unit, self._peaks)
        self._graph.add("Add", varying, self._mean @ (matrix - weights * steps) + bias, output=output)


class ByChannel:
    """Each channel has a fixed scale, so the product needs no second pass. What exceeds its range is clipped.

    It is for activations that a layer norm bounds, and needs many samples.
    """

    def __init__(self, graph: Nodes, x: str, samples: Floats, matrices: Sequence[Floats]) -> None:
        self._graph, self._mean = graph, samples.mean(0)
        reach = np.abs(samples - self._mean).max(0)
        reach += 1e-3 * reach.max() + 1e-12
        weight = np.sqrt(np.square(np.hstack(matrices)).mean(1)) + 1e-12
        steps = reach**_SMOOTHING / weight ** (1 - _SMOOTHING)
        self._steps = steps * (reach / steps).max() * _HEADROOM / _LEVELS
        scaled = graph.add("Mul", graph.add("Sub", x, self._mean), 1 / self._steps)
        self._rounded = graph.add("QuantizeLinear", scaled, np.float32(1), _MIDDLE)

    def multiply(self, matrix: Floats, bias: Floats, output: str) -> None:
        weights, steps = _rounded_weights(matrix * self._steps[:, np.newaxis])
        offset = self._mean @ matrix + bias
        _product(self._graph, self._rounded, 1, _MIDDLE, weights, steps, "", offset, output=output)


Rounding = ByToken | AfterGelu | ByChannel
"""Its `multiply` adds the nodes for activation @ matrix + bias."""


def _peaks(graph: Nodes, x: str, least: float) -> str:
    return graph.add("Max", graph.add("ReduceMax", x, [-1]), np.float32(least))


def _rounded_rows(graph: Nodes, x: str, width: int, peaks: str, levels: int, zero: np.uint8) -> str:
    """x = peak / levels * (uint8 - zero), with one peak for each row."""
    steps = graph.add("Reshape", graph.add("Mul", peaks, np.float32(1 / levels)), [-1])
    zeros = graph.add("Expand", zero, graph.add("Shape", steps))
    rows = graph.add("QuantizeLinear", graph.add("Reshape", x, [-1, width]), steps, zeros, axis=0)
    return graph.add("Reshape", rows, graph.add("Shape", x))


def _rounded_weights(matrix: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Of (inputs, outputs), with a step for each output."""
    steps = np.maximum(np.abs(matrix).max(axis=0), 1e-12) / _WEIGHT_LEVELS
    return np.rint(matrix / steps).astype(np.int8), steps.astype(np.float32)


def _product(
    graph: Nodes,
    x: str,
    step: float,
    zero: np.uint8,
    weights: Any,
    steps: Floats,
    *rest: Any,
    output: str = "",
) -> str:
    operands = x, weights, np.float32(step), steps, zero, *rest
    return graph.add("MatMulIntegerToFloat", *operands, output=output, domain="com.microsoft")
