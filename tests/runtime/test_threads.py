import threading

import pytest

from nsqa.runtime.threads import cores, in_threads


def test_items_run_at_once_and_come_back_in_order(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "2")
    both = threading.Barrier(2, timeout=60)
    assert in_threads(lambda number: (both.wait(), number**2)[1], range(4), 2) == [0, 1, 4, 9]
    with pytest.raises(ZeroDivisionError):
        in_threads(lambda number: 1 / number, range(4), 2)


def test_one_core_means_no_other_thread(monkeypatch):
    monkeypatch.setenv("OMP_NUM_THREADS", "1")
    assert cores() == 1
    assert in_threads(lambda _: threading.current_thread(), range(2), 2) == [threading.current_thread()] * 2
