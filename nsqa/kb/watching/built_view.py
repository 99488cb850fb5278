"""A built base, less what its source files no longer say. The base's own folder stays as it was built."""

import logging
import os
import shlex
from contextlib import suppress
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.encoders import Encoder
from nsqa.errors import NsqaError
from nsqa.formats.names import shown
from nsqa.kb.freshness import file_digest, reader
from nsqa.kb.index.lexical import POSTINGS, TERMS, WEIGHTS
from nsqa.kb.named_bases import is_named
from nsqa.kb.store.facts import FACTS_FILE, Origin
from nsqa.kb.store.folder import forget_derived, new_revision
from nsqa.kb.store.holdings import holdings
from nsqa.kb.store.indexing import publish
from nsqa.kb.store.manifest import MANIFEST
from nsqa.kb.store.revision import Revision, open_revision
from nsqa.kb.watching.homes import home_of, make_home, sweep_homes
from nsqa.kb.watching.stamps import Stamps
from nsqa.runtime.files import discard

log = logging.getLogger(__name__)

_NAMED = 5  # files, in a note
_DUMP_BYTES = 8 << 20  # a larger file is no note that someone edits, and takes long to read


class BuiltView:
    """`name` is how the user knows the base."""

    def __init__(self, folder: Path, name: str, built: Revision, encoder: Encoder) -> None:
        self._folder, self._name, self._built, self.encoder = folder.resolve(), name, built, encoder
        self._origins = built.store.origins()
        self._stamps = Stamps(home_of(self._folder) / "stamps.json")
        self._revision: Revision | None = None
        self._digests: list[str] = []
        self.note: str | None = None

    def content(self) -> object:
        """Equal for two copies. A named base is built on each machine, with the same word index."""
        names = (TERMS, POSTINGS, WEIGHTS) if is_named(self._folder) else (FACTS_FILE,)
        return [self._built.manifest.checksums[name] for name in names], self._digests

    def current(self) -> Revision:
        if not self._origins:
            return self._built
        changed, verdicts = self._stamps.look(one.path for one in self._origins), self._stamps.outcome
        if self._revision is None or changed:
            make_home(self._folder)
            self._revision, known, verdicts = None, verdicts or {}, {}
            edited: dict[Origin, str] = {}
            for origin in (one for one in self._origins if one.path in self._stamps.seen):
                key = f"{origin.digest} {origin.path}"
                is_known = key in known and origin.path not in changed
                verdicts[key] = known[key] if is_known else self._edited(origin)
                if verdicts[key]:
                    edited[origin] = verdicts[key]
            self._revision, self._digests = self._view(edited), list(edited.values())
            self._announce(list(edited))
        self._stamps.settle(verdicts)
        return self._revision

    def _edited(self, origin: Origin) -> str | None:
        """The file's digest, if it is not the file that the base read."""
        if origin.is_older_than_its_base(_DUMP_BYTES):
            return None
        digest = file_digest(Path(origin.path))
        if digest is None or digest == origin.digest:
            return None
        if origin.is_digested:
            return digest
        from nsqa.kb.watching.comparison import still_held

        held = holdings(self._built.store.query, origin.id)
        return digest if len(still_held(origin, held).mentions) < len(held.mentions) else None

    def _view(self, edited: dict[Origin, str]) -> Revision:
        if not edited:
            forget_view(self._folder)
            return self._built
        target = home_of(self._folder) / "view"
        inputs = self._built.manifest.checksums, self._built.manifest.words, reader(), list(edited.items())
        key = xxh3_64_hexdigest(ascii(inputs).encode())
        if view := _stored(target, key):
            return view
        from nsqa.kb.store.editor import editing  # an unchanged base must not wait for the importers
        from nsqa.kb.watching.comparison import still_held

        sweep_homes()
        make_home(self._folder)
        with new_revision(target) as draft:
            if view := _stored(target, key):  # another process was quicker
                return view
            self._built.store.copy_to(draft)
            with editing(draft) as editor:
                for origin in edited:
                    editor.put(origin.id, still_held(origin, holdings(editor.query, origin.id)))
            return publish(draft, self.encoder, self._built, key)

    def _announce(self, edited: list[Origin]) -> None:
        note = None
        if edited:
            names = ", ".join(origin.name for origin in edited[:_NAMED])
            more = f" and {len(edited) - _NAMED:,} more" * (len(edited) > _NAMED)
            paths = [one.name if _is_same(one.name, one.path) else one.path for one in edited]
            if more:
                paths = sorted({str(Path(path).parent) for path in paths})
            command = shlex.join(["nsqa", "kb", "add", *paths, "--kb", self._name])
            note = (
                f"The knowledge base is out of date for {names}{more}: words that are gone prove nothing, "
                f"and new ones are not known. Run: {command}"
            )
        if note and note != self.note:
            log.warning("%s", shown(note))
        self.note = note


def forget_view(folder: Path) -> None:
    """A view must not keep words that its base has lost."""
    view = home_of(folder.resolve()) / "view"
    with suppress(OSError):  # where an open file cannot be deleted, the next call retries
        if (view / MANIFEST).exists():
            forget_derived(view)
            discard(view)


def _stored(view: Path, key: str) -> Revision | None:
    try:
        revision = open_revision(view)
    except NsqaError:
        return None
    return revision if revision.manifest.derived_from == key else None


def _is_same(name: str, path: str) -> bool:
    return os.path.realpath(name) == os.path.realpath(path)
