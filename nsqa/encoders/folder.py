"""A trained encoder's folder: a manifest, weights, and the vocabulary if it has one."""

import json
from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, Any

from xxhash import xxh3_64_hexdigest

from nsqa.encoders.vocabulary import Vocabulary
from nsqa.encoders.word_vectors import Vectors
from nsqa.errors import StorageError, first_line
from nsqa.runtime.files import checksum

if TYPE_CHECKING:
    from nsqa.encoders.network import Network
    from nsqa.encoders.networks import NetworkSettings

MANIFEST, WEIGHTS, VOCABULARY = "nsqa-encoder.json", "weights.safetensors", "vocabulary.json"
FORMAT_VERSION = 1


def save_encoder(network: "Network", settings: "NetworkSettings", folder: Path) -> None:
    from safetensors.torch import save

    files = {WEIGHTS: save({name: one.cpu().half() for name, one in network.state_dict().items()})}
    if vocabulary := getattr(network, "vocabulary", None):
        files[VOCABULARY] = json.dumps({"words": vocabulary.words, "ngrams": vocabulary.ngrams}).encode()
    for name, content in files.items():
        (folder / name).write_bytes(content)
    manifest = {
        "format": "nsqa-encoder",
        "version": FORMAT_VERSION,
        "encoder": settings.model_dump(),
        "checksums": {name: checksum(folder / name) for name in files},
    }
    (folder / MANIFEST).write_text(json.dumps(manifest, indent=2) + "\n", "utf-8")


class StoredEncoder:
    """The manifest is read at once, and the weights on first use."""

    def __init__(self, folder: Path, name: str | None = None) -> None:
        self._folder = folder.resolve()
        self.name = name or str(self._folder)
        try:
            manifest = json.loads((folder / MANIFEST).read_bytes())
            if manifest["version"] > FORMAT_VERSION:
                raise StorageError(
                    f"the encoder {self.name} has format version {manifest['version']}, and this nsqa reads "
                    f"only version {FORMAT_VERSION}. Upgrade nsqa."
                )
            self._settings: dict[str, Any] = dict(manifest["encoder"])
            self._checksums: dict[str, str] = dict(manifest["checksums"])
        except (OSError, ValueError, KeyError, TypeError) as error:
            raise self._damaged(f"{MANIFEST} cannot be read: {first_line(error)}") from error
        content = json.dumps([self._settings, self._checksums], sort_keys=True)
        self.fingerprint = f"{self._settings.get('kind')}/1/{xxh3_64_hexdigest(content.encode())}"

    def encode(self, texts: Sequence[str]) -> Vectors:
        return self.network.encode(texts)

    @cached_property
    def network(self) -> "Network":
        import torch
        from pydantic import TypeAdapter, ValidationError
        from safetensors.torch import load_file

        from nsqa.encoders.networks import NetworkSettings, make_network

        names = [WEIGHTS, VOCABULARY] if VOCABULARY in self._checksums else [WEIGHTS]
        for file in (self._folder / name for name in names):
            if not file.is_file() or checksum(file) != self._checksums.get(file.name):
                raise self._damaged(f"{file.name} is missing or has changed")
        words = json.loads((self._folder / VOCABULARY).read_bytes()) if VOCABULARY in names else {}
        try:
            settings: NetworkSettings = TypeAdapter(NetworkSettings).validate_python(self._settings)
            with torch.random.fork_rng(devices=[]):  # the first values are dropped, and must cost no draws
                network = make_network(settings, Vocabulary(**words))
            network.load_state_dict(load_file(self._folder / WEIGHTS))
        except (ValidationError, RuntimeError) as error:
            raise self._damaged(f"{MANIFEST} does not fit the weights: {first_line(error)}") from error
        return network.eval()

    def _damaged(self, cause: str) -> StorageError:
        return StorageError(
            f"the encoder {self._folder} is damaged: {cause}. Copy the whole folder again, or train it again."
        )
