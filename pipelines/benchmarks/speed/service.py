"""`nsqa serve` beside `predict` and Python: python -m pipelines.benchmarks.speed.service

The notes and the rows are generated, and short, which is the hardest case for the service's overhead.
The two sides of a ratio take turns. CPU time counts the service and its clients together.
"""

import argparse
import gc
import json
import random
import re
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from http.client import HTTPConnection
from itertools import count, islice, product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import numpy as np
import psutil
from numpy.typing import NDArray

import nsqa
from nsqa.formats.datasets.tasks import to_record
from nsqa.reasoning.batch_runner import BatchRunner, open_predictor
from nsqa.runtime.batching import chunks
from nsqa.server.warming import warm
from pipelines.benchmarks.measuring import NSQA, hardware, print_table

Row = tuple[str, dict[str, str]]
"""A verb, and what is posted to it."""

_CLIENTS, _ROUNDS = 8, 5
_MIX = ("entail", "check", "entail", "ask")
_LIGHT_MIX = (*["entail"] * 98, "check", "ask")
_NAMES = ["Anna", "Igor", "Julia", "Mark", "Dana"], ["Berg", "Petrov", "Roth", "Ellis", "Whit", "Okafor"]
_PEOPLE = list(map(" ".join, product(*_NAMES)))
_TOWNS = ["Oslo", "Leeds", "Porto", "Graz", "Lyon", "Turin", "Cork"]
_BRANCHES = 200


def _facts(number: int) -> list[str]:
    return [
        f"{_PEOPLE[number % len(_PEOPLE)]} runs branch {number}.",
        f"Branch {number} is in {_TOWNS[number % len(_TOWNS)]}.",
    ]


def write_notes(folder: Path) -> None:
    for numbers in chunks(range(1, _BRANCHES + 1), 10):
        text = "\n\n".join(" ".join(_facts(number)) for number in numbers)
        (folder / f"{numbers[0]}.md").write_text(f"# Branches\n\n{text}\n", "utf-8")


def rows(mix: Sequence[str], seed: int) -> Iterator[Row]:
    """Hardly any two are alike. Some claims are false, and some branches are in no note."""
    draw = random.Random(seed)
    for at in count():
        verb, number = mix[at % len(mix)], draw.randint(1, _BRANCHES + 40)
        person, town = draw.choice(_PEOPLE), draw.choice(_TOWNS)
        if verb == "entail":
            said = f"{person} sold {draw.randint(2, 999)} chairs"
            row = {"premise": f"{said} in {town}.", "hypothesis": f"{said}."}
        elif verb == "check":
            row = {"claim": draw.choice([*_facts(number), f"Branch {number} is in {town}."])}
        else:
            row = {"question": draw.choice(["Who runs branch {}?", "Where is branch {}?"]).format(number)}
        yield verb, {"id": f"{seed}-{at}", **row}


class Service:
    def __init__(self, process: psutil.Process, port: int) -> None:
        self.process, self._port, self._own = process, port, threading.local()

    def post(self, row: Row) -> Any:
        """A thread keeps its connection, unless the service may have closed it as idle."""
        if time.monotonic() - getattr(self._own, "used", 0) > 2:
            self._own.connection = HTTPConnection("127.0.0.1", self._port)
        self._own.connection.request("POST", f"/v1/{row[0]}", json.dumps(row[1]).encode())
        reply = self._own.connection.getresponse()
        content, self._own.used = json.load(reply), time.monotonic()
        if reply.status != 200:
            sys.exit(f"{row} got {reply.status}: {content}")
        return content

    def post_all(self, some: Sequence[Row]) -> list[Any]:
        with ThreadPoolExecutor(_CLIENTS) as clients:
            return list(clients.map(self.post, some))

    def timed(self, work: Callable[[], Any]) -> tuple[Any, NDArray[np.float64]]:
        """What the work gives, and its wall and CPU seconds."""

        def clocks() -> NDArray[np.float64]:
            return np.array([time.perf_counter(), time.process_time() + sum(self.process.cpu_times()[:2])])

        start = clocks()
        return work(), clocks() - start


@contextmanager
def serving(notes: Path) -> Iterator[Service]:
    command = [*NSQA, "serve", "--kb", str(notes), "--port", "0"]
    with subprocess.Popen(command, stderr=subprocess.PIPE, text=True) as process:
        try:
            said = ""
            for line in process.stderr or ():
                if found := re.match(r"Serving at .*:(\d+)", line):
                    break
                said += line
            else:
                sys.exit(f"the service did not start:\n{said}")
            yield Service(psutil.Process(process.pid), int(found[1]))
        finally:
            process.terminate()


def _predicted(runner: BatchRunner, some: Sequence[Row]) -> dict[str, Any]:
    """As the command does it, with a file for each task."""
    records = [to_record(row, "") for _, row in sorted(some, key=lambda row: row[0])]
    return {one.id: json.loads(json.dumps(one.to_dict())) for one in runner.predict(records)}


def _print_ratios(title: str, sides: Sequence[str], times: dict[str, Any]) -> None:
    """Each of `times` is (rounds, two sides, wall and CPU). A ratio is the first side's over the second's."""
    lines = []
    for name, own in times.items():
        for clock, seconds in zip(("wall", "CPU"), np.moveaxis(np.array(own), 2, 0), strict=True):
            (first, second), each = seconds.sum(0), seconds[:, 0] / seconds[:, 1]
            spread = f"{each.min():.2f} to {each.max():.2f}"
            lines.append(
                [f"{name}, {clock}", f"{first:.1f} s", f"{second:.1f} s", f"{first / second:.2f}", spread]
            )
    print_table([title, *sides, "ratio", f"in {_ROUNDS} rounds"], *lines)


def rate(service: Service, notes: Path, total: int) -> None:
    times, pairs = [], []
    with open_predictor("default", str(notes)) as runner:
        warm(lambda given: runner.predict([to_record(one, "1") for one in given]), has_scorer=True)
        for some in chunks(islice(rows(_MIX, 1), total), total // _ROUNDS):
            expected, direct = service.timed(partial(_predicted, runner, some))
            replies, served = service.timed(partial(service.post_all, some))
            times.append([direct, served])
            pairs += [(reply, expected[row["id"]]) for reply, (_, row) in zip(replies, some, strict=True)]
    keys = ("id", "label", "answer", "supported")
    alike = sum(all(reply.get(key) == own.get(key) for key in keys) for reply, own in pairs)
    print(
        f"Of {total:,} requests from {_CLIENTS} clients, {alike:,} have predict's label or answer, "
        f"and {sum(reply == own for reply, own in pairs):,} its whole result.\n"
    )
    for reply, own in (pair for pair in pairs if pair[0] != pair[1]):
        print({key: (reply.get(key), own[key]) for key in own if key == "id" or reply.get(key) != own[key]})
    _print_ratios("share of predict's rate", ["predict", f"{_CLIENTS} clients"], {"mixed": times})


def latency(service: Service, notes: Path, each: int) -> None:
    reasoner, times = nsqa.load(kb=notes), {}
    warm(reasoner.predict, has_scorer=True)
    for _, fields in islice(rows(_MIX, 0), 12):  # the service has been at work for longer
        list(reasoner.predict([fields]))
    gc.collect()  # or else freeing the last test's models would fall into a call
    for seed, verb in enumerate(dict.fromkeys(_MIX), 2):
        calls = []
        for row in islice(rows([verb], seed), each):
            call = partial(getattr(reasoner, verb), **{key: row[1][key] for key in row[1].keys() - {"id"}})
            calls.append([service.timed(work)[1] for work in (partial(service.post, row), call)])
        times[f"{each} of {verb}"] = [np.sum(some, 0) for some in chunks(calls, each // _ROUNDS)]
    _print_ratios("one at a time", ["the service", "Python"], times)


def memory(service: Service, total: int) -> None:
    """Mostly pairs, which are the quickest."""
    sizes = [service.process.memory_info().rss / 1e6]
    for some in chunks(islice(rows(_LIGHT_MIX, 9), total), total // 10):
        service.post_all(some)
        sizes.append(service.process.memory_info().rss / 1e6)
    counts = (f"{step * total // 10:,}" for step in range(len(sizes)))
    print_table(["further requests", *counts], ["resident MB", *(f"{size:,.0f}" for size in sizes)])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--mixed", type=int, default=1_000, help="requests that are compared with predict")
    parser.add_argument("--single", type=int, default=50, help="requests of each verb, one at a time")
    parser.add_argument(
        "--long", type=int, default=10_000, help="requests over which memory is watched, or 0"
    )
    sizes = parser.parse_args()
    with TemporaryDirectory() as name:
        write_notes(Path(name))
        with serving(Path(name)) as running:
            print(f"{hardware()}.\n", flush=True)
            rate(running, Path(name), sizes.mixed)
            latency(running, Path(name), sizes.single)
            if sizes.long:
                memory(running, sizes.long)
