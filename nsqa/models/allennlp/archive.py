"""An AllenNLP model.tar.gz, or its unpacked folder. It is read into memory: nothing is extracted."""

import json
import re
import tarfile
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path, PurePosixPath
from typing import NoReturn

from pydantic import ValidationError

from nsqa.errors import InputError, StorageError, first_line
from nsqa.formats.content import open_bytes
from nsqa.formats.datasets.labels import known_label
from nsqa.formats.settings import faults
from nsqa.models.allennlp.config import ArchiveConfig, UnsupportedError
from nsqa.models.neural import NeuralModule
from nsqa.records import Label
from nsqa.runtime.devices import require_cpu

_WEIGHTS = ("weights.th", "best.th")  # the second is its name in a training run's folder
_WANTED = re.compile(r"config\.json|weights\.th|best\.th|vocabulary/[^/]+\.txt")
_LARGEST_FILE = 4 << 30  # bytes; all of GloVe takes 2.6 GB


def is_archive(path: Path) -> bool:
    return path.is_file() or (path / "vocabulary").is_dir()


@dataclass(frozen=True)
class Archive:
    path: Path
    config: ArchiveConfig
    words: list[str]  # from row 1 of the embedding table on; row 0 is padding
    labels: tuple[Label, ...]  # in the order of the model's output
    weights: bytes

    @classmethod
    def open(cls, path: Path) -> "Archive":
        files = _read_folder(path) if path.is_dir() else _read_tar(path)
        try:
            config = ArchiveConfig.model_validate(json.loads(_text(path, files, "config.json")))
            labels = _labels(_entries(path, files, "labels"))
        except UnsupportedError as error:
            raise InputError(
                f"this AllenNLP model cannot be run: {error}. "
                "Only decomposable attention over word embeddings can.",
                path,
            ) from None
        except ValidationError as error:
            raise _damaged(path, f"config.json: {faults(error)}") from None
        except (ValueError, RecursionError) as error:
            raise _damaged(path, f"config.json is not JSON ({error}).") from None
        weights = next((files[name] for name in _WEIGHTS if name in files), None)
        if weights is None:
            raise _damaged(path, "it has no weights.th.")
        return cls(path, config, _entries(path, files, config.indexer.namespace), labels, weights)

    def neural_module(self, *, batch_size: int, device: str) -> NeuralModule:
        require_cpu(device, "an AllenNLP model")
        from nsqa.models.allennlp.module import ArchiveModule  # imports torch

        try:
            return ArchiveModule(self, batch_size)
        except ValueError as error:
            raise _damaged(self.path, str(error)) from error

    def nsnet(self) -> NoReturn:
        raise InputError("an AllenNLP model has no NSnet. Choose another aggregator.", self.path)


def _read_tar(path: Path) -> dict[str, bytes]:
    files = {}
    try:
        with open_bytes(path) as stream, tarfile.open(fileobj=stream, mode="r|") as tar:
            for member in tar:
                name = str(PurePosixPath(member.name))  # without a leading ./
                if member.isfile() and _WANTED.fullmatch(name) and (content := tar.extractfile(member)):
                    if member.size > _LARGEST_FILE:
                        raise _damaged(path, f"{name} claims to have {member.size:,} bytes.")
                    files[name] = content.read()
            while stream.read(1 << 20):  # the checksum stands at the very end
                pass
    except InputError as error:
        raise _damaged(path, f"it {error.cause.rstrip('.')}.") from error
    except tarfile.TarError as error:
        cause = (
            f"it is no tar file, or is cut short ({first_line(error)}). An nsqa model is named by its folder."
        )
        raise _damaged(path, cause) from error
    return files


def _read_folder(path: Path) -> dict[str, bytes]:
    names = (file.relative_to(path).as_posix() for file in (*path.glob("*"), *path.glob("vocabulary/*")))
    try:
        return {name: (path / name).read_bytes() for name in filter(_WANTED.fullmatch, names)}
    except OSError as error:
        raise _damaged(path, f"{error.filename} cannot be read: {error.strerror}.") from error


def _text(path: Path, files: Mapping[str, bytes], name: str) -> str:
    if name not in files:
        raise _damaged(path, f"it has no {name}.")
    try:
        return files[name].decode("utf-8-sig")
    except UnicodeDecodeError:
        raise _damaged(path, f"{name} is not UTF-8.") from None


def _entries(path: Path, files: Mapping[str, bytes], namespace: str) -> list[str]:
    text = _text(path, files, f"vocabulary/{namespace}.txt").replace("\r\n", "\n").removesuffix("\n")
    return [line.replace("@@NEWLINE@@", "\n") for line in text.split("\n")]


def _labels(names: list[str]) -> tuple[Label, ...]:
    labels = tuple(dict.fromkeys(filter(None, map(known_label, names))))
    if len(labels) != len(names):
        raise UnsupportedError(f"its labels {names!r:.100} do not each name one of {', '.join(Label)}")
    return labels


def _damaged(path: Path, cause: str) -> StorageError:
    return StorageError(f"{path} is not a whole AllenNLP archive: {cause} Copy or download the model again.")
