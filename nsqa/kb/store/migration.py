"""From format 1 to format 2. The facts and their indexes stay as they are, and gain no passage."""

import logging
from contextlib import closing
from functools import partial
from pathlib import Path

from xxhash import xxh3_64_hexdigest

from nsqa.assets.cache import cached
from nsqa.errors import StorageError
from nsqa.kb.store.facts import FACTS_FILE, UNDIGESTED, connect_to_write, file_uri
from nsqa.kb.store.folder import is_writable, new_revision
from nsqa.kb.store.indexing import seal, share
from nsqa.kb.store.manifest import FORMAT_VERSION
from nsqa.kb.store.revision import Revision, open_revision

log = logging.getLogger(__name__)


def open_migrated(folder: Path, *, in_place: bool = True) -> Revision:
    """The base in today's format. Where its folder cannot be changed, the cache holds that."""
    old = open_revision(folder)
    if old.manifest.version == FORMAT_VERSION:
        return old
    if in_place and is_writable(folder):
        try:
            return _migrate(folder, folder)
        except StorageError as error:
            log.warning("%s Its new format is kept in the cache.", error)
    key = xxh3_64_hexdigest(old.manifest.model_dump_json().encode())
    return open_revision(cached(f"kb/migrated/{key}", partial(_migrate, folder)))


def _migrate(folder: Path, target: Path) -> Revision:
    with new_revision(target) as draft:
        old = open_revision(folder)
        if old.manifest.version == FORMAT_VERSION and target == folder:  # another process was quicker
            return old
        log.info("Bringing %s to format %d (once). `nsqa kb add` gives it passages.", folder, FORMAT_VERSION)
        copy_facts(old, draft)
        share(old, old.manifest.checksums.keys() - {FACTS_FILE}, draft)
        return seal(draft, old.manifest.encoder, old.manifest.words)


def copy_facts(old: Revision, draft: Path) -> None:
    """Start the draft's SQLite file from that of a revision of any format."""
    if old.manifest.version == FORMAT_VERSION:
        old.store.copy_to(draft)
        return
    file = (old.files / FACTS_FILE).absolute()
    with closing(connect_to_write(draft)) as connection:
        run = connection.execute
        run("ATTACH ? AS old", (f"{file_uri(file)}?mode=ro&immutable=1",))
        digest = f"{UNDIGESTED}{file.stat().st_mtime_ns}"
        run(
            "INSERT INTO sources (id, name, path, digest) SELECT id, name, path, ? FROM old.sources", [digest]
        )
        run("INSERT INTO main.sqlite_sequence SELECT * FROM old.sqlite_sequence")
        run("INSERT INTO facts SELECT * FROM old.facts")
        run("INSERT INTO mentions SELECT fact, source, line, 0, sentence, NULL FROM old.mentions")
        if run("SELECT 1 FROM old.sqlite_master WHERE name = 'imports'").fetchone():
            run("INSERT INTO imports SELECT * FROM old.imports")
        connection.commit()
