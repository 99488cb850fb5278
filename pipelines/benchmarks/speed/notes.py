"""What many small notes cost beside one long file: python -m pipelines.benchmarks.speed.notes

The sentences are generated. Each build is a whole `nsqa kb build`, and then one in a process that has
loaded its models, where starting up cannot hide a difference.
"""

import argparse
import statistics
import time
from itertools import islice, product
from pathlib import Path
from tempfile import TemporaryDirectory

from nsqa.kb import KnowledgeBase
from pipelines.benchmarks.measuring import NSQA, hardware, print_table, side_by_side

COUNT = 1000
_PEOPLE = ["Anna Berg", "Igor Petrov", "Julia Roth", "Mark Ellis", "Dana Whit"]
_DEEDS = ["reviewed the budget of", "visited", "wrote a report on", "ordered new chairs for", "audited"]


def sentences() -> list[str]:
    parts = islice(product(range(1, COUNT), _PEOPLE, _DEEDS), COUNT)
    return [f"{person} {deed} branch {number} last spring.\n" for number, person, deed in parts]


def _warm_seconds(source: Path, base: Path) -> float:
    start = time.process_time()
    KnowledgeBase.build(source, base, workers=1)
    return time.process_time() - start


def main(work: Path, rounds: int) -> None:
    sources = {f"one file of {COUNT:,} sentences": work / "one.md", f"{COUNT:,} notes": work / "notes"}
    (work / "one.md").write_text("\n".join(sentences()), "utf-8")
    (work / "notes").mkdir()
    for number, sentence in enumerate(sentences()):
        (work / "notes" / f"{number}.md").write_text(sentence, "utf-8")
    _warm_seconds(work / "notes" / "0.md", work / "first")
    turns = [
        [_warm_seconds(source, work / f"{source.stem}-{turn}") for source in sources.values()]
        for turn in range(rounds)
    ]
    runs = side_by_side(
        {name: [*NSQA, "kb", "build", path, "-o", work / "kb"] for name, path in sources.items()}, rounds
    )
    times = {
        "the whole command, wall time": [run.seconds for run in runs.values()],
        "with the models loaded, CPU time": [statistics.median(one) for one in zip(*turns, strict=True)],
    }
    print(f"{hardware()}. Medians of {rounds}.\n")
    rows = (
        [name, f"{one:.2f} s", f"{many:.2f} s", f"{many / one:.2f}"] for name, (one, many) in times.items()
    )
    print_table(["kb build", *sources, "ratio"], *rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=5)
    with TemporaryDirectory() as folder:
        main(Path(folder), parser.parse_args().rounds)
