"""What a user may say about a file: which column holds what, its encoding, and what to do with bad rows."""

from collections.abc import Mapping
from dataclasses import dataclass


@dataclass(frozen=True)
class Reading:
    columns: str | Mapping[str, str | int] | None = None
    encoding: str | None = None
    skip_bad: bool = False
