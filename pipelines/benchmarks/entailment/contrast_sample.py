"""Print a sample of each kind of contrast pair, to be read and judged. No test split is used.

python -m pipelines.benchmarks.entailment.contrast_sample
"""

import os
import random
from pathlib import Path

from nsqa.contrast import EditKind, contrast_pairs
from nsqa.formats.text import read_lines
from nsqa.records import Label

MADE, SHOWN = 400, 20


def rows(path: Path) -> list[list[str]]:
    return [line.split("\t") for _, line in read_lines(path)]


def read_seeds(data: Path) -> list[tuple[str, str]]:
    """Entailed pairs and lone sentences, about half of them science and half captions."""
    rng = random.Random(0)
    scitail = rows(data / "scitail/scitail_1.0_train.tsv")
    entailed = [(row[0], row[1]) for row in scitail if row[2] == "entails"]
    seeds = rng.sample(entailed, 3000) + [(text, text) for text in sorted({row[1] for row in scitail})]
    seeds += [(premise, premise) for premise, _ in rng.sample(entailed, 3000)]
    sick = rows(data / "senteval/SICK/SICK_train.txt")[1:]
    seeds += [(row[1], row[2]) for row in sick if row[4] == "ENTAILMENT"]
    seeds += [(row[1], row[1]) for row in sick[::3]]
    columns = (rows(data / f"senteval/SNLI/{part}.dev")[:6000] for part in ("s1", "s2", "labels"))
    snli = [first + second + label for first, second, label in zip(*columns, strict=True)]
    seeds += [(row[0], row[1]) for row in snli if row[2] == "entailment"] + [(row[0], row[0]) for row in snli]
    books = sorted((data / "knowledge/openstax").glob("*.gz"))
    lines = [
        line.strip() for book in books for _, line in read_lines(book) if line.strip() and line[0] != "#"
    ]
    return seeds + [(line, line) for line in rng.sample(lines, 15_000)]


def main() -> None:
    seeds = read_seeds(Path(os.environ["NSQA_DATA"]))
    pairs = contrast_pairs(seeds, dict.fromkeys(EditKind, MADE), random.Random(23))
    for kind in EditKind:
        made = [pair for pair in pairs if pair.kind == kind]
        entailed = sum(Label.ENTAILMENT in pair.labels for pair in made)
        print(f"# {kind}: {entailed} of {len(made)} entailed")
        for pair in random.Random(1).sample(made, SHOWN):
            print(" or ".join(pair.labels), pair.premise, pair.hypothesis, sep="\t")


if __name__ == "__main__":
    main()
