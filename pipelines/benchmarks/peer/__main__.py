"""python -m pipelines.benchmarks.peer RUNTIME MODEL ROWS.jsonl [INDEX]

It prints a label or an answer for each row. Pairs need no index; questions and claims do.
"""

import json
import sys
from collections.abc import Iterable
from pathlib import Path

from pipelines.benchmarks.peer.runtimes import Model


def results(runtime: str, folder: str, file: str, index: str = "") -> Iterable[object]:
    rows = list(map(json.loads, Path(file).read_text("utf-8").splitlines()))
    if not index:
        model = Model(runtime, Path(folder))
        read = model.read([(row["premise"], row["hypothesis"]) for row in rows])
        return (model.labels[logits.argmax()] for _, [logits] in read)
    from pipelines.benchmarks.peer.reading import Index, Judge, Reader

    if "question" in rows[0]:
        return Reader(runtime, Path(folder))([row["question"] for row in rows], Index.open(Path(index)))
    judged = Judge(runtime, Path(folder))([row["claim"] for row in rows], Index.open(Path(index)))
    return (max(one, key=one.__getitem__) for one in judged)


if __name__ == "__main__":
    print(*results(*sys.argv[1:]), sep="\n")
