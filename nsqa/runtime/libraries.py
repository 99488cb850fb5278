"""What the libraries in this process are told before they load."""

from threading import Event

HIDE_TORCH = Event()
"""spaCy's thinc spends seconds on importing torch if it finds it. Hidden once, torch is lost to thinc for
good, so this is set only in a process that runs nothing but nsqa."""
