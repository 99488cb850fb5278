"""The wall time and peak memory of whole commands, for the benchmarks."""

import json
import os
import platform
import re
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from tempfile import TemporaryFile, gettempdir
from typing import NamedTuple

import psutil

from nsqa.runtime.threads import cores

Command = Sequence[str | Path]

NSQA = (sys.executable, "-m", "nsqa")
PEER = (sys.executable, "-m", "pipelines.benchmarks.peer")

# Python's bytecode is cached, as it is after a usual install.
_BYTECODE = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(Path(gettempdir(), "nsqa-bytecode"))}


class Run(NamedTuple):
    seconds: float
    gigabytes: float
    """The peak resident memory of the command and its children together, sampled ten times a second."""
    output: str


def measure(command: Command) -> Run:
    with TemporaryFile("w+") as output, TemporaryFile("w+") as messages:
        start, peak = time.perf_counter(), 0
        process = psutil.Popen(command, stdout=output, stderr=messages, env=os.environ | _BYTECODE)
        while process.poll() is None:
            with suppress(psutil.NoSuchProcess, psutil.TimeoutExpired):
                peak = max(peak, sum(one.memory_info().rss for one in [process, *process.children(True)]))
                process.wait(0.1)
        seconds = time.perf_counter() - start
        output.seek(0)
        messages.seek(0)
        if process.returncode:
            sys.exit(f"{subprocess.list2cmdline(command)} failed:\n{messages.read()[-2000:]}")
        return Run(seconds, peak / 1e9, output.read())


def side_by_side(commands: Mapping[str, Command], rounds: int) -> dict[str, Run]:
    """Medians. The commands take turns, so that a slow spell of the machine falls on all alike."""
    runs = [{name: measure(command) for name, command in commands.items()} for _ in range(rounds)]
    return {
        name: Run(
            statistics.median(one[name].seconds for one in runs),
            statistics.median(one[name].gigabytes for one in runs),
            runs[-1][name].output,
        )
        for name in commands
    }


def write_rows(file: Path, rows: Iterable[Mapping[str, str]]) -> Path:
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")
    return file


def hardware() -> str:
    info = Path("/proc/cpuinfo").read_text() if sys.platform == "linux" else ""
    name = found[1] if (found := re.search(r"model name\s*: (.*)", info)) else platform.processor()
    return f"{cores()} cores of {name}{', with VNNI' * ('vnni' in info)}; Python {platform.python_version()}"


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_table(*rows: Sequence[object]) -> None:
    """In Markdown. The first row is the header."""
    for row in [rows[0], ["---"] * len(rows[0]), *rows[1:]]:
        print_row(*row)
    print(flush=True)
