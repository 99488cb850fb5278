"""Predict a long run of records on all cores, in several processes, or on a cluster."""

import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from functools import lru_cache, partial
from importlib.metadata import version
from itertools import chain, groupby
from pathlib import Path
from typing import Any

from threadpoolctl import threadpool_limits
from xxhash import xxh3_64_hexdigest

from nsqa.assets.hub import is_hub_name
from nsqa.assets.shipped import model_names
from nsqa.errors import InputError, NsqaError, TooLongError
from nsqa.formats.datasets.fields import error_at
from nsqa.formats.datasets.tasks import Problem
from nsqa.kb import KnowledgeBase
from nsqa.kb.named_bases import locate
from nsqa.reasoning.loading import check_names, load, open_knowledge, open_model
from nsqa.reasoning.provenance import provenance, weights_digest
from nsqa.reasoning.reasoner import Reasoner
from nsqa.records import Answer, Pair, Verdict
from nsqa.runtime.batching import chunks
from nsqa.runtime.pools import WorkerPool, elsewhere, threads
from nsqa.runtime.scheduler import taking_turns
from nsqa.runtime.threads import cores

Results = list[Verdict | Answer | InputError]
"""One for each record: its result, or why the model cannot read it."""

_PAIRS, _SEARCHES = 256, 64  # to a chunk
_AT_ONCE = 4  # chunks; with fewer, the models often have nothing to read
_LOADING = threading.Lock()


@dataclass(frozen=True)
class Setup:
    """The arguments of `load`, as names, so that another process can load the same."""

    model: str
    kb: str
    aggregator: str | None = None
    matcher: str | None = None
    parser: str = "spacy"
    batch_size: int = 32
    device: str = "cpu"
    kb_name: str | None = None
    """What results call `kb`, where that has been made absolute."""

    def load(self) -> Reasoner:
        parts = asdict(self)
        if name := parts.pop("kb_name"):
            parts["kb"] = KnowledgeBase.open(self.kb, name=name)
        return load(**parts)

    def fingerprint(self) -> str:
        """Of all that results depend on. A copy of the model or the base, in any place, has the same."""
        check_names(self.aggregator, self.matcher, self.parser)  # before the starter base is built
        weights = weights_digest(open_model(self.model).path)
        facts = None if self.kb == "none" else KnowledgeBase.open(self.kb, name=self.kb_name).fingerprint
        parts = version("nsqa"), weights, facts, self.aggregator, self.matcher, self.parser, self.device
        return xxh3_64_hexdigest(ascii(parts).encode())

    def provenance(self) -> dict[str, Any]:
        """What a Reasoner loaded from it would give."""
        options = {name: one for name, one in asdict(self).items() if name not in ("model", "kb", "kb_name")}
        model, knowledge = open_model(self.model), open_knowledge(self.kb)
        return provenance(self.model, model, self.kb, knowledge, options | {"neural": None})

    def anchored(self) -> "Setup":
        """With absolute paths: a worker has a working folder of its own."""
        is_name = self.model in model_names() or is_hub_name(self.model)
        model = self.model if is_name else str(Path(self.model).expanduser().absolute())
        if self.kb == "none" or locate(self.kb) != Path(self.kb):
            return replace(self, model=model)
        return replace(self, model=model, kb=str(Path(self.kb).absolute()), kb_name=self.kb)


class BatchRunner:
    """Its chunks are the same wherever they are solved and whenever a run began, and so are its results."""

    def __init__(
        self, pool: WorkerPool, work: Callable[[list[Problem]], Results], origin: Reasoner | Setup
    ) -> None:
        self._pool, self._work, self._origin = pool, work, origin

    def provenance(self) -> dict[str, Any]:
        return self._origin.provenance()

    def predict(self, records: Iterable[Problem]) -> Iterator[Verdict | Answer]:
        for result in chain.from_iterable(results for _, results in self.solved(records)):
            if isinstance(result, InputError):
                raise result
            yield result

    def solved(self, records: Iterable[Problem]) -> Iterator[tuple[list[Problem], Results]]:
        """Chunk by chunk, in order."""
        waiting: list[list[Problem]] = []

        def chunked() -> Iterator[list[Problem]]:
            for kind, run in groupby(records, type):
                for chunk in chunks(run, _PAIRS if kind is Pair else _SEARCHES):
                    waiting.append(chunk)
                    yield chunk

        return ((waiting.pop(0), results) for results in self._pool.map(self._work, chunked()))


@contextmanager
def open_predictor(
    model: str, kb: str, *, workers: int | None = None, scheduler: str | None = None, **parts: Any
) -> Iterator[BatchRunner]:
    """`parts` are the other fields of `Setup`."""
    setup = Setup(model, kb, **parts)
    if pool := elsewhere(workers, scheduler):
        work = partial(_solve_elsewhere, setup.anchored(), setup.fingerprint())
        with pool as opened:
            yield BatchRunner(opened, work, setup)
        return
    work = partial(_solve, reasoner := setup.load())
    with (
        threadpool_limits(1, user_api="blas"),  # beside the models' threads, its own would only spin
        taking_turns(work) as in_turn,
        threads(_AT_ONCE if cores() > 1 else 1) as opened,
    ):
        yield BatchRunner(opened, in_turn if cores() > 1 else work, reasoner)


def _solve(reasoner: Reasoner, chunk: list[Problem]) -> Results:
    try:
        return list(reasoner.predict(chunk))
    except TooLongError as error:
        if middle := len(chunk) // 2:
            return _solve(reasoner, chunk[:middle]) + _solve(reasoner, chunk[middle:])
        return [error_at(error.cause, chunk[0].source)]


def _solve_elsewhere(setup: Setup, fingerprint: str, chunk: list[Problem]) -> Results:
    with _LOADING:
        reasoner = _loaded(setup, fingerprint)
    return _solve(reasoner, chunk)


@lru_cache(maxsize=1)
def _loaded(setup: Setup, fingerprint: str) -> Reasoner:
    try:
        if setup.fingerprint() != fingerprint:
            raise NsqaError(f"{setup.model} or {setup.kb} is not the same as here. Copy it there again.")
        return setup.load()
    except NsqaError as error:
        raise NsqaError(f"on a worker: {error}") from None
