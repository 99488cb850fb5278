"""Set the relations that `compare_quantities` gives against gold labels.

    NSQA_DATA=... python -m pipelines.benchmarks.entailment.quantities [--split dev] [--show]

The rules were chosen on the train split. `--show` lists the pairs whose relation and label are at odds.
"""

import argparse
import os
import time
from collections import Counter
from pathlib import Path

from nsqa.formats.datasets.dataset import Task
from nsqa.formats.datasets.tasks import read_labelled
from nsqa.quantities import compare_quantities
from nsqa.records import Label

FILES = {
    "SciTail": ["scitail/scitail_1.0_{}.tsv"],
    "counterfactual SNLI": [
        "contrast/counterfactual-snli/original/{}.tsv",
        "contrast/counterfactual-snli/revised_combined/{}.tsv",
    ],
}


def report(name: str, files: list[Path], show: bool) -> None:
    rows = [row for file in files for row in read_labelled(file, task=Task.PAIR)]
    started = time.process_time()
    results = [compare_quantities(pair.premise, pair.hypothesis) for pair, _ in rows]
    microseconds = (time.process_time() - started) / len(rows) * 1e6
    counts: Counter[tuple[Label, Label | None]] = Counter()
    for (pair, gold), comparisons in zip(rows, results, strict=True):
        worst = max((one.relation for one in comparisons), key=list(Label).index, default=None)
        counts[gold, worst] += 1
        if show and worst and (gold is Label.ENTAILMENT) != (worst is Label.ENTAILMENT):
            swaps = [f"{pair.hypothesis[slice(*one.span)]} <- {one.wording}" for one in comparisons]
            print(f"gold {gold}, {worst}: {pair.premise} | {pair.hypothesis} | {'; '.join(swaps)}")
    print(f"{name}: {len(rows):,} pairs, {microseconds:.0f} microseconds a pair")
    print(f"{'gold':15}{''.join(f'{relation:>15}' for relation in (*Label, 'no comparison'))}")
    for gold in Label:
        print(f"{gold:15}{''.join(f'{counts[gold, relation]:15,}' for relation in (*Label, None))}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--split", choices=["train", "dev"], default="train")
    parser.add_argument("--show", action="store_true")
    arguments = parser.parse_args()
    data = Path(os.environ["NSQA_DATA"])
    for name, files in FILES.items():
        report(name, [data / file.format(arguments.split) for file in files], arguments.show)


if __name__ == "__main__":
    main()
