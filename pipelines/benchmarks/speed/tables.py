"""What a large sheet costs, to build and to ask: python -m pipelines.benchmarks.speed.tables

The rows and the sentences are generated, and each sentence says what a row does. All times are CPU time.
"""

import argparse
import csv
import json
import random
import resource
import statistics
import subprocess
import sys
import time
from datetime import date, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import nsqa
from nsqa.kb import KnowledgeBase
from pipelines.benchmarks.measuring import NSQA, hardware, print_table

SIZES = (10_000, 100_000)
_CUSTOMERS = [
    f"{a}{b} Ltd" for a in ("Nor", "Vel", "Tam", "Quin", "Bra") for b in ("dal", "mark", "tec", "vik")
]
_PRODUCTS = ["Laptop", "Monitor", "Keyboard", "Printer", "Router"]
_QUESTIONS = [
    "How many orders did {customer} place?",
    "What is the total amount of {customer}'s orders in March 2023?",
    "Which order has the highest amount?",
    "What is the amount of order {order}?",
    "How many orders are over ${order}?",
    "Which customer placed the most orders?",
    "What is the average amount?",
]
_ROUNDS = 10


def orders(count: int) -> list[list[str]]:
    rng = random.Random(0)
    return [
        [
            str(5000 + number),
            str(date(2022, 1, 1) + timedelta(rng.randrange(1000))),
            rng.choice(_CUSTOMERS),
            rng.choice(_PRODUCTS),
            f"${rng.randrange(100, 1_000_000) / 100:,.2f}",
        ]
        for number in range(count)
    ]


def _building(source: Path, base: Path) -> float:
    start = time.process_time()
    KnowledgeBase.build(source, base, workers=1)
    return time.process_time() - start


def _asking(base: Path) -> float:
    """The mean of the kinds of question, after a round that ranks the columns."""
    reasoner, rounds = nsqa.load(kb=base), []
    for number in range(_ROUNDS + 1):
        start = time.process_time()
        for form in _QUESTIONS:
            question = form.format(customer=_CUSTOMERS[number], order=6000 + number)
            if not reasoner.ask(question).supported:
                sys.exit(f"no answer to {question}")
        rounds.append((time.process_time() - start) / len(_QUESTIONS))
    return statistics.median(rounds[1:])


def _command(base: Path) -> float:
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    question = _QUESTIONS[1].format(customer=_CUSTOMERS[0])
    json.loads(subprocess.check_output([*NSQA, "ask", question, "--kb", base, "--json"]))
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime


def main(work: Path, sentences: int) -> None:
    said = [
        f"On {day}, {who} paid {cost} for a {what.lower()} in order {n}."
        for n, day, who, what, cost in orders(sentences)
    ]
    (work / "first.md").write_text(said[0], "utf-8")
    (work / "orders.md").write_text("\n\n".join(said), "utf-8")
    _building(work / "first.md", work / "first")  # loads the models
    prose, columns = _building(work / "orders.md", work / "prose"), []
    for size in SIZES:
        with (work / "orders.csv").open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream).writerows([["Order", "Date", "Customer", "Product", "Amount"], *orders(size)])
        base = work / str(size)
        columns.append([_building(work / "orders.csv", base), _asking(base), _command(base)])
    print(f"{hardware()}. {sentences:,} sentences build in {prose:.1f} s.\n")
    names = ["the build", "a warm question in Python", "a whole `nsqa ask`"]
    rows = (
        [name, f"{few:.3f}", f"{many:.3f}", f"{many / few:.1f}"]
        for name, few, many in zip(names, *columns, strict=True)
    )
    print_table(["seconds", *(f"{size:,} rows" for size in SIZES), "ratio"], *rows)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sentences", type=int, default=SIZES[-1], help="how many to build, for comparison")
    with TemporaryDirectory() as folder:
        main(Path(folder), parser.parse_args().sentences)
