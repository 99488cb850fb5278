"""What ten times the facts cost: python -m pipelines.benchmarks.speed.facts DIR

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

from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import DEFAULT_MATCHER
from nsqa.kb.sources import ImportReport, KnowledgeSource, read_facts
from nsqa.language.clauses import Decomposer
from nsqa.records import Fact
from pipelines.benchmarks.entailment.sets import scitail
from pipelines.benchmarks.measuring import NSQA, Command, hardware, measure, print_table, side_by_side

SIZES = (400_000, 4_000_000)


def write_facts(file: Path, count: int) -> None:
    source = KnowledgeSource(Path(os.environ["NSQA_DATA"], "knowledge/tupleinf"))
    real = [
        (fact.subject, fact.predicate, fact.object)
        for fact in read_facts([source], Decomposer(), ImportReport())
        if isinstance(fact, Fact) and fact.text[0].isalpha() and '"' not in fact.text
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


def hypotheses() -> list[str]:
    return [*dict.fromkeys(pair.hypothesis for split in ("dev", "test") for pair in scitail(split))]


def query(folder: Path) -> None:
    """Print the mean time of a lookup: the best 100 facts for a sub-fact, ranked."""
    sub_facts = [part for parts in Decomposer().decompose(hypotheses()) for part in parts]
    base, times = KnowledgeBase.open(folder), []
    base.search("warm")
    for sub_fact in sub_facts:
        start = time.perf_counter()
        base.lookup([sub_fact], DEFAULT_MATCHER)
        times.append(time.perf_counter() - start)
    print(statistics.mean(times))


def main(work: Path, rounds: int) -> None:
    work.mkdir(parents=True, exist_ok=True)
    folders = {str(count): work / str(count) for count in SIZES}
    for count, folder in folders.items():
        if not folder.with_suffix(".json").exists():
            build(folder, int(count))
    claims = work / "claims.jsonl"
    claims.write_text("".join(json.dumps({"claim": text}) + "\n" for text in hypotheses()[:100]), "utf-8")
    jobs: dict[str, dict[str, Command]] = {
        "a lookup": {name: [sys.executable, __file__, "--query", kb] for name, kb in folders.items()},
        "predict, 100 claims": {name: [*NSQA, "predict", claims, "--kb", kb] for name, kb in folders.items()},
    }
    rows = []
    for title, commands in jobs.items():
        runs = [[*side_by_side(commands, 1).values()] for _ in range(rounds)]
        own_clock = title == "a lookup"
        small, large = (
            statistics.median(float(run.output) if own_clock else run.seconds for run in size)
            for size in zip(*runs, strict=True)
        )
        times = (f"{1000 * one:.1f} ms" if own_clock else f"{one:.1f} s" for one in (small, large))
        costs = (f"{one}, {run.gigabytes:.1f} GB" for one, run in zip(times, runs[-1], strict=True))
        rows.append([title, *costs, f"{large / small:.1f}"])
    built = (f"{json.loads(kb.with_suffix('.json').read_text()):.1f} GB" for kb in folders.values())
    sizes = (f"{len(KnowledgeBase.open(kb)):,} facts" for kb in folders.values())
    print(f"{hardware()}. Medians of {rounds}; one build.\n")
    print_table(["", *sizes, "time ratio"], *rows, ["kb build", *built, ""])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--query", action="store_true", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    query(arguments.work) if arguments.query else main(arguments.work, arguments.rounds)
