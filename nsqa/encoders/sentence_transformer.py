"""Any sentence-transformers model, from the hub or from a folder."""

import gc
import logging
import re
import threading
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
from xxhash import xxh3_64_hexdigest

from nsqa.assets.cache import cached
from nsqa.assets.hub import damaged_backbone, hub_client, is_hub_name
from nsqa.encoders.word_vectors import Vectors, unit_length
from nsqa.runtime.files import checksum

log = logging.getLogger(__name__)

MODULES = "modules.json"

_MIN_VOCABULARY = 10
_OWN_MODEL = re.compile(r"\w[\w.-]*-v\d+", re.ASCII)  # such as all-mpnet-base-v2


def hub_name(name: str) -> str | None:
    """The hub's OWNER/MODEL, unless `name` looks like a mistyped path."""
    if _OWN_MODEL.fullmatch(name):
        return f"sentence-transformers/{name}"
    return name if is_hub_name(name) and "@" not in name else None


class SentenceTransformerEncoder:
    """`source` is a hub name or a folder. A download is kept in the cache, so the model stays the same."""

    def __init__(self, source: str | Path) -> None:
        self._source = source.resolve() if isinstance(source, Path) else source
        self.name = str(self._source)
        self._lock = threading.Lock()  # its tokenizer cannot serve two threads

    @cached_property
    def fingerprint(self) -> str:
        folder = self._folder()
        files = [
            file for file in sorted(folder.rglob("*.*")) if file.suffix in (".json", ".safetensors", ".bin")
        ]
        content = ascii([{file.name: checksum(file)} for file in files])
        return f"sentence-transformers/1/{xxh3_64_hexdigest(content.encode())}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        # A lone surrogate would stop the tokenizer. The first text tells the size when there is no other.
        readable = ["", *(text.encode(errors="replace").decode() for text in texts)]
        with self._lock:
            vectors = self._model.encode(readable, show_progress_bar=False)
        return unit_length(np.asarray(vectors[1:], np.float32))

    @cached_property
    def _model(self) -> Any:
        from transformers.utils import logging as transformers_logging

        folder = self._folder()
        transformers_logging.disable_progress_bar()
        try:
            model = _open(str(folder), local_files_only=True)
            # With its file missing, the library makes a tokenizer that knows no word.
            if 0 < getattr(model.tokenizer, "vocab_size", 0) < _MIN_VOCABULARY:
                raise ValueError("its tokenizer's files are missing")
        except Exception as error:  # its errors share no base class
            raise damaged_backbone(folder, error) from error
        return model

    def _folder(self) -> Path:
        if isinstance(self._source, Path):
            return self._source
        return cached(f"hub/sentence-transformers@{self._source}", self._download)

    def _download(self, folder: Path) -> None:
        log.info("Downloading %s (once)", self.name)
        wanted = f"{self.name}, which is no folder,"
        with TemporaryDirectory(dir=folder) as downloads, hub_client(wanted, Path(downloads)):
            _open(self.name, cache_folder=downloads).save(str(folder), create_model_card=False)
            gc.collect()  # Windows deletes no file that is still mapped


def _open(name: str, **options: Any) -> Any:
    from sentence_transformers import SentenceTransformer

    return SentenceTransformer(name, device="cpu", trust_remote_code=False, **options)
