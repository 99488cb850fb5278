"""A text cut into plain and highlighted pieces."""

from collections.abc import Iterable, Sequence
from itertools import groupby

MAX_SHOWN = 5_000
"""Characters of one text. A premise may have a million."""

Piece = tuple[str, str | None]
"""A text and its tone."""


def clipped(text: str) -> str:
    return text[:MAX_SHOWN] + _omission(text)


def highlighted(text: str, spans: Iterable[tuple[Sequence[int], str]]) -> list[Piece]:
    """Each span comes with its tone. Where spans overlap, the later one shows."""
    tones: list[str | None] = [None] * min(len(text), MAX_SHOWN)
    for (start, end), tone in spans:
        tones[start:end] = [tone] * len(tones[start:end])
    pieces, start = [], 0
    for shown, run in groupby(tones):
        end = start + len(list(run))
        pieces.append((text[start:end], shown))
        start = end
    return [*pieces, (_omission(text), None)]


def _omission(text: str) -> str:
    return f" [... {len(text) - MAX_SHOWN:,} more characters]" if len(text) > MAX_SHOWN else ""
