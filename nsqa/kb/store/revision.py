"""One state of a base: its facts, its passages and their indexes, checked and opened together."""

import sqlite3
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING

from nsqa.errors import StorageError
from nsqa.kb.index import lexical, passages
from nsqa.kb.index.dense import DENSE_FILE, DenseIndex
from nsqa.kb.index.lexical import LexicalIndex
from nsqa.kb.store.facts import FACTS_FILE, FactStore
from nsqa.kb.store.manifest import MANIFEST, DamagedBaseError, Manifest, read_manifest
from nsqa.runtime.files import checksum

if TYPE_CHECKING:
    import networkx as nx

    from nsqa.kb.concepts.graph import Link
    from nsqa.kb.concepts.taxonomy import Taxonomy

FACT_INDEX = (DENSE_FILE, *lexical.FILES)
FILES = (FACTS_FILE, *FACT_INDEX)


class Revision:
    """Holds its files open, so it outlives any later change to the folder."""

    def __init__(self, folder: Path, manifest: Manifest) -> None:
        self.manifest = manifest
        self.files = files = folder.absolute() / manifest.revision
        names = FILES + passages.FILES * bool(manifest.passage_encoder)
        try:
            for name in names:
                if name not in manifest.checksums:
                    raise DamagedBaseError(folder, f"{MANIFEST} has no checksum for {name}")
                # FAISS trusts its file: a changed byte could crash it, or quietly give other facts.
                if checksum(files / name) != manifest.checksums[name]:
                    raise DamagedBaseError(folder, f"{manifest.revision}/{name} does not match its checksum")
            self.size = sum((files / name).stat().st_size for name in names)
            self.store, self.dense, self.lexical = FactStore(files), DenseIndex(files), LexicalIndex(files)
            self.passages = passages.PassageFinder(self.store, files if manifest.passage_encoder else None)
        except FileNotFoundError as error:
            missing = f"{manifest.revision}/{Path(error.filename).name}"
            raise DamagedBaseError(folder, f"{missing} is missing") from None
        except (OSError, sqlite3.Error, RuntimeError) as error:  # FAISS raises the last
            cause = getattr(error, "strerror", None) or error
            raise StorageError(f"cannot read the knowledge base {folder}: {cause}.") from error

    @cached_property
    def graph(self) -> "nx.MultiDiGraph[str]":
        from nsqa.kb.concepts.graph import concept_graph

        return concept_graph(self.store, self._links)

    @cached_property
    def taxonomy(self) -> "Taxonomy":
        from nsqa.kb.concepts.taxonomy import Taxonomy

        return Taxonomy(self.store, self._links)

    @cached_property
    def _links(self) -> "list[Link]":
        from nsqa.kb.concepts.graph import stored_links  # searching must not wait for the importers

        return stored_links(self.store, self.manifest.checksums[FACTS_FILE])


def open_revision(folder: Path) -> Revision:
    manifest = read_manifest(folder)
    while True:
        try:
            return Revision(folder, manifest)
        except StorageError:
            # A writer may have replaced that revision while it was being opened.
            tried, manifest = manifest, read_manifest(folder)
            if manifest == tried:
                raise
