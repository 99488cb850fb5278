"""BERT, RoBERTa and DeBERTa-v3 as an ONNX graph: what transformers works out, with less work.

The tokens of a batch lie end to end, so no product is spent on padding, and the last layer works out only
those that are read. DeBERTa's projections of relative positions are constants, computed once. A token's
scores against every distance become scores against every token by a shift of each row, not by a gather.
"""

from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray
from onnx import TensorProto

from nsqa.runtime.onnx.graph import TITLE, Graph
from nsqa.runtime.onnx.int8_schemes import Floats
from nsqa.runtime.progress import progress

_MASKED = np.float32(-1e4)
_DEBERTA = "deberta-v2"

Shape = Mapping[str, Any]
"""The model's config.json."""


def is_packable(shape: Shape) -> bool:
    if shape.get("model_type") == _DEBERTA:
        kinds = shape.get("pos_att_type") or ()
        is_known = (
            shape.get("relative_attention")
            and shape.get("share_att_key")
            and all(kind in kinds for kind in ("c2p", "p2c"))
            and not shape.get("conv_kernel_size")
            and shape.get("embedding_size") in (None, shape.get("hidden_size"))
            and shape.get("pooler_hidden_act", "gelu") == "gelu"
        )
    else:
        is_known = (
            shape.get("model_type") in ("bert", "roberta", "xlm-roberta")
            and shape.get("position_embedding_type", "absolute") == "absolute"
            and not shape.get("is_decoder")
        )
    return bool(is_known) and shape.get("hidden_act", "gelu") == "gelu"


class Encoded(NamedTuple):
    """Names of tensors."""

    entering: list[str]  # (1, packed tokens, size), for each layer
    read: str  # (read tokens,): their places among the packed
    top: str  # (read tokens, size): their last states
    back: str  # (batch, length): each place's row of those


class _Layout(NamedTuple):
    """How attention finds a batch among packed tokens."""

    spread: str  # (heads, batch, length): rows of a packed (tokens * heads, size)
    padding: str  # (1, batch, 1, length): added to the scores
    length: str  # (1,)
    last: str  # (1,): length - 1
    by_row: str  # the shape (heads, batch, -1)
    by_token: str  # the shape (heads, batch, length, -1)


class PackedEncoder:
    def __init__(self, graph: Graph, shape: Shape, weights: Callable[[str], Floats]) -> None:
        """`weights` gives a tensor by the name that it has in transformers' base model."""
        self._graph, self._add, self._shape, self._weights = graph, graph.add, shape, weights
        self._heads, self._is_deberta = shape["num_attention_heads"], shape["model_type"] == _DEBERTA
        self._epsilon = shape.get("layer_norm_eps", 1e-7 if self._is_deberta else 1e-12)

    def encode(self, tokens: str, mask: str, types: str, marked: str | None) -> Encoded:
        """`tokens` holds rows of the token table. Each row's first is read, and those `marked` above 0."""
        add, heads = self._add, np.arange(self._heads)
        sizes = add("Shape", mask)
        length = add("Gather", sizes, [1])
        places, back = self._packing(mask)
        layout = _Layout(
            add("Add", add("Mul", back, self._heads), heads[:, None, None]),
            add("Where", add("Equal", add("Unsqueeze", mask, [0, 2]), 0), _MASKED, np.float32(0)),
            length,
            add("Sub", length, 1),
            add("Concat", [self._heads], add("Gather", sizes, [0]), [-1], axis=0),
            add("Concat", [self._heads], sizes, [-1], axis=0),
        )
        count = add("Squeeze", length)
        columns = add("Range", 0, count, 1)
        is_read = add("Expand", add("Equal", columns, 0), sizes)
        if marked:
            is_read = add("Or", is_read, add("Greater", marked, np.float32(0)))
        read_places, read_back = self._packing(add("Cast", is_read, to=TensorProto.INT64))
        read = add("Gather", add("Reshape", back, [-1]), read_places)
        wanted = add("Add", add("Unsqueeze", places, [1]), add("Mul", heads, add("Size", mask)))
        relative = self._relative() if self._is_deberta else None
        buckets = [] if relative is None else self._buckets(count, len(relative) // 2)
        states = [self._embedded(tokens, types, columns, places)]
        self._graph.end_stage(*states, *layout, *buckets, wanted, read, read_back)
        layers = self._shape["num_hidden_layers"]
        for index in progress(TITLE, range(layers), unit="layer", delay=0):
            name, residual = f"encoder.layer.{index}", states[-1]
            mixed = self._attention(name, residual, layout, relative, buckets)
            if index == layers - 1:
                wanted, residual = add("Gather", wanted, read), add("Gather", residual, read, axis=1)
            states.append(self._rest_of_layer(name, add("Gather", mixed, wanted), residual))
            self._graph.end_stage(states[-1])
        return Encoded(states[:-1], read, add("Squeeze", states[-1], [0]), read_back)

    def classified(self, encoded: Encoded) -> str:
        """The logits (batch, classes) of the model's head for sequences."""
        first = self._add("Gather", encoded.top, self._add("Gather", encoded.back, 0, axis=1))
        if "roberta" in self._shape["model_type"]:
            pool, classify = "classifier.dense", "classifier.out_proj"
        else:
            pool, classify = "pooler.dense", "classifier"
        pooled = self._add("Gelu" if self._is_deberta else "Tanh", self.linear(pool, first))
        return self.linear(classify, pooled)

    def linear(self, name: str, x: str) -> str:
        return self._product(name, x, *self._dense(name))

    def _dense(self, name: str, scale: float = 1) -> tuple[Floats, Floats]:
        """The matrix (inputs, outputs), and the bias."""
        matrix, bias = (self._weights(f"{name}.{part}") * np.float32(scale) for part in ("weight", "bias"))
        return np.ascontiguousarray(matrix.T), bias

    def _product(self, name: str, x: str, matrix: Floats, bias: Floats) -> str:
        return self._add("Add", self._add("MatMul", x, matrix, name=name.replace(".", "/", 1)), bias)

    def _norm(self, name: str, x: str) -> str:
        scale, bias = (self._weights(f"{name}.LayerNorm.{part}") for part in ("weight", "bias"))
        return self._add("LayerNormalization", x, scale, bias, epsilon=float(self._epsilon))

    def _packing(self, mask: str) -> tuple[str, str]:
        """The flat places of the marked tokens; and for each place, the last of those tokens up to it."""
        add = self._add
        flat = add("Reshape", mask, [-1])
        counts = add("Sub", add("CumSum", flat, 0), 1)
        return add("Reshape", add("NonZero", flat), [-1]), add("Reshape", counts, add("Shape", mask))

    def _embedded(self, tokens: str, types: str, columns: str, places: str) -> str:
        add, shape = self._add, self._shape
        if shape.get("type_vocab_size", not self._is_deberta):
            table = self._weights("embeddings.token_type_embeddings.weight")
            tokens = add("Add", tokens, add("Gather", table, types))
        if shape.get("position_biased_input", True):
            reserved = shape.get("pad_token_id", 1) + 1 if "roberta" in shape["model_type"] else 0
            table = self._weights("embeddings.position_embeddings.weight")[reserved:]
            tokens = add("Add", tokens, add("Gather", table, columns))
        flat = add("Reshape", tokens, [1, -1, shape["hidden_size"]])
        return self._norm("embeddings", add("Gather", flat, places, axis=1))

    def _relative(self) -> Floats:
        """(buckets, size): DeBERTa's vectors of relative positions."""
        table = self._weights("encoder.rel_embeddings.weight")
        if "layer_norm" not in self._shape.get("norm_rel_ebd", "").lower():
            return table
        scale, bias = (self._weights(f"encoder.LayerNorm.{part}") for part in ("weight", "bias"))
        spread = np.sqrt(table.var(-1, keepdims=True) + self._epsilon)
        return np.asarray((table - table.mean(-1, keepdims=True)) / spread * scale + bias)

    def _buckets(self, length: str, middle: int) -> list[str]:
        """For keys and for queries, (2 * length,): those of the distances from length - 1 down."""
        add, shape = self._add, self._shape
        reach = shape.get("max_relative_positions", -1)
        reach = reach if reach > 0 else shape.get("max_position_embeddings", 512)
        signed = log_buckets(reach, shape.get("position_buckets", -1))
        falling = add("Range", add("Sub", length, 1), add("Sub", -1, length), -1)
        places = add("Add", add("Clip", falling, -reach, reach), reach)
        return [add("Gather", (middle + sign * signed).clip(0, 2 * middle - 1), places) for sign in (1, -1)]

    def _attention(
        self, name: str, states: str, layout: _Layout, relative: Floats | None, buckets: list[str]
    ) -> str:
        """(heads * batch * length, size)"""
        add, suffix = self._add, "_proj" if self._is_deberta else ""
        names = [f"{name}.attention.self.{part}{suffix}" for part in ("query", "key", "value")]
        size = self._shape.get("attention_head_size", self._shape["hidden_size"] // self._heads)
        scale = (size * (3 if self._is_deberta else 1)) ** -0.5  # for content and two kinds of position
        dense = [self._dense(own, factor) for own, factor in zip(names, (scale, 1, 1), strict=True)]
        query, key, value = (
            add("Gather", add("Reshape", self._product(own, states, *weights), [-1, size]), layout.spread)
            for own, weights in zip(names, dense, strict=True)
        )
        scores = add("Add", add("MatMul", query, add("Transpose", key, perm=[0, 1, 3, 2])), layout.padding)
        if relative is not None:
            # (heads, buckets, size)
            queries, keys = (
                (relative @ matrix + bias).reshape(len(relative), -1, size).swapaxes(0, 1)
                for matrix, bias in dense[:2]
            )
            to_positions = self._by_token(query, keys, buckets[0], layout)
            from_positions = self._by_token(key, queries, buckets[1], layout)
            scores = add("Add", scores, to_positions)
            scores = add("Add", scores, add("Transpose", from_positions, perm=[0, 1, 3, 2]))
        return add("Reshape", add("MatMul", add("Softmax", scores), value), [-1, size])

    def _by_token(self, tokens: str, positions: Floats, buckets: str, layout: _Layout) -> str:
        """(heads, batch, n, n), whose [i, j] scores token i against the distance at n - 1 - i + j."""
        add = self._add
        distances = add("Transpose", add("Gather", positions, buckets, axis=1), perm=[0, 2, 1])
        scores = add("MatMul", add("Reshape", tokens, [self._heads, -1, positions.shape[-1]]), distances)
        shifted = add("Slice", add("Reshape", scores, layout.by_row), layout.last, [-1], [2])
        return add("Slice", add("Reshape", shifted, layout.by_token), [0], layout.length, [3])

    def _rest_of_layer(self, name: str, mixed: str, residual: str) -> str:
        add, mix = self._add, f"{name}.attention.output"
        matrix, bias = self._dense(f"{mix}.dense")
        joined = self._product(f"{mix}.dense", add("Reshape", mixed, [1, -1, len(matrix)]), matrix, bias)
        states = self._norm(mix, add("Add", joined, residual))
        wide = add("Gelu", self.linear(f"{name}.intermediate.dense", states))
        return self._norm(f"{name}.output", add("Add", self.linear(f"{name}.output.dense", wide), states))


def log_buckets(reach: int, buckets: int) -> NDArray[np.int64]:
    """The signed bucket of each distance from -reach to reach. Near ones have one each; far ones share."""
    distances, near = np.arange(-reach, reach + 1), buckets // 2
    if buckets <= 0:
        return distances
    sizes = np.abs(distances)
    far = np.ceil(np.log(sizes.clip(near) / near) / np.log((reach - 1) / near) * (near - 1)) + near
    return np.where(sizes <= near, distances, np.sign(distances) * far).astype(np.int64)
