"""What a user may say about a file: which column holds what, its encoding, and what to do with bad rows."""

import io
from collections.abc import Mapping
from dataclasses import dataclass

from nsqa.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """`columns` is `premise=Text A,hypothesis=3`, or the same as a mapping."""

    columns: str | Mapping[str, str | int] | None = None
    encoding: str | None = None
    skip_bad: bool = False

    def __post_init__(self) -> None:
        if self.encoding is not None:
            try:
                io.TextIOWrapper(io.BytesIO(), self.encoding)
            except (LookupError, ValueError):
                raise InputError(
                    f"unknown encoding {self.encoding!r}. Give one such as utf-8, cp1250 or mac-roman."
                ) from None


DEFAULT_READ_OPTIONS = ReadOptions()
