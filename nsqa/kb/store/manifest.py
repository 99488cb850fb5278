"""The one file of a base that is ever replaced. It names the current revision and vouches for its files."""

import json
import re
from pathlib import Path
from typing import Annotated, Final, Literal

from pydantic import BaseModel, Field, ValidationError

from nsqa.errors import InputError, StorageError

MANIFEST = "nsqa-kb.json"
FORMAT_VERSION: Final = 2
REVISION_PATTERN = r"^revision-[0-9a-f]{16}$"

_CURE = "Copy the whole folder again, or build it again with `nsqa kb build` or `nsqa kb fetch`."


class DamagedBaseError(StorageError):
    def __init__(self, folder: Path, cause: str, cure: str = _CURE) -> None:
        self.cause = cause
        super().__init__(f"the knowledge base {folder} is damaged: {cause}. {cure}")


class EncoderStamp(BaseModel, frozen=True):
    name: str
    fingerprint: str


class Manifest(BaseModel, frozen=True):
    """Keys that a later release adds are ignored; one that old readers must not miss raises `version`."""

    format: Literal["nsqa-kb"]
    version: Literal[1, 2]
    revision: Annotated[str, Field(pattern=REVISION_PATTERN)]
    encoder: EncoderStamp
    passage_encoder: EncoderStamp | None = None
    """None where there is no passage."""
    words: str
    checksums: dict[Annotated[str, Field(pattern=r"^\w[\w.-]*$")], Annotated[str, Field(pattern=r"^\w+$")]]
    derived_from: str = ""
    """For a view in the cache, a digest of all that it was made from."""


def revision_folders(folder: Path) -> list[Path]:
    return [path for path in folder.iterdir() if re.match(REVISION_PATTERN, path.name)]


def read_manifest(folder: Path) -> Manifest:
    try:
        content = json.loads((folder / MANIFEST).read_bytes())
    except (FileNotFoundError, NotADirectoryError):
        if folder.is_dir() and revision_folders(folder):
            raise DamagedBaseError(
                folder, f"{MANIFEST} is missing, as when a first build has not finished"
            ) from None
        cause = "is not a knowledge base" if folder.exists() else "no such knowledge base"
        raise InputError(f"{cause}. Make one with `nsqa kb build SOURCE... -o DIR`.", folder) from None
    except OSError as error:
        raise StorageError(f"cannot read the knowledge base {folder}: {error.strerror}.") from error
    except ValueError:
        raise DamagedBaseError(folder, f"{MANIFEST} is not JSON") from None
    version = content.get("version") if isinstance(content, dict) else None
    if isinstance(version, int) and version > FORMAT_VERSION:
        raise StorageError(
            f"the knowledge base {folder} has format version {version}, and this nsqa reads up to version "
            f"{FORMAT_VERSION}. Upgrade nsqa, or build a base in another folder."
        )
    try:
        return Manifest.model_validate(content)
    except ValidationError as error:
        key = ".".join(map(str, error.errors()[0]["loc"])) or "content"
        raise DamagedBaseError(folder, f"{MANIFEST} has no valid {key}") from None
