"""Decomposing a large import on several cores or machines. Parsing is most of a build."""

from collections.abc import Iterable, Iterator
from contextlib import ExitStack
from functools import lru_cache, partial
from itertools import chain
from multiprocessing import current_process

from nsqa.errors import InputError
from nsqa.language.clauses import Decomposer
from nsqa.parsing import Parser
from nsqa.records import SubFact
from nsqa.runtime.batching import chunks
from nsqa.runtime.pools import WorkerPool, elsewhere, processes
from nsqa.runtime.threads import cores

SOLO_TEXTS = 3000  # fewer are done before a worker has loaded its model
_MOST_UNASKED = 3  # processes
_CHUNK = 64


class Extractor(Decomposer):
    """Gives the same sub-facts wherever it runs. `close` it when the import is done.

    Unless told where to run, it starts processes once an import has proved long.
    """

    def __init__(
        self, parser: str | Parser, *, workers: int | None = None, scheduler: str | None = None
    ) -> None:
        # No cap: sub-facts that were merged to fit one would be stored as a single muddled fact.
        super().__init__(parser, max_sub_facts=0)
        self._name = parser if isinstance(parser, str) else ""
        self._unopened, self._solo = elsewhere(workers, scheduler), 0
        if self._unopened and not self._name:
            raise InputError("workers need the parser's name, not a parser object.")
        may_start = cores() > 1 and not current_process().daemon  # as a worker of the user's own pool is
        if workers is None and scheduler is None and self._name.startswith("spacy") and may_start:
            self._unopened, self._solo = processes(min(cores(), _MOST_UNASKED)), SOLO_TEXTS
        self._pool: WorkerPool | None = None
        self._seen, self._until_closed = 0, ExitStack()

    def decompose(self, texts: Iterable[str]) -> Iterator[tuple[SubFact, ...]]:
        batches = list(chunks(texts, _CHUNK))
        if self._unopened and self._seen >= self._solo:
            self._pool, self._unopened = self._until_closed.enter_context(self._unopened), None
        self._seen += sum(map(len, batches))
        if self._pool is None:
            return chain.from_iterable(map(super().decompose, batches))
        return chain.from_iterable(self._pool.map(partial(_extract, self._name), batches))

    def close(self) -> None:
        self._until_closed.close()


def _extract(parser: str, texts: list[str]) -> list[tuple[SubFact, ...]]:
    return list(_decomposer(parser).decompose(texts))


@lru_cache(maxsize=1)
def _decomposer(parser: str) -> Decomposer:
    return Decomposer(parser, max_sub_facts=0)
