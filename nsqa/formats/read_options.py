"""What a user may say about a file: its columns, its encoding, its bad rows, and what its numbers mean."""

import io
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from nsqa.errors import InputError


@dataclass(frozen=True)
class ReadOptions:
    """`columns` is `premise=Text A,hypothesis=3`, or the same as a mapping.

    `labels` names the gold labels 0, 1 and so on: `neutral,entailment`, `1=entailment,0=neutral`, or the same
    as a list or a mapping. `keys_from` is the number by which a key names the first choice.
    """

    columns: str | Mapping[str, str | int] | None = None
    encoding: str | None = None
    skip_bad: bool = False
    labels: str | Sequence[str] | Mapping[int, str] | None = None
    keys_from: int | None = None

    def __post_init__(self) -> None:
        if isinstance(self.labels, Iterable) and not isinstance(self.labels, str | Mapping):  # as an array
            object.__setattr__(self, "labels", list(map(str, self.labels)))
        if self.keys_from not in (None, 0, 1):
            raise InputError(f"--keys-from must be 0 or 1, not {self.keys_from!r:.60}.")
        if self.encoding is not None:
            try:
                io.TextIOWrapper(io.BytesIO(), self.encoding)
            except (LookupError, ValueError):
                raise InputError(
                    f"unknown encoding {self.encoding!r}. Give one such as utf-8, cp1250 or mac-roman."
                ) from None


DEFAULT_READ_OPTIONS = ReadOptions()
