"""Changing a base's folder so that it is whole at every moment.

A revision is never changed. A writer fills a new one, and then replaces the manifest: that is the commit.
"""

import os
import re
import secrets
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from nsqa.assets.cache import cache_folder
from nsqa.errors import InputError, NsqaError, StorageError
from nsqa.kb.store.facts import FACTS_FILE
from nsqa.kb.store.manifest import (
    MANIFEST,
    REVISION_PATTERN,
    DamagedBaseError,
    Manifest,
    read_manifest,
    revision_folders,
)
from nsqa.runtime.files import flush, locked

_LOCK = ".nsqa-kb.lock"
_OURS_OR_HIDDEN = re.compile(rf"{REVISION_PATTERN}|{re.escape(MANIFEST)}$|\.")


def check_target(folder: Path) -> None:
    """Refuse to build among files that are not a base's, or over a base of a newer format."""
    if (folder / MANIFEST).exists():
        with suppress(DamagedBaseError):  # building again is the cure
            read_manifest(folder)
    elif folder.is_dir():
        if not all(_OURS_OR_HIDDEN.match(path.name) for path in folder.iterdir()):
            raise InputError("holds files, and is not a knowledge base. Give a new or empty folder.", folder)
    elif folder.exists():
        raise InputError("is a file. A knowledge base is a folder: give a new or empty one.", folder)


def derived_folder(checksum: str) -> str:
    """Where the cache keeps what is worked out from the facts with this checksum, until they are replaced."""
    return f"kb/derived/{checksum}"


def forget_derived(folder: Path, unless: Manifest | None = None) -> None:
    with suppress(NsqaError, KeyError):  # there may be no base
        checksum = read_manifest(folder).checksums[FACTS_FILE]
        if not unless or unless.checksums[FACTS_FILE] != checksum:
            shutil.rmtree(cache_folder() / derived_folder(checksum), ignore_errors=True)


def is_base(folder: Path) -> bool:
    """Also a damaged one, which has lost its manifest."""
    with suppress(OSError):
        return (folder / MANIFEST).exists() or bool(revision_folders(folder))
    return False


def holds_no_notes(folder: Path) -> bool:
    """A base, or the cache, may lie inside a folder of notes."""
    return is_base(folder) or folder.resolve() == cache_folder().resolve()


def is_hidden(name: str) -> bool:
    """Also Word's lock files, and the folder that macOS adds to a zip file."""
    return name.startswith((".", "~$", "__MACOSX"))


def is_writable(folder: Path) -> bool:
    return os.access(folder, os.W_OK)


@contextmanager
def new_revision(folder: Path) -> Iterator[Path]:
    """Yield an empty revision folder, with every other writer kept out. Unless committed, it is deleted."""
    try:
        check_target(folder)
        with _locked(folder):
            _sweep(folder)
            draft = folder / f"revision-{secrets.token_hex(8)}"
            draft.mkdir(parents=True)  # a writer that failed before this one may have removed the folder
            try:
                yield draft
            finally:
                _sweep(folder, draft)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise StorageError(
            f"cannot write the knowledge base {folder}: {cause}. Nothing in it has changed. "
            "Check the path, its permissions and free space."
        ) from error


def commit(folder: Path, manifest: Manifest) -> None:
    revision = folder / manifest.revision
    (revision / MANIFEST).write_text(manifest.model_dump_json(indent=2) + "\n", encoding="utf-8")
    flush(*revision.iterdir(), revision, folder)
    forget_derived(folder, unless=manifest)
    (revision / MANIFEST).replace(folder / MANIFEST)
    flush(folder)


@contextmanager
def _locked(folder: Path) -> Iterator[None]:
    created = not folder.exists()
    folder.mkdir(parents=True, exist_ok=True)
    with locked(folder / _LOCK, f"its change to {folder}"):
        try:
            yield
        finally:
            if not (folder / MANIFEST).exists():  # a first build that failed leaves nothing behind
                with suppress(OSError):
                    (folder / _LOCK).unlink()
                    if created:
                        folder.rmdir()


def _sweep(folder: Path, draft: Path | None = None) -> None:
    """Delete the revisions that the manifest does not name: replaced ones, and those of killed writers."""
    try:
        current = read_manifest(folder).revision
    except NsqaError:  # no manifest to go by: any of them may be the one from which facts can be rescued
        unused = [draft] if draft else []
    else:
        unused = [path for path in revision_folders(folder) if path.name != current]
    for path in unused:
        # Open readers keep their files. Where the system refuses for that reason, the next change retries.
        shutil.rmtree(path, ignore_errors=True)
