"""Pretrained transformers from the Hugging Face hub, or from a local folder."""

import logging
from dataclasses import dataclass
from pathlib import Path

from nsqa.assets.cache import cached
from nsqa.errors import DownloadError

log = logging.getLogger(__name__)

_FILES = ("config.json", "tokenizer.json", "model.safetensors")


@dataclass(frozen=True)
class HubModel:
    """A hub name pinned to a revision, or the path of a folder with the same three files."""

    name: str
    revision: str = "main"

    def fetch(self) -> Path:
        """The folder with config.json, tokenizer.json and model.safetensors."""
        if Path(self.name).is_dir():
            return Path(self.name)
        return cached(f"hub/{self.name}@{self.revision}", self._download)

    def _download(self, folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        log.info("Downloading %s (once)", self.name)
        for file in _FILES:
            try:
                hf_hub_download(self.name, file, revision=self.revision, local_dir=folder)
            except Exception as error:  # the hub client passes on its HTTP library's errors as they are
                cause = str(error).strip().partition("\n")[0]
                raise DownloadError(
                    f"could not download {file} of {self.name} from huggingface.co: {cause}\n"
                    "Check the name and the connection, then run the command again. "
                    "For an offline machine, see `nsqa download --help`."
                ) from error
