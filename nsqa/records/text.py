"""What every record builds on: places in a text, and places in a file."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import Any

Span = tuple[int, int]
"""Character offsets into a text: start included, end excluded."""


def overlap(some: Iterable[Span], others: Sequence[Span]) -> bool:
    return any(
        start < other_end and other_start < end for start, end in some for other_start, other_end in others
    )


@dataclass(frozen=True, slots=True)
class Record:
    def to_dict(self) -> dict[str, Any]:
        """The record as data that `json.dumps` accepts."""
        return asdict(self)


@dataclass(frozen=True, slots=True)
class Source(Record):
    file: str
    line: int
