"""Telling cheaply which files have changed, as git's index does."""

import json
import os
import stat
import time
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from typing import Any

from nsqa.errors import StorageError
from nsqa.kb.freshness import file_digest
from nsqa.runtime.files import staged

_TICK_NS = 3 * 10**9  # over the coarsest clock of a file system, FAT's 2 seconds


class Stamps:
    """The stamps of some files, kept in `file` together with the `outcome` of reading them.

    A stamp is a file's size, inode and times; no program can set its ctime back. A file that was written
    within a tick of the clock may be written again under the same stamp, so its bytes are compared too.
    """

    def __init__(self, file: Path) -> None:
        self._file = file
        self.seen: dict[str, tuple[str, str | None]] = {}
        """Of the files that the last `look` found: the stamp, and the digest while that is needed."""
        self._settled = self.seen
        self.outcome: Any = None
        with suppress(OSError, ValueError, TypeError, AttributeError):  # without it, all is read again
            files, outcome = json.loads(file.read_bytes())
            self._settled = {path: (stamp, digest) for path, (stamp, digest) in files.items()}
            self.outcome = outcome

    def look(self, paths: Iterable[str]) -> set[str]:
        """The files that have come, gone or changed since they were settled. Call it before reading them."""
        now, changed, self.seen = time.time_ns(), set(), {}
        for path in paths:
            try:
                found = os.stat(path)  # noqa: PTH116  # a Path for each file would take most of the time
            except (OSError, ValueError):
                continue
            if not stat.S_ISREG(found.st_mode):
                continue
            stamp = f"{found.st_size} {found.st_ino} {found.st_mtime_ns} {found.st_ctime_ns}"
            is_racy = min(abs(now - found.st_mtime_ns), abs(now - found.st_ctime_ns)) < _TICK_NS
            old_stamp, old_digest = self._settled.get(path, (None, None))
            digest = file_digest(Path(path)) if is_racy or old_digest else None
            if stamp != old_stamp or old_digest not in (None, digest):
                changed.add(path)
            self.seen[path] = stamp, digest if is_racy else None
        return changed | (self._settled.keys() - self.seen.keys())

    def settle(self, outcome: Any) -> None:
        """Note what came of the files as the last `look` saw them."""
        if (self.seen, outcome) != (self._settled, self.outcome):
            self._settled, self.outcome = self.seen, outcome
            # A cache that cannot be written only costs time.
            with suppress(StorageError), staged(self._file) as draft:
                draft.write_text(json.dumps([self.seen, outcome]), encoding="ascii")
