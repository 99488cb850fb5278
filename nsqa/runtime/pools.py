"""Where work runs: in threads, in processes, or on a Dask cluster. Each gives the same results, in order."""

import logging
import os
import signal
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ThreadPoolExecutor
from contextlib import AbstractContextManager, contextmanager, suppress
from functools import partial
from importlib.metadata import version
from typing import Any, NamedTuple, TypeVar

from nsqa.errors import InputError, NsqaError, first_line, missing_extra
from nsqa.runtime.libraries import HIDE_TORCH
from nsqa.runtime.threads import cores

log = logging.getLogger(__name__)

T = TypeVar("T")
R = TypeVar("R")

_CONNECT_SECONDS = 10


class WorkerPool(NamedTuple):
    submit: Callable[..., "Future[Any]"]
    ahead: Callable[[], int]
    """How many items may be under way: enough that no worker waits, and no more, so memory stays flat."""
    cause: Callable[[Exception], str | None] = lambda _: None
    """Puts a failure of the pool itself into words."""

    def map(self, work: Callable[[T], R], items: Iterable[T]) -> Iterator[R]:
        """Results in the order of `items`. If reading an item fails, those of the items before come first."""
        pending: deque[Future[R]] = deque()
        failures: list[Exception] = []
        try:
            for item in _until_failure(items, failures):
                pending.append(self.submit(work, item))
                while len(pending) >= self.ahead():
                    yield pending.popleft().result()
            while pending:
                yield pending.popleft().result()
            if failures:
                raise failures[0]
        except Exception as error:
            if cause := self.cause(error):
                raise NsqaError(cause) from error
            raise
        finally:
            for future in pending:
                future.cancel()


def _until_failure(items: Iterable[T], failures: list[Exception]) -> Iterator[T]:
    try:
        for item in items:  # noqa: UP028  # `yield from` would close the caller's generator
            yield item
    except Exception as error:
        failures.append(error)


def check_spread(workers: int | None, scheduler: str | None) -> None:
    if workers is not None and scheduler is not None:
        raise InputError("--workers and --scheduler each say where the work runs. Leave one out.")
    if workers is not None and workers < 1:
        raise InputError(f"the number of workers must be 1 or more, not {workers}.")


def elsewhere(workers: int | None, scheduler: str | None) -> AbstractContextManager[WorkerPool] | None:
    """The pool that a user asked for. None means that the work stays in this process."""
    check_spread(workers, scheduler)
    if scheduler is not None:
        return cluster(scheduler)
    return processes(workers) if workers and workers > 1 else None


@contextmanager
def threads(count: int) -> Iterator[WorkerPool]:
    executor = ThreadPoolExecutor(count)
    try:
        yield WorkerPool(executor.submit, lambda: count + (count > 1))
    finally:
        executor.shutdown(wait=False, cancel_futures=True)


@contextmanager
def processes(count: int) -> Iterator[WorkerPool]:
    """Unlike those of multiprocessing, loky's workers need no guard in the user's script."""
    from loky import ProcessPoolExecutor

    settings = {
        "OMP_NUM_THREADS": str(max(1, cores() // count)),
        "OPENBLAS_NUM_THREADS": "1",
        "LOKY_MAX_MEMORY_LEAK_SIZE": "4e9",  # or it takes a model that is loaded late for a leak
    }
    executor = ProcessPoolExecutor(count, initializer=_serve, initargs=(os.getpid(),), env=settings)
    try:
        yield WorkerPool(executor.submit, lambda: 2 * count, _process_failure)
    finally:
        executor.shutdown(kill_workers=True)


def _process_failure(error: Exception) -> str | None:
    if isinstance(error, BrokenExecutor):
        return "a worker process stopped, perhaps for lack of memory. Try fewer --workers."
    return None


def _serve(parent: int) -> None:
    import psutil

    def end_with_parent() -> None:
        # On Windows, getppid never changes. `is_running` knows when another process has been given the id.
        with suppress(psutil.NoSuchProcess):
            process = psutil.Process(parent)
            while process.is_running() and process.status() != psutil.STATUS_ZOMBIE:
                time.sleep(0.5)
        os._exit(1)

    HIDE_TORCH.set()
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    threading.Thread(target=end_with_parent, daemon=True).start()


@contextmanager
def cluster(address: str) -> Iterator[WorkerPool]:
    """The scheduler gives a dead worker's items to another."""
    try:
        from distributed import Client, KilledWorker
        from distributed.client import FutureCancelledError
        from distributed.comm.core import CommClosedError

        from nsqa.runtime.dask_memory import RoomInNanny, RoomInWorker
    except ImportError:
        raise missing_extra("--scheduler", "cluster") from None
    try:
        client: Any = Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError) as error:
        raise NsqaError(
            f"no Dask scheduler answers at {address!r} ({first_line(error)}). Start `dask scheduler`."
        ) from None

    def submit(work: Callable[[T], R], item: T) -> "Future[R]":
        # Dask would search a list for tasks, and take two equal items for one.
        future: Future[R] = client.submit(_on_worker, version("nsqa"), partial(work, item), pure=False)
        return future

    def cause(error: Exception) -> str | None:
        if isinstance(error, KilledWorker):
            return "several workers in turn died on the same rows. See their logs, and their --memory-limit."
        # What is raised depends on the call that finds the scheduler gone.
        if client.status != "running" or isinstance(error, FutureCancelledError | CommClosedError):
            return f"the connection to the Dask scheduler at {address} was lost."
        return None

    try:
        for plugin in (RoomInNanny(), RoomInWorker()):  # workers that join later get them too
            client.register_plugin(plugin)
        threading.Thread(target=_tell_of_waits, args=(client, address), daemon=True).start()
        yield WorkerPool(submit, lambda: 2 * max(1, sum(client.nthreads().values())), cause)
    finally:
        client.close()


def _tell_of_waits(client: Any, address: str) -> None:
    had_workers = True
    with suppress(Exception):  # the run itself reports a lost scheduler
        while client.status == "running":
            if not (has_workers := bool(client.nthreads())) and had_workers:
                log.warning("Waiting for a worker. Start one with: dask worker %s", address)
            had_workers = has_workers
            time.sleep(1)


def _on_worker(release: str, job: Callable[[], R]) -> R:
    if release != version("nsqa"):
        raise NsqaError(f"a worker has nsqa {version('nsqa')}, not {release}. Install the same on all.")
    return job()
