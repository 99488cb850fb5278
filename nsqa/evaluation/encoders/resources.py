"""An encoder's time and memory against the length of a sentence."""

import json
import random
import statistics
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor, wait
from typing import NamedTuple

import psutil

from nsqa.encoders import Encoder, make_encoder
from nsqa.errors import NsqaError

LENGTHS = (4, 8, 16, 32, 64, 128, 250)

_BATCH, _RUNS = 64, 3
_WORDS = """the a of and in to is are that with water light heat energy plant animal cell earth moon air food
    body force rock moves makes needs grows holds gives small large warm green more from into when"""


class Cost(NamedTuple):
    milliseconds: float
    """For each sentence of a batch; the median of a few runs."""
    megabytes: float
    """The most that the process has grown since the encoder was loaded."""


def measure_costs(encoder_name: str) -> dict[int, Cost]:
    """In a new process: this one would reuse memory that earlier work has freed."""
    run = subprocess.run(
        [sys.executable, "-m", __name__, encoder_name], capture_output=True, text=True, check=False
    )
    if run.returncode:
        raise NsqaError(f"measuring {encoder_name} failed: {run.stderr.strip().rpartition(chr(10))[2]}")
    return {length: Cost(*cost) for length, cost in zip(LENGTHS, json.loads(run.stdout), strict=True)}


def _costs(encoder: Encoder) -> list[Cost]:
    def seconds(length: int) -> float:
        texts = [" ".join(rng.choices(_WORDS.split(), k=length)) for _ in range(_BATCH)]
        start = time.perf_counter()
        encoder.encode(texts)
        return time.perf_counter() - start

    process, rng, costs = psutil.Process(), random.Random(0), []
    with ThreadPoolExecutor(1) as worker:
        worker.submit(encoder.encode, _WORDS.split()).result()
        loaded = peak = process.memory_info().rss
        for length in LENGTHS:
            runs = [worker.submit(seconds, length) for _ in range(_RUNS)]
            while wait(runs, timeout=0.002).not_done:
                peak = max(peak, process.memory_info().rss)
            median = statistics.median(run.result() for run in runs)
            costs.append(Cost(1000 * median / _BATCH, (peak - loaded) / 1e6))
    return costs


if __name__ == "__main__":
    print(json.dumps(_costs(make_encoder(sys.argv[1]))))
