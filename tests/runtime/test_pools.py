import resource
import socket
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress

import psutil
import pytest

from nsqa.errors import NsqaError
from nsqa.runtime.pools import cluster

LIMIT = 500 * 2**20
LOCAL = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_for(condition):
    give_up = time.monotonic() + 300  # only so that a fault does not hang the suite
    while not condition():
        assert time.monotonic() < give_up
        time.sleep(0.05)


def test_a_worker_ends_with_its_parent_where_getppid_never_changes():
    script = """
import os, sys, time
from nsqa.runtime.pools import _serve
os.getppid = lambda: int(sys.argv[1])
_serve(os.getppid())
print(flush=True)
time.sleep(300)
"""
    with subprocess.Popen([sys.executable, "-c", "input()"], stdin=subprocess.PIPE) as parent:
        worker = subprocess.Popen([sys.executable, "-c", script, str(parent.pid)], stdout=subprocess.PIPE)
        with worker:
            worker.stdout.readline()
            assert worker.poll() is None
            parent.kill()
            assert worker.wait() == 1


@pytest.fixture
def dask():
    """Starts a scheduler. Gives its address, and a function that starts a worker for it."""
    from distributed import Client

    def end(process):
        for member in (*process.children(recursive=True), process):
            with suppress(psutil.NoSuchProcess):
                member.kill()
        process.wait()

    def start(*arguments, **options):
        command = [sys.executable, "-m", "dask", *arguments, *LOCAL]
        stack.callback(end, psutil.Popen(command, stderr=subprocess.DEVNULL, **options))

    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"tcp://127.0.0.1:{port}"
    with ExitStack() as stack:
        start("scheduler", "--port", str(port))
        client = stack.enter_context(Client(address, timeout=120, set_as_default=False))
        yield client, lambda *more, **options: start("worker", address, "--nthreads", "1", *more, **options)


def grown(pool, size):
    """The results of work that, like a model, fills its worker up to `size` bytes for good."""

    def work(item):
        sys.ballast = getattr(sys, "ballast", None) or b"x" * (size - psutil.Process().memory_info().rss)
        time.sleep(0.4)  # Dask looks at the memory every 0.1 s
        return item

    runner = ThreadPoolExecutor(1)
    return runner.submit(lambda: list(pool.map(work, range(4))))


def test_a_model_may_outgrow_the_default_limit_of_a_worker_with_few_threads(dask):
    from dask.system import CPU_COUNT

    if CPU_COUNT < 2:
        pytest.skip("with one core, the default limit is all of the memory")
    client, start_worker = dask
    memory = (LIMIT * CPU_COUNT,) * 2  # Dask takes this for the machine's memory
    start_worker(preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_RSS, memory))
    client.wait_for_workers(1)
    assert [worker["memory_limit"] for worker in client.scheduler_info()["workers"].values()] == [LIMIT]
    with cluster(client.scheduler.address) as pool:
        assert grown(pool, int(1.2 * LIMIT)).result(300) == [0, 1, 2, 3]


def test_a_late_worker_is_awaited_aloud_and_never_pauses_below_the_users_limit(dask, caplog):
    client, start_worker = dask
    with cluster(client.scheduler.address) as pool:
        results = grown(pool, int(0.86 * LIMIT))
        wait_for(lambda: "Waiting for a worker" in caplog.text)
        start_worker("--memory-limit", str(LIMIT))
        assert results.result(300) == [0, 1, 2, 3]


def test_a_users_limit_that_is_too_small_stops_the_run_with_the_cause(dask):
    client, start_worker = dask
    start_worker("--memory-limit", str(LIMIT))
    with cluster(client.scheduler.address) as pool, pytest.raises(NsqaError, match="--memory-limit"):
        grown(pool, int(1.2 * LIMIT)).result(300)
