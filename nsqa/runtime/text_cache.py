"""A cache for what is worked out from one sentence again and again, by one check after another."""

from collections.abc import Callable
from functools import lru_cache, wraps
from typing import TypeVar

R = TypeVar("R")

_TEXTS, _CHARACTERS = 4096, 1000


def for_short_texts(work: Callable[[str], R]) -> Callable[[str], R]:
    """Long texts are not kept, so memory stays small. The result is shared, and must be immutable."""
    kept = lru_cache(_TEXTS)(work)

    @wraps(work)
    def get(text: str) -> R:
        return kept(text) if len(text) <= _CHARACTERS else work(text)

    return get
