"""A base for a process that runs for days: it follows what `nsqa kb` does to its folder."""

from nsqa.kb import KnowledgeBase
from nsqa.kb.named_bases import is_starter
from nsqa.kb.store.manifest import Manifest, read_manifest
from nsqa.kb.store.migration import open_migrated
from nsqa.kb.watching.indexed_path import IndexedPath


class LatestBase(KnowledgeBase):
    _opened: Manifest | None = None
    """The folder's own. That of the revision in use may be of a copy in the cache."""

    def refresh(self) -> None:
        """A base that has been deleted or damaged raises an error, until it is whole again."""
        with self._lock:
            if not (isinstance(self._watch, IndexedPath) or is_starter(self.folder)):
                manifest = read_manifest(self.folder)
                if manifest != (self._opened or self._revision.manifest):
                    self._revision, self._watch = open_migrated(self.folder), None
                self._opened = manifest
            super().refresh()
