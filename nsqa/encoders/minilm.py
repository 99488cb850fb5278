"""sentence-transformers/all-MiniLM-L6-v2 on ONNX Runtime int8."""

import shutil
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from nsqa.assets.cache import cached
from nsqa.assets.hub import HubModel
from nsqa.encoders.word_vectors import Vectors
from nsqa.runtime.batching import chunks

if TYPE_CHECKING:
    from tokenizers import Tokenizer

    from nsqa.runtime.session import Session

MODEL = HubModel("sentence-transformers/all-MiniLM-L6-v2", "1110a243fdf4706b3f48f1d95db1a4f5529b4d41")

_DIMENSIONS = 384
_MAX_TOKENS = 256  # where sentence-transformers cuts for this model
_BATCH_TOKENS = 512


class MiniLM:
    """The mean of the last layer's token vectors, at unit length."""

    name = "minilm"
    fingerprint = f"minilm/1/{MODEL.revision}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        tokenizer, session = _load()
        # A lone surrogate, as from an undecodable argument, would stop the tokenizer.
        encodings = tokenizer.encode_batch_fast([text.encode(errors="replace").decode() for text in texts])
        # Batches of one length need no padding, so a text's vector does not depend on its neighbours.
        by_length = defaultdict(list)
        for row, encoding in enumerate(encodings):
            by_length[len(encoding)].append(row)
        vectors = np.empty((len(texts), _DIMENSIONS), dtype=np.float32)
        for length, rows in by_length.items():
            for batch in chunks(rows, _BATCH_TOKENS // length):
                input_ids = np.array([encodings[row].ids for row in batch], dtype=np.int64)
                vectors[batch] = session.run({"input_ids": input_ids})[0]
        vectors /= np.linalg.norm(vectors, axis=1, keepdims=True)
        return vectors


@cache
def _load() -> "tuple[Tokenizer, Session]":
    from tokenizers import Tokenizer

    from nsqa.runtime.session import EXPORT_VERSION, Session

    folder = cached(f"onnx/minilm-{MODEL.revision[:12]}-{EXPORT_VERSION}", _export)
    tokenizer = Tokenizer.from_file(str(folder / "tokenizer.json"))
    tokenizer.no_padding()
    tokenizer.enable_truncation(_MAX_TOKENS)
    return tokenizer, Session(folder)


def _export(folder: Path) -> None:
    from nsqa.encoders.minilm_export import export_mean_pooled

    weights = MODEL.fetch()
    export_mean_pooled(weights, folder)
    shutil.copyfile(weights / "tokenizer.json", folder / "tokenizer.json")
