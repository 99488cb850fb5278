"""What ten times the facts cost: python pipelines/bench_facts.py DIR

The bases are generated, and built in DIR unless they are there already. Each fact joins the subject, the
predicate and the object of three random TupleInf tuples, so words are as unevenly frequent as in real text.
"""

import argparse
import json
import os
import random
import statistics
import sys
import time
from pathlib import Path

from entailment_data import scitail
from measuring import NSQA, hardware, measure, print_table, side_by_side

from nsqa.clauses import Decomposer
from nsqa.kb import KnowledgeBase
from nsqa.kb.importers import ImportReport, KnowledgeSource, read_facts
from nsqa.kb.matchers import DEFAULT_MATCHER

SIZES = (400_000, 4_000_000)


def write_facts(file: Path, count: int) -> None:
    source = KnowledgeSource(Path(os.environ["NSQA_DATA"], "knowledge/tupleinf"))
    real = [
        (fact.subject, fact.predicate, fact.object)
        for fact in read_facts([source], Decomposer(), ImportReport())
        if fact.text[0].isalpha() and '"' not in fact.text
    ]
    rng, made = random.Random(0), dict[str, None]()
    while len(made) < count:
        made["\t".join(rng.choice(real)[slot] for slot in range(3))] = None
    file.write_text("subject\tpredicate\tobject\n" + "\n".join(made) + "\n", "utf-8")


def build(folder: Path, count: int) -> None:
    file = folder.with_suffix(".tsv")
    write_facts(file, count)
    run = measure([*NSQA, "kb", "build", file, "-o", folder])
    folder.with_suffix(".json").write_text(json.dumps(run.gigabytes))
    file.unlink()


def query(folder: Path) -> None:
    """Print the base's size, and the mean time of a lookup: the best 100 facts for a sub-fact, ranked."""
    hypotheses = dict.fromkeys(pair.hypothesis for split in ("dev", "test") for pair in scitail(split))
    sub_facts = [part for parts in Decomposer().decompose(hypotheses) for part in parts]
    base, times = KnowledgeBase.open(folder), []
    base.search("warm")
    for sub_fact in sub_facts:
        start = time.perf_counter()
        base.lookup([sub_fact], DEFAULT_MATCHER)
        times.append(time.perf_counter() - start)
    print(len(base), statistics.mean(times))


def main(work: Path, rounds: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    folders = {str(count): work / str(count) for count in SIZES}
    for count, folder in folders.items():
        if not folder.with_suffix(".json").exists():
            build(folder, int(count))
    commands = {name: [sys.executable, __file__, "--query", str(folder)] for name, folder in folders.items()}
    runs = [side_by_side(commands, 1) for _ in range(rounds)]
    times = {name: statistics.median(float(one[name].output.split()[1]) for one in runs) for name in folders}
    rows = []
    for name, folder in folders.items():
        gigabytes = json.loads(folder.with_suffix(".json").read_text())
        run, ratio = runs[-1][name], times[name] / min(times.values())
        costs = f"{run.gigabytes:.1f} GB", f"{gigabytes:.1f} GB"
        rows.append(
            [f"{int(run.output.split()[0]):,}", f"{1000 * times[name]:.1f} ms", f"{ratio:.1f}", *costs]
        )
    print(f"{hardware()}. Medians of {rounds}; one build.\n")
    print_table(["facts", "a lookup", "ratio", "memory in use", "memory to build"], *rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--query", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    query(arguments.work) if arguments.query else main(arguments.work, arguments.rounds)
