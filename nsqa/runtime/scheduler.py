"""Several chunks of work in one process, with every core kept busy.

Threads that all run Python hand the interpreter to and fro at each small call to NumPy or SQLite, which costs
more than a second core brings. So chunks take turns at Python, and give way while a model reads their
batches. The oldest chunk's batches go first: otherwise all would end together, and leave the cores idle.
The chunk whose turn it is has a core to itself, since its work is the only kind that cannot be spread.
"""

import threading
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from itertools import count
from queue import PriorityQueue
from typing import Any, TypeVar

from nsqa.runtime.threads import cores, in_threads

T = TypeVar("T")
R = TypeVar("R")

_own = threading.local()


class _Turns:
    def __init__(self, lanes: ThreadPoolExecutor) -> None:
        self._lanes, self._turn, self._numbers = lanes, threading.Lock(), count()
        self._batches: PriorityQueue[tuple[int, int, Future[Any], Callable[[], Any]]] = PriorityQueue()
        self._free, self._freed = cores(), threading.Condition()

    def take(self, work: Callable[[T], R], chunk: T) -> R:
        self._begin_turn()
        _own.aside = partial(self._aside, next(self._numbers))
        try:
            return work(chunk)
        finally:
            del _own.aside
            self._end_turn()

    def _begin_turn(self) -> None:
        self._turn.acquire()
        with self._freed:
            self._free -= 1  # without waiting: the next lane to end a batch waits instead

    def _end_turn(self) -> None:
        self._turn.release()
        self._free_core()

    def _free_core(self) -> None:
        with self._freed:
            self._free += 1
            self._freed.notify()

    def _aside(self, age: int, work: Callable[[T], R], batches: Iterable[T]) -> list[R]:
        results: list[Future[R]] = []
        for batch in batches:
            self._lanes.submit(self._run_oldest)  # first: once the run is over, this refuses the batch
            results.append(Future())
            self._batches.put((age, next(self._numbers), results[-1], partial(work, batch)))
        self._end_turn()
        try:
            return [result.result() for result in results]
        finally:
            self._begin_turn()

    def _run_oldest(self) -> None:
        with self._freed:
            self._freed.wait_for(lambda: self._free > 0)
            self._free -= 1
        *_, result, work = self._batches.get()
        try:
            result.set_result(work())
        except BaseException as error:
            result.set_exception(error)
        finally:
            self._free_core()


@contextmanager
def taking_turns(work: Callable[[T], R]) -> Iterator[Callable[[T], R]]:
    """`work`, for several threads to call."""
    lanes = ThreadPoolExecutor(cores())
    try:
        yield partial(_Turns(lanes).take, work)
    finally:
        lanes.shutdown(wait=False)


def is_taking_turns() -> bool:
    """Whether this thread works on one of several chunks, so that the other cores have work of their own."""
    return hasattr(_own, "aside")


def aside(work: Callable[[T], R], batches: Iterable[T], lanes: int) -> list[R]:
    """`in_threads`; but a chunk that takes turns gives way meanwhile, so the caller must hold no lock."""
    if give_way := getattr(_own, "aside", None):
        return list(give_way(work, batches))
    return in_threads(work, batches, lanes)
