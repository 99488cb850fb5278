"""Decomposing a large import on several cores. Parsing is most of a build, and a parser uses one core.

A worker is `python -m nsqa.kb.extraction PARSER`: a JSON list of texts in, a line of their sub-facts out.
Unlike a multiprocessing pool, it needs no guard in the user's script, and ends when its parent is killed.
"""

import json
import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from itertools import chain
from queue import SimpleQueue
from typing import Any

from threadpoolctl import threadpool_limits

from nsqa.clauses import Decomposer
from nsqa.errors import NsqaError
from nsqa.parsing import Parser
from nsqa.records import ClauseType, SubFact
from nsqa.runtime.batching import chunks
from nsqa.runtime.threads import cores

Decomposed = list[tuple[SubFact, ...]]

SOLO_TEXTS = 3000  # fewer are done before a worker has loaded its model
_MOST_CORES = 3  # each takes 1 GB
_CHUNK = 64


class Extractor(Decomposer):
    """Gives the same sub-facts on any number of cores. `close` it when the import is done."""

    def __init__(self, parser: str | Parser) -> None:
        # No cap: sub-facts that were merged to fit one would be stored as a single muddled fact.
        super().__init__(parser, max_sub_facts=0)
        self._name = parser if isinstance(parser, str) and parser.startswith("spacy") else None
        self._workers: list[_Worker] = []
        self._idle: SimpleQueue[Callable[[list[str]], Decomposed]] = SimpleQueue()
        self._idle.put(self.decompose_here)
        self._threads = ThreadPoolExecutor(_MOST_CORES)
        self._seen, self._until_closed = 0, ExitStack()

    def decompose(self, texts: Iterable[str]) -> Iterator[tuple[SubFact, ...]]:
        batches = list(chunks(texts, _CHUNK))
        if self._name and not self._seen:
            # BLAS threads spin while they wait for each other: beside a worker they cost more than they give.
            self._until_closed.enter_context(threadpool_limits(1, user_api="blas"))
        if self._name and self._seen >= SOLO_TEXTS and not self._workers:
            self._workers = [_Worker(self._name) for _ in range(min(cores(), _MOST_CORES) - 1)]
            for worker in self._workers:
                self._idle.put(worker)
        self._seen += sum(map(len, batches))
        spread = self._threads.map if self._workers else map
        return chain.from_iterable(spread(self._on_idle_core, batches))

    def decompose_here(self, texts: list[str]) -> Decomposed:
        return list(super().decompose(texts))

    def _on_idle_core(self, texts: list[str]) -> Decomposed:
        core = self._idle.get()
        try:
            return core(texts)
        finally:
            self._idle.put(core)

    def close(self) -> None:
        self._threads.shutdown(cancel_futures=True)
        for worker in self._workers:
            worker.close()
        self._until_closed.close()


class _Worker:
    def __init__(self, parser: str) -> None:
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", __name__, parser],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env={
                **os.environ,
                "OMP_NUM_THREADS": "1",
                "OPENBLAS_NUM_THREADS": "1",
                "PYTHONPATH": os.pathsep.join(sys.path),
            },
        )

    def __call__(self, texts: list[str]) -> Decomposed:
        assert self._process.stdin and self._process.stdout
        try:
            self._process.stdin.write(json.dumps(texts).encode() + b"\n")
            self._process.stdin.flush()
            answer = json.loads(self._process.stdout.readline())
        except (OSError, ValueError):
            raise NsqaError(
                "a parsing process stopped, perhaps for lack of memory. Set OMP_NUM_THREADS=1 to use none."
            ) from None
        return [tuple(_sub_fact(**fields) for fields in sub_facts) for sub_facts in answer]

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError), self._process:  # leaving the block closes the pipes and waits
            pass


def _sub_fact(spans: list[list[int]], clause_type: str, **fields: Any) -> SubFact:
    return SubFact(
        spans=tuple((start, end) for start, end in spans), clause_type=ClauseType(clause_type), **fields
    )


def _serve(parser: str) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to handle
    answers, sys.stdout = sys.stdout, sys.stderr  # a library's print must not pass for an answer
    extractor = Extractor(parser)
    with suppress(BrokenPipeError):
        for line in sys.stdin:
            found = extractor.decompose_here(json.loads(line))
            print(
                json.dumps([[one.to_dict() for one in sub_facts] for sub_facts in found]),
                file=answers,
                flush=True,
            )


if __name__ == "__main__":
    _serve(sys.argv[1])
