"""`--kb FOLDER` and `--kb FILE`: a base in the cache that is kept equal to a user's documents."""

import logging
import os
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path

from nsqa.encoders import Encoder
from nsqa.errors import InputError, StorageError
from nsqa.formats.names import shown
from nsqa.formats.read_options import ReadOptions
from nsqa.kb.freshness import reader
from nsqa.kb.store import changes
from nsqa.kb.store.facts import FACTS_FILE
from nsqa.kb.store.folder import holds_no_notes, is_hidden
from nsqa.kb.store.manifest import MANIFEST, DamagedBaseError
from nsqa.kb.store.revision import Revision, open_revision
from nsqa.kb.watching.homes import home_of, make_home, sweep_homes
from nsqa.kb.watching.stamps import Stamps
from nsqa.runtime.files import discard, locked

log = logging.getLogger(__name__)


class IndexedPath:
    """Its facts cite their files under `name`."""

    def __init__(self, path: Path, name: str, encoder: Encoder) -> None:
        # A link to a file keeps its own name, whose ending tells the format.
        self._root = path.resolve() if path.is_dir() else path.parent.resolve() / path.name
        self._name, self.encoder, self._home = name, encoder, home_of(self._root)
        self._stamps = Stamps(self._home / "stamps.json")
        self._revision: Revision | None = None

    @property
    def note(self) -> str | None:
        is_gone = not self._stamps.seen and not os.path.exists(self._root)  # noqa: PTH110  # never raises
        return f"{self._name} is gone, so nothing is known from it." if is_gone else None

    def content(self) -> object:
        """Equal for two copies of the documents, however their indexes came to be."""
        start = len(self._root.as_posix())
        return sorted((one.path[start:], one.digest) for one in self.current().store.origins()), reader()

    def current(self) -> Revision:
        if self._revision is None or self._stamps.look(_files(self._root)):
            self._revision = None  # a failure must not leave the old words in use
            self._revision = self._updated()
            self._revision.store.cite_under(self._root.as_posix(), Path(self._name).as_posix())
        self._stamps.settle(self._stamps.outcome)
        return self._revision

    def _updated(self) -> Revision:
        make_home(self._root)
        try:
            with locked(self._home / "lock", f"indexing {shown(self._name)}"):
                self._stamps = Stamps(self._home / "stamps.json")  # another process may have been quicker
                changed, revision = self._stamps.look(_files(self._root)), self._stored()
                if changed or revision is None or self._stamps.outcome != self._outcome(revision):
                    revision = self._index(is_new=revision is None)
                self._stamps.settle(self._outcome(revision))
                return revision
        except OSError as error:
            raise StorageError(
                f"cannot index {shown(self._name)} in the cache {self._home}: {error.strerror}. "
                "Set XDG_CACHE_HOME to a folder that you can read and write."
            ) from error

    def _stored(self) -> Revision | None:
        index = self._home / "index"
        with suppress(DamagedBaseError):
            if (index / MANIFEST).exists():
                return open_revision(index)
        discard(index)
        return None

    def _outcome(self, revision: Revision) -> list[str | None]:
        manifest = revision.manifest
        return [manifest.checksums[FACTS_FILE], reader(), changes.staleness(manifest, self.encoder)]

    def _index(self, *, is_new: bool) -> Revision:
        from nsqa.kb.sources import KnowledgeSource  # an unchanged folder must not wait for the importers

        sources = []
        if os.path.exists(self._root):  # noqa: PTH110  # never raises
            sources.append(KnowledgeSource(self._root, reading=ReadOptions(skip_bad=True)))
            sweep_homes()
        if is_new:
            log.info("Indexing %s. Later, only what has changed is read.", shown(self._name))
        try:
            return changes.edit(self._home / "index", self.encoder, anew=is_new, add=sources, only=True)[0]
        except InputError:
            if not self._root.is_dir():  # the one document has lost its words
                discard(self._home / "index")
            raise


def _files(root: Path) -> Iterator[str]:
    """Every file that an import could read, and more: their kinds are not looked into."""
    yield str(root)
    seen, waiting = {root}, [str(root)]
    while waiting:
        with suppress(OSError), os.scandir(waiting.pop()) as entries:
            for entry in (entry for entry in entries if not is_hidden(entry.name)):
                if not _is_folder(entry):
                    yield entry.path
                elif (real := Path(entry.path).resolve()) not in seen and not holds_no_notes(real):
                    seen.add(real)
                    waiting.append(entry.path)


def _is_folder(entry: os.DirEntry[str]) -> bool:
    try:
        return entry.is_dir()
    except OSError:  # a link that leads to itself
        return False
