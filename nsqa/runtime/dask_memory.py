"""Dask's memory limits suit data that it can spill to disk. A loaded model is never given back."""

import logging
import math

from distributed import Nanny, NannyPlugin, Worker, WorkerPlugin
from distributed.worker_memory import parse_memory_limit

log = logging.getLogger(__name__)


class RoomInWorker(WorkerPlugin):
    name = "nsqa-memory"

    def setup(self, worker: Worker) -> None:
        _lift_default_limit(worker, worker.state.nthreads)
        worker.memory_manager.memory_pause_fraction = math.inf  # unlike False, this ends a pause too


class RoomInNanny(NannyPlugin):
    """The nanny is the process that kills a worker at its limit."""

    name = "nsqa-memory"

    def setup(self, nanny: Nanny) -> None:
        _lift_default_limit(nanny, nanny.nthreads)


def _lift_default_limit(server: Worker | Nanny, threads: int) -> None:
    """The default is the threads' share of the cores, but a model uses all. A user's own limit stands."""
    if server.memory_manager.memory_limit == parse_memory_limit("auto", threads, logger=log):
        server.memory_manager.memory_limit = parse_memory_limit("1.0", threads, logger=log)
