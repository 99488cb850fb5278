"""What the libraries in this process are told before they load."""

import os
from threading import Event

HIDE_TORCH = Event()
"""spaCy's thinc spends seconds on importing torch if it finds it. Hidden once, torch is lost to thinc for
good, so this is set only in a process that runs nothing but nsqa."""


def stop_telemetry() -> None:
    """ONNX Runtime reads this once, when anything imports it. Child processes inherit it."""
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
