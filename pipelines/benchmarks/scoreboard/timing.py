"""The time that each stage of a run takes."""

import os
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager


class Stopwatch:
    def __init__(self) -> None:
        self.seconds = defaultdict[str, float](float)
        """Wall time by stage. "cpu" is for all stages together, with the processes that they ended."""

    @contextmanager
    def timing(self, stage: str) -> Iterator[None]:
        wall, cpu = time.perf_counter(), sum(os.times()[:4])
        try:
            yield
        finally:
            self.seconds[stage] += time.perf_counter() - wall
            self.seconds["cpu"] += sum(os.times()[:4]) - cpu
