import threading
from concurrent.futures import ThreadPoolExecutor

import pytest

from nsqa.runtime.scheduler import aside, taking_turns


def solved(work, chunks):
    with taking_turns(work) as in_turn, ThreadPoolExecutor(len(chunks)) as threads:
        return list(threads.map(in_turn, chunks))


def test_a_chunk_gives_way_while_its_batches_are_read_and_only_then(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    both, in_python = threading.Barrier(2, timeout=60), threading.Lock()

    def work(chunk):
        results = aside(lambda batch: (both.wait(), batch**2)[1], [chunk], 2)
        assert in_python.acquire(blocking=False)
        threading.Event().wait(0.05)
        in_python.release()
        return results

    assert solved(work, [2, 3]) == [[4], [9]]


def test_the_oldest_chunks_batches_go_first(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    read, ages, asked_again = [], iter("ab"), threading.Event()
    second_waits = threading.Event()

    def model(batch):
        assert {"a1": second_waits, "b1": asked_again}.get(batch, second_waits).wait(60)
        read.append(batch)

    def batches(names, queued):
        yield from names
        queued.set()

    def work(_):
        if next(ages) == "a":
            aside(model, ["a1"], 1)
            aside(model, batches(["a2"], asked_again), 1)
        else:
            aside(model, batches(["b1", "b2"], second_waits), 1)

    solved(work, [1, 2])
    assert read.index("a2") < read.index("b2")


def test_a_failed_batch_fails_its_own_chunk_alone():
    with taking_turns(lambda chunk: aside(lambda batch: 1 / batch, chunk, 2)) as in_turn:
        with pytest.raises(ZeroDivisionError):
            in_turn([1, 0])
        assert in_turn([1, 2]) == [1, 0.5]


def test_a_thread_that_takes_no_turns_reads_its_batches_all_the_same():
    assert aside(abs, [-1, -2], 2) == [1, 2]


def test_the_chunk_whose_turn_it_is_has_a_core_to_itself(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    read = threading.Event()

    def batches():
        yield 1
        assert not read.wait(0.2)

    assert solved(lambda _: aside(lambda _: read.set(), batches(), 1), [1]) == [[None]]
    assert read.is_set()
