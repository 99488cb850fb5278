"""What the libraries in this process are told before they load."""

import os
from collections.abc import Iterator, MutableMapping
from contextlib import contextmanager
from threading import Event
from typing import Any

HIDE_TORCH = Event()
"""spaCy's thinc spends seconds on importing torch if it finds it. Hidden once, torch is lost to thinc for
good, so this is set only in a process that runs nothing but nsqa."""


def stop_telemetry() -> None:
    """ONNX Runtime reads this once, when anything imports it. Child processes inherit it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"


@contextmanager
def overridden(settings: MutableMapping[str, Any], **values: Any) -> Iterator[None]:
    """Change the environment, or a module's `vars`, for the block only: the user's program shares them."""
    before = {name: settings[name] for name in values if name in settings}
    settings.update(values)
    try:
        yield
    finally:
        for name in values.keys() - before.keys():
            del settings[name]
        settings.update(before)
