"""Records that come from Python, as the items that a JSON file of them would give."""

import math
from collections.abc import Iterable, Iterator, Mapping
from typing import Any

from nsqa.errors import IN_MEMORY, InputError
from nsqa.formats.tables.json_items import Item

_DEPTH = 4  # that of a sentence in HotpotQA. What lies deeper is a JSON record, which `premises` reads.


def record_items(records: Iterable[object]) -> Iterator[Item | InputError]:
    for number, record in enumerate(records, 1):
        if isinstance(record, Mapping):
            yield number, plain(record)
        else:
            yield InputError(f"expected a mapping of fields, not {record!r:.60}.", IN_MEMORY, number)


def plain(value: Any, depth: int = _DEPTH) -> Any:
    """pandas has NumPy's arrays and numbers for lists and numbers, and NaN or its own NA for None."""
    value = value.tolist() if hasattr(value, "tolist") else value
    if depth and isinstance(value, Mapping):
        return {key: plain(one, depth - 1) for key, one in value.items()}
    if depth and isinstance(value, list | tuple):
        return [plain(one, depth - 1) for one in value]
    is_gap = type(value).__name__ == "NAType" or (isinstance(value, float) and math.isnan(value))
    return None if is_gap else value
