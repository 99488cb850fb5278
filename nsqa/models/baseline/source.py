"""A baseline's files: on the hub, or in a folder of the hub's layout."""

import json
import logging
import re
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import NoReturn

from nsqa.assets.cache import cached
from nsqa.assets.hub import damaged_backbone, hub_client
from nsqa.errors import InputError
from nsqa.formats.datasets.labels import to_label
from nsqa.models.neural import NeuralModule
from nsqa.records import Label

log = logging.getLogger(__name__)

_CONFIG_FILE, _REVISION_FILE = "config.json", "revision.txt"
_VOCABULARY = re.compile(r"tokenizer\.json|vocab\.(json|txt)|[\w.]+\.model")
_TOKENIZER = re.compile(rf"{_VOCABULARY.pattern}|merges\.txt|\w*token\w*\.json")
_SAFETENSORS, _PICKLES = (
    re.compile(rf"{stem}(-\d+-of-\d+)?\.{suffix}(\.index\.json)?")
    for stem, suffix in (("model", "safetensors"), ("pytorch_model", "bin"))
)


def is_baseline(folder: Path) -> bool:
    try:
        return "model_type" in json.loads((folder / _CONFIG_FILE).read_bytes())
    except (OSError, ValueError, TypeError):
        return False


@dataclass(frozen=True)
class Baseline:
    source: str | Path
    """OWNER/MODEL, OWNER/MODEL@REVISION, or a folder."""

    @cached_property
    def path(self) -> Path:
        """A download is kept, so the model stays the same when the hub's changes."""
        if isinstance(self.source, Path):
            return self.source
        return cached(f"hub/baselines@{self.source}", self._download)

    @property
    def revision(self) -> str | None:
        """The hub's commit. A folder has none."""
        return None if isinstance(self.source, Path) else (self.path / _REVISION_FILE).read_text("ascii")

    def neural_module(self, *, batch_size: int, device: str) -> NeuralModule:
        from nsqa.models.baseline.module import BaselineModule  # any lack of torch shows before a download

        labels = self._labels(self.path)
        # Without one, transformers would make a tokenizer that knows no word.
        if not any(_VOCABULARY.fullmatch(file.name) for file in self.path.iterdir()):
            raise InputError("this model has no tokenizer.json, nor any other vocabulary.", self.source)
        return BaselineModule(self.path, labels, batch_size, device)

    def nsnet(self) -> NoReturn:
        raise InputError("a hub model has no NSnet. Choose another aggregator.", self.source)

    def _labels(self, folder: Path) -> list[Label]:
        """In the order of the model's output. It refuses any model that cannot be run as it is."""
        try:
            config = json.loads((folder / _CONFIG_FILE).read_bytes())
            names = [config["id2label"][str(at)] for at in range(len(config.get("id2label") or ()))]
            kind = str((config.get("architectures") or ["ForSequenceClassification"])[0])
        except (OSError, ValueError, LookupError, TypeError, AttributeError) as error:
            raise damaged_backbone(folder, error) from error
        try:
            labels = [to_label(name, None) for name in names]
        except InputError:
            labels = []
        if config.get("auto_map") or config.get("quantization_config"):
            cause = "it asks for custom code or kernels, which nsqa never runs."
        elif not kind.endswith("ForSequenceClassification"):
            cause = f"it is a {kind}, which classifies no pairs."
        elif len(names) != len(Label):
            cause = f"its config names {len(names)} classes, not three: {names!r:.100}."
        elif set(labels) != set(Label):
            cause = (
                f"its classes {names!r:.100} do not say which is which of {', '.join(Label)}. "
                "If you know, name them under id2label in the config.json of a copy, and give that folder."
            )
        else:
            return labels
        raise InputError(f"this cannot be run as an NLI model: {cause}", self.source)

    def _download(self, folder: Path) -> None:
        from huggingface_hub import hf_hub_download, model_info

        name, _, revision = str(self.source).partition("@")
        log.info("Downloading %s (once)", self.source)
        wanted, scratch = f"{self.source}, which is no folder,", folder / ".cache"
        with hub_client(wanted, scratch):
            listing = model_info(name, revision=revision or "main")
        files = [one.rfilename for one in listing.siblings or ()]
        weights = [*filter(_SAFETENSORS.fullmatch, files)] or [*filter(_PICKLES.fullmatch, files)]
        if not weights or _CONFIG_FILE not in files:
            raise InputError(f"it needs {_CONFIG_FILE}, and model.safetensors or pytorch_model.bin.", name)
        for file in (_CONFIG_FILE, *filter(_TOKENIZER.fullmatch, files), *weights):
            with hub_client(f"{file} of {name}", scratch):
                hf_hub_download(name, file, revision=listing.sha, local_dir=folder)
            if file == _CONFIG_FILE:
                self._labels(folder)  # ahead of the large files
        (folder / _REVISION_FILE).write_text(str(listing.sha), "ascii")
