"""How many cores there are to use, and work that is spread over them."""

import os
import threading
from collections.abc import Callable, Iterable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """FAISS and torch obey OMP_NUM_THREADS, so the rest does too."""
    threads = os.environ.get("OMP_NUM_THREADS", "")
    usable = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
    return max(1, int(threads)) if threads.isdecimal() else usable


def once(make: Callable[[], R]) -> Callable[[], R]:
    """Like `functools.cache`, but threads that ask together wait for one call."""
    lock, kept = threading.Lock(), cache(make)

    def get() -> R:
        with lock:
            return kept()

    return get


def in_threads(work: Callable[[T], R], items: Iterable[T], threads: int) -> list[R]:
    """In order. The caller's thread makes the next items meanwhile, unless there is only one core."""
    if cores() == 1:
        return list(map(work, items))
    pool = ThreadPoolExecutor(threads)
    try:
        return list(pool.map(work, items))
    finally:
        pool.shutdown(cancel_futures=True)
