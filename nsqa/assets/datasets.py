"""Public datasets: where they lie, under which licence, and a copy of them for the user."""

import filecmp
import shutil
import tomllib
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from nsqa.assets.downloads import fetch
from nsqa.errors import InputError
from nsqa.runtime.files import staged

CATALOGUE = Path(__file__).with_suffix(".toml")


@dataclass(frozen=True)
class Download:
    """A file to save as `name`, or an archive whose `members` keep their names."""

    url: str
    sha256: str
    name: str = ""
    members: Sequence[str] = ()

    def files(self) -> Mapping[str, Path]:
        """By name, where each lies in the cache."""
        folder = fetch(self.url, self.sha256, self.members)
        if self.members:
            return {Path(member).name: folder / member for member in self.members}
        return {self.name: folder / self.url.rpartition("/")[2]}


@dataclass(frozen=True)
class PublicSet:
    description: str
    citation: str
    licence: str
    downloads: Sequence[Download]
    unlabelled: Sequence[str] = ()
    """The files whose keys are not public."""


def public_sets() -> dict[str, PublicSet]:
    return {
        name: PublicSet(**entry | {"downloads": [Download(**part) for part in entry["downloads"]]})
        for name, entry in tomllib.loads(CATALOGUE.read_text("utf-8")).items()
    }


def fetch_set(wanted: PublicSet, folder: Path) -> list[Path]:
    """Copy a set's files into `folder`, once all are verified. No other file there is replaced."""
    if folder.exists() and not folder.is_dir():
        raise InputError("this is a file. Give a folder with -o.", folder)
    copies = {folder / name: file for part in wanted.downloads for name, file in part.files().items()}
    for target, file in copies.items():
        if target.exists() and not filecmp.cmp(file, target, shallow=False):
            raise InputError("exists, with other content. Move it, or give another folder with -o.", target)
    for target, file in copies.items():
        if not target.exists():
            with staged(target) as draft:
                shutil.copyfile(file, draft)
    return list(copies)
