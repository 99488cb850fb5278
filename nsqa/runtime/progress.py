"""Progress bars on standard error."""

import sys
from collections.abc import Iterable

from tqdm import tqdm
from typing_extensions import TypeVar

T = TypeVar("T", default=None)


def progress(
    title: str,
    items: Iterable[T] | None = None,
    *,
    total: int | None = None,
    unit: str = "it",
    initial: int = 0,
    delay: float = 2.0,
) -> "tqdm[T]":
    """A bar to iterate over or to `update`. It stays hidden for jobs shorter than `delay` seconds."""
    return tqdm(  # type: ignore[return-value]  # the stubs give a bar with no items another type
        items,
        desc=title,
        total=total,
        unit=unit,
        unit_scale=unit == "B",
        initial=initial,
        delay=delay,
        file=sys.stderr,
        mininterval=0.2 if sys.stderr.isatty() else 15.0,  # a log file keeps every redraw
        maxinterval=30.0,
        dynamic_ncols=True,
    )
