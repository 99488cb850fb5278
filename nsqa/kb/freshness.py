"""What is noted of a source's file, to tell later whether reading it again would give the same."""

from functools import cache
from importlib.metadata import version
from pathlib import Path

from nsqa.runtime.files import checksum

READING_VERSION = 5
"""Raise it with any change to the passages or facts that a file gives."""


def reader() -> str:
    return f"{_release()}/{READING_VERSION}"


@cache
def _release() -> str:
    return version("nsqa")


def file_digest(path: Path) -> str | None:
    """None for a file that is out of reach."""
    try:
        return checksum(path)
    except OSError:
        return None
