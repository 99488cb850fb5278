"""Pretrained transformers from the Hugging Face hub, or from a local folder."""

import logging
import os
import re
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import Any

from nsqa.assets.cache import cached, offline_advice
from nsqa.errors import DownloadError, InputError, MissingExtraError, StorageError, causes, first_line
from nsqa.runtime.files import checksum
from nsqa.runtime.libraries import overridden
from nsqa.runtime.progress import download_progress

log = logging.getLogger(__name__)

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_HUB_NAME = re.compile(r"\w[\w.-]*/\w[\w.-]*(@\w[\w.-]*)?", re.ASCII)
_PATH = re.compile(r"(runs|models|outputs?|checkpoints?)/.*|.*\.(txt|bin|vec|t?gz|tar|zip|json|safetensors)")
_CLIENT = threading.Lock()  # its settings are global
_LOG_IN = "run `hf auth login`, or set HF_TOKEN"
# By the hub's X-Error-Code, or else by HTTP status.
_REFUSALS = {
    "GatedRepo": f"the model is gated. Ask for access on its page there, then {_LOG_IN}.",
    "RepoNotFound": f"there is no such model, or it is private. Check the name, or {_LOG_IN}.",
    "RevisionNotFound": "the model has no such revision.",
    "EntryNotFound": f"the model has no such file. It needs {', '.join(_FILES)}.",
    401: f"there is no such model, or it needs a valid token. Check the name, or {_LOG_IN}.",
    403: "access is forbidden (HTTP 403). Check your token's permissions, and any proxy.",
    429: f"its rate limit is reached. Wait some minutes. For a higher limit, {_LOG_IN}.",
}


def is_hub_name(name: str) -> bool:
    """Whether it is OWNER/MODEL or OWNER/MODEL@REVISION, and does not look like a mistyped path."""
    return bool(_HUB_NAME.fullmatch(name)) and not (_PATH.fullmatch(name) or Path(name).parent.is_dir())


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
        return "".join(checksum(self.fetch() / file, "sha256") for file in _FILES if self._is_local)

    @property
    def _is_local(self) -> bool:
        return Path(self.name).is_absolute() or Path(self.name).is_dir()

    def _download(self, folder: Path) -> None:
        from huggingface_hub import hf_hub_download

        log.info("Downloading %s (once)", self.name)
        bar: Any = download_progress  # the client's own shows only in a terminal
        for file in _FILES:
            with hub_client(f"{file} of {self.name}", folder / ".cache"):
                hf_hub_download(self.name, file, revision=self.revision, local_dir=folder, tqdm_class=bar)


@contextmanager
def hub_client(wanted: str, scratch: Path) -> Iterator[None]:
    """For a block that downloads `wanted`: no telemetry, no file outside the cache, and a failure's cause.

    `scratch` stands in for the client's own cache, which some look-ups use whatever folder they are given.
    Xet, the hub's other protocol, has telemetry of its own, and keeps logs in the home folder.
    """
    from huggingface_hub import constants

    with (
        _CLIENT,
        overridden(vars(constants), HF_HUB_DISABLE_TELEMETRY=True, HF_HUB_DISABLE_XET=True),
        overridden(vars(constants), HF_HUB_CACHE=str(scratch)),
        overridden(os.environ, DISABLE_SAFETENSORS_CONVERSION="1"),  # transformers would ask a bot for one
        # Hiding transformers' bars, as loading a model does, hides the hub's too.
        overridden(vars(import_module("huggingface_hub.utils.tqdm")), progress_bar_states={}),
    ):
        try:
            yield
        except MissingExtraError:
            raise
        except Exception as error:  # the client passes on its HTTP library's errors as they are
            cause = _cause(error, offline=constants.HF_HUB_OFFLINE)
            raise DownloadError(f"could not download {wanted} from huggingface.co: {cause}") from error


def _cause(error: Exception, *, offline: bool) -> str:
    if offline:
        return f"HF_HUB_OFFLINE or TRANSFORMERS_OFFLINE forbids it. Unset that. {offline_advice()}"
    for cause in causes(error):
        if (response := getattr(cause, "response", None)) is not None:
            refusal = _REFUSALS.get(response.headers.get("X-Error-Code"), _REFUSALS.get(response.status_code))
            return refusal or f"it answered HTTP {response.status_code}. Run the command again later."
        if isinstance(cause, ConnectionError) or hasattr(cause, "request"):
            advice = f"Check the connection, then run the command again. {offline_advice()}"
            return f"{first_line(cause) or type(cause).__name__}\n{advice}"
    return first_line(error)


def damaged_backbone(folder: Path, error: Exception) -> StorageError:
    cause = first_line(error)
    return StorageError(
        f"the pretrained model in {folder} cannot be loaded ({cause}). "
        "If that folder is in the cache, delete it: it is downloaded again."
    )
