"""How the command's process starts and ends."""

import gc
import io
import logging
import os
import signal
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext, suppress

from nsqa.errors import NsqaError
from nsqa.runtime.libraries import HIDE_TORCH


@contextmanager
def own_process(*, whole: bool) -> Iterator[None]:
    if isinstance(sys.stdout, io.TextIOWrapper):  # whatever the locale, as in files
        sys.stdout.reconfigure(encoding="utf-8", errors="backslashreplace")
    log = logging.getLogger("nsqa")
    log.handlers, log.propagate = [logging.StreamHandler()], False
    log.setLevel(logging.INFO)
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # unwinds, so drafts are removed
    with _tuned() if whole else nullcontext():
        try:
            yield
        except (NsqaError, OSError) as error:
            print(f"nsqa: {error}", file=sys.stderr)
            sys.exit(2)


@contextmanager
def _tuned() -> Iterator[None]:
    """What a library must not do to another program's process."""
    HIDE_TORCH.set()
    gc.set_threshold(100_000, 20, 20)  # loading makes millions of objects, none of them garbage
    sys.setswitchinterval(0.0003)  # or a model's thread waits as long for Python as its batch takes
    try:
        yield
    except SystemExit as stop:
        # Python would wait for threads whose results nobody wants any more.
        if isinstance(stop.code, int) and stop.code and threading.active_count() > 1:
            with suppress(OSError):
                sys.stdout.flush()
            os._exit(stop.code)
        gc.freeze()  # spares a last search through all of them
        raise
