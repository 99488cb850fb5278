"""sentence-transformers/all-MiniLM-L6-v2 on ONNX Runtime int8."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nsqa.assets.cache import cached
from nsqa.assets.checkpoint import TOKEN_TABLE, Checkpoint
from nsqa.assets.hub import HubModel, damaged_backbone
from nsqa.encoders.word_vectors import Vectors, unit_length
from nsqa.runtime.batching import chunks
from nsqa.runtime.threads import cores, in_threads

if TYPE_CHECKING:
    from tokenizers import Tokenizer

    from nsqa.runtime.onnx.session import Session

MODEL = HubModel("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")

DIMENSIONS = 384

_MAX_TOKENS = 256  # where sentence-transformers cuts for this model
_BATCH_TOKENS = 512
_EXAMPLE = (
    "Plants take in water through their roots, and give off oxygen. A man is playing the guitar in a park. "
    "Why does ice float? The company said on Monday that sales had risen by 4 percent."
)


class MiniLM:
    """The mean of the last layer's token vectors, at unit length."""

    name = "minilm"
    fingerprint = f"minilm/2/{MODEL.revision}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        return unit_length(mean_vectors(texts)[0])


def mean_vectors(texts: Sequence[str]) -> tuple[Vectors, list[int]]:
    """Each text's mean token vector, and its number of tokens."""
    reader, session = _load()
    pieces = word_pieces(reader, texts)
    # Batches of one length need no padding, so a text's vector does not depend on its neighbours.
    by_length = defaultdict(list)
    for row, own in enumerate(pieces):
        by_length[len(own)].append(row)
    vectors = np.empty((len(texts), DIMENSIONS), dtype=np.float32)
    batches = [batch for length, rows in by_length.items() for batch in chunks(rows, _BATCH_TOKENS // length)]

    def run(batch: list[int]) -> None:
        vectors[batch] = session.run({"input_ids": np.array([pieces[row] for row in batch], np.int64)})[0]

    in_threads(run, batches, cores())
    return vectors, list(map(len, pieces))


def tokenizer(max_tokens: int) -> "Tokenizer":
    from tokenizers import Tokenizer

    folder = MODEL.fetch()
    try:
        reader = Tokenizer.from_file(str(folder / "tokenizer.json"))
    except Exception as error:  # the library raises no narrower class
        raise damaged_backbone(folder, error) from error
    reader.no_padding()
    reader.enable_truncation(max_tokens)
    return reader


def word_pieces(reader: "Tokenizer", texts: Sequence[str]) -> list[list[int]]:
    """Between [CLS] and [SEP]."""
    # A lone surrogate, as from an undecodable argument, would stop the tokenizer.
    return [
        one.ids
        for one in reader.encode_batch_fast([text.encode(errors="replace").decode() for text in texts])
    ]


def input_embeddings() -> Vectors:
    """(word pieces, DIMENSIONS)"""
    return Checkpoint(MODEL.fetch()).tensor(TOKEN_TABLE)


@cache
def _load() -> "tuple[Tokenizer, Session]":
    from nsqa.runtime.onnx.session import EXPORT_VERSION, Session

    folder = cached(f"onnx/minilm-{MODEL.revision[:12]}-{EXPORT_VERSION}", _export)
    return tokenizer(_MAX_TOKENS), Session(folder)


def _export(folder: Path) -> None:
    from nsqa.runtime.onnx.graph import Graph
    from nsqa.runtime.onnx.packed import PackedEncoder

    model = Checkpoint(MODEL.fetch())
    ids = np.array(word_pieces(tokenizer(_MAX_TOKENS), [_EXAMPLE]), np.int64)
    graph = Graph({"input_ids": ids}, {"input_ids": {0: "batch", 1: "length"}}, "int8", calibrated=False)
    add, sizes = graph.add, graph.add("Shape", "input_ids")
    mask, types, marked = (add("Expand", value, sizes) for value in (1, 0, np.float32(1)))
    tokens = add("Gather", model.tensor(TOKEN_TABLE), "input_ids")
    encoded = PackedEncoder(graph, model.shape, model.tensor).encode(tokens, mask, types, marked)
    means = add("ReduceMean", add("Gather", encoded.top, encoded.back), [1], keepdims=0)
    graph.end_stage(means)
    graph.save([means], folder)
