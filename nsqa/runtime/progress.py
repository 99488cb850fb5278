"""Progress bars on standard error."""

import sys
from collections.abc import Iterable

from tqdm import tqdm
from typing_extensions import TypeVar

T = TypeVar("T", default=None)

_DELAY, _LARGE_BYTES = 2.0, 10_000_000


def progress(
    title: str,
    items: Iterable[T] | None = None,
    *,
    total: int | None = None,
    unit: str = "it",
    initial: int = 0,
    delay: float = _DELAY,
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


def download_progress(desc: str, total: int | None, initial: int, **_: object) -> "tqdm[None]":
    """A large file's size shows at once. It takes the arguments that the hub's client gives to tqdm."""
    delay = 0 if (total or 0) > _LARGE_BYTES else _DELAY
    return progress(desc, total=total, unit="B", initial=initial, delay=delay)
