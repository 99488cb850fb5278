"""Pretrained transformers from the Hugging Face hub, or from a local folder."""

import hashlib
import logging
from dataclasses import dataclass
from pathlib import Path

from nsqa.assets.cache import cached, offline_advice
from nsqa.errors import DownloadError, InputError, StorageError, first_line

log = logging.getLogger(__name__)

_FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class HubModel:
    """A hub name pinned to a revision, or the path of a folder with the same three files."""

    name: str
    revision: str = "main"

    def fetch(self) -> Path:
        """The folder with config.json, tokenizer.json and model.safetensors."""
        if not self._is_local:
            return cached(f"hub/{self.name}@{self.revision}", self._download)
        for file in _FILES:
            if not Path(self.name, file).is_file():
                raise InputError(f"no {file} here. A pretrained model needs {', '.join(_FILES)}.", self.name)
        return Path(self.name)

    def digest(self) -> str:
        """What tells one content from another, beyond name and revision: a folder's files can change."""
        if not self._is_local:
            return ""
        digests = []
        for file in _FILES:
            with (self.fetch() / file).open("rb") as stream:
                digests.append(hashlib.file_digest(stream, "sha256").hexdigest())
        return "".join(digests)

    @property
    def _is_local(self) -> bool:
        return Path(self.name).is_absolute() or Path(self.name).is_dir()

    def _download(self, folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        log.info("Downloading %s (once)", self.name)
        for file in _FILES:
            try:
                hf_hub_download(self.name, file, revision=self.revision, local_dir=folder)
            except Exception as error:  # the hub client passes on its HTTP library's errors as they are
                cause = first_line(error)
                raise DownloadError(
                    f"could not download {file} of {self.name} from huggingface.co: {cause}\n"
                    f"Check the name and the connection, then run the command again. {offline_advice()}"
                ) from error


def damaged_backbone(folder: Path, error: Exception) -> StorageError:
    cause = first_line(error)
    return StorageError(
        f"the pretrained model in {folder} cannot be loaded ({cause}). "
        "If that folder is in the cache, delete it: it is downloaded again."
    )
