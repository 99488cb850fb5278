"""Bases that go by a name: the starter facts, and those fetched from a recipe. They lie in the cache."""

import logging
import os
from pathlib import Path

from xxhash import xxh3_64

from nsqa.assets.cache import cache_folder, cached
from nsqa.assets.shipped import KNOWLEDGE, recipe_names
from nsqa.encoders import DEFAULT_ENCODER, make_encoder
from nsqa.errors import InputError, unknown_name
from nsqa.formats.content import StrPath
from nsqa.kb.freshness import reader
from nsqa.kb.store import changes
from nsqa.kb.store.manifest import FORMAT_VERSION, MANIFEST
from nsqa.language import words

log = logging.getLogger(__name__)

STARTER = "starter"


def locate(name_or_folder: StrPath) -> Path:
    """A base's folder, or documents. A base at that path wins over a name; a path object is never a name."""
    folder = Path(name_or_folder)
    if not isinstance(name_or_folder, str) or os.path.exists(folder / MANIFEST):  # noqa: PTH110  # never raises
        return folder
    name = name_or_folder
    if name == STARTER:
        return _starter()
    if name == folder.name and os.path.exists(fetched_folder(name) / MANIFEST):  # noqa: PTH110
        return fetched_folder(name)
    if name in recipe_names():
        raise InputError(f"the knowledge base {name!r} has not been fetched yet. Run: nsqa kb fetch {name}")
    if name == folder.name and not os.path.exists(name):  # noqa: PTH110
        names = [STARTER, *recipe_names()]
        raise unknown_name(
            "knowledge base", name, names, also="the path of a base, a document or a folder of them"
        )
    return folder


def fetched_folder(name: str) -> Path:
    return cache_folder() / "kb" / "fetched" / name


def is_starter(folder: Path) -> bool:
    return folder.resolve().parent == (cache_folder() / "kb" / STARTER).resolve()


def is_named(folder: Path) -> bool:
    return is_starter(folder) or folder.resolve() == fetched_folder(folder.name).resolve()


def _starter() -> Path:
    files = sorted((KNOWLEDGE / STARTER).glob("*.tsv"))
    digest = xxh3_64(reader().encode())  # another release may phrase the same rows differently
    encoder = make_encoder(DEFAULT_ENCODER)
    # Re-indexing or migrating it in place would look like damage to the cache.
    digest.update(f"\0{encoder.fingerprint}\0{words.FINGERPRINT}\0{FORMAT_VERSION}".encode())
    for file in files:
        digest.update(f"\0{file.name}\0".encode() + file.read_bytes())

    def build(folder: Path) -> None:
        from nsqa.kb.sources import KnowledgeSource

        log.info("Building the starter knowledge base (once)")
        sources = [KnowledgeSource(file, "tsv", f"{STARTER}/{file.name}") for file in files]
        changes.edit(folder, encoder, anew=True, add=sources)

    return cached(f"kb/{STARTER}/{digest.hexdigest()}", build)
