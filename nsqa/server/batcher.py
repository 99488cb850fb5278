"""The queue of requests, and the threads that use the Reasoner and its base. The event loop never does.

A lone request is not held back to wait for others: those that arrive while the cores are busy make a batch.
"""

import asyncio
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import TypeVar

from nsqa.errors import IN_MEMORY, NsqaError, TooLongError
from nsqa.formats.datasets.tasks import Problem
from nsqa.records import Answer, Pair, Verdict

T = TypeVar("T")
Predict = Callable[[list[Problem]], Iterable[Verdict | Answer]]

_PAIRS, _SEARCHES = 64, 16  # to a batch: a few seconds' work, for which a newcomer must wait
_GATHER_SECONDS = 0.01  # about what a client takes to read a reply and send its next request


class QueueFullError(NsqaError):
    """Too many requests are waiting."""


@dataclass(eq=False)
class _Job:
    """A request's rows, which are of one task. The first `taken` have gone into batches."""

    problems: Sequence[Problem]
    done: asyncio.Future[list[Verdict | Answer]]
    taken: int = 0
    results: dict[int, Verdict | Answer] = field(default_factory=dict)

    def take(self, count: int) -> range:
        start, self.taken = self.taken, min(self.taken + count, len(self.problems))
        return range(start, self.taken)

    def settle(self, at: int, outcome: Verdict | Answer | Exception) -> None:
        if self.done.done():  # its client has gone, or another of its rows has failed
            return
        if isinstance(outcome, TooLongError) and len(self.problems) > 1:
            outcome = TooLongError(outcome.cause, IN_MEMORY, at + 1)
        if isinstance(outcome, Exception):
            self.done.set_exception(outcome)
            return
        self.results[at] = outcome
        if len(self.results) == len(self.problems):
            self.done.set_result([self.results[at] for at in sorted(self.results)])


class Batcher:
    """Its methods are for the event loop's thread."""

    def __init__(
        self, predict: Predict, capacity: int, lanes: int = 1, in_turn: Predict | None = None
    ) -> None:
        """Up to `lanes` batches run at once, by `in_turn`. One that is alone runs by `predict`."""
        self._predict, self._in_turn, self._capacity = predict, in_turn or predict, capacity
        self._lanes, self._threads = lanes, ThreadPoolExecutor(lanes, "reasoner")
        self._draining: list[asyncio.Task[None]] = []
        self.waiting: list[_Job] = []
        self.admitted = 0

    @contextmanager
    def place(self) -> Iterator[None]:
        """A request holds one until it has its reply."""
        if self.admitted >= self._capacity:
            raise QueueFullError(f"the queue is full, with {self.admitted:,} requests. Try again shortly.")
        self.admitted += 1
        try:
            yield
        finally:
            self.admitted -= 1

    async def call(self, work: Callable[..., T], *arguments: object) -> T:
        """On one of the Reasoner's threads, between two batches."""
        return await asyncio.get_running_loop().run_in_executor(self._threads, work, *arguments)

    async def results(self, problems: Sequence[Problem]) -> list[Verdict | Answer]:
        """If this is cancelled, the rows that are still waiting are dropped."""
        if not problems:
            return []
        self.waiting.append(job := _Job(problems, asyncio.get_running_loop().create_future()))
        self._draining = [one for one in self._draining if not one.done()]
        self._draining += [
            asyncio.create_task(self._drain()) for _ in range(len(self._draining), self._lanes)
        ]
        return await job.done

    async def _drain(self) -> None:
        while batch := self._next_batch():
            is_alone = self.admitted <= 1 and len(batch) == len(batch[0][0].problems)
            problems = [job.problems[at] for job, at in batch]
            outcomes = await self.call(_outcomes, self._predict if is_alone else self._in_turn, problems)
            for (job, at), outcome in zip(batch, outcomes, strict=True):
                job.settle(at, outcome)
            if self.admitted > 1:  # with several clients, larger batches repay the pause
                await asyncio.sleep(_GATHER_SECONDS)

    def _next_batch(self) -> list[tuple[_Job, int]]:
        """Of the task that has waited longest. Its requests get equal shares, so a long list starves none."""
        jobs = self.waiting = [job for job in self.waiting if not job.done.done()]
        if not jobs:
            return []
        kind = type(jobs[0].problems[0])
        size = _PAIRS if kind is Pair else _SEARCHES
        alike = [job for job in jobs if isinstance(job.problems[0], kind)][:size]
        batch = [(job, at) for job in alike for at in job.take(size // len(alike))]
        self.waiting = [job for job in sorted(jobs, key=alike.__contains__) if job.taken < len(job.problems)]
        return batch


def _outcomes(predict: Predict, problems: list[Problem]) -> list[Verdict | Answer | Exception]:
    """A batch that fails is halved until the row at fault stands alone."""
    try:
        return list(predict(problems))
    except Exception as error:
        if len(problems) == 1:
            return [error]
    middle = len(problems) // 2
    return _outcomes(predict, problems[:middle]) + _outcomes(predict, problems[middle:])
