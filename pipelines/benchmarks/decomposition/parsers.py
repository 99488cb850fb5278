"""Compare spaCy's English pipelines by what the decomposer makes of their parses.

    NSQA_DATA=... python -m pipelines.benchmarks.decomposition.parsers [PARSER ...]

subjects   starter facts, written out as sentences, whose subject is found
pairs      two of them joined by "and", where both subjects are found
CaRB F1    on the tuning half of dev, in surface style
speed      sentences a CPU second, on OpenStax's Biology
"""

import os
import random
import sys
import time
from itertools import islice
from pathlib import Path

from nsqa.assets.shipped import KNOWLEDGE
from nsqa.formats.text import read_lines
from nsqa.language.clauses import Decomposer
from pipelines.benchmarks.decomposition import carb_scorer as carb

PIPELINES = [f"spacy:en_core_web_{size}" for size in ("sm", "md", "lg")]
PAIRS = 1000
TIMED_SENTENCES = 2000


def starter_facts() -> list[list[str]]:
    lines = (line for file in sorted((KNOWLEDGE / "starter").glob("*.tsv")) for _, line in read_lines(file))
    facts = [line.split("\t") for line in lines if line.count("\t") == 2 and not line.startswith("#")]
    return [fact for fact in facts if "and" not in " ".join(fact).split()]


def subjects_found(parser: str, groups: list[list[list[str]]]) -> float:
    """The share of the groups of facts, each made one sentence, that give back every fact's subject."""
    texts = [" and ".join(" ".join(fact).strip() for fact in group) + "." for group in groups]
    found = Decomposer(parser, max_sub_facts=0).decompose(texts)
    return sum(
        {fact[0].lower() for fact in group} <= {one.subject.lower() for one in sub_facts}
        for group, sub_facts in zip(groups, found, strict=True)
    ) / len(groups)


def carb_f1(parser: str, folder: Path) -> float:
    sentences = [line for _, line in read_lines(folder / "dev.txt")][::2]
    decomposed = Decomposer(parser, max_sub_facts=0, style="surface").decompose(sentences)
    found = {
        text: list(map(carb.Extraction.of, some)) for text, some in zip(sentences, decomposed, strict=True)
    }
    return carb.best_score(carb.among(carb.read_gold(folder / "dev_gold.tsv"), sentences), found).f1


def speed(parser: str, book: Path) -> float:
    lines = (line for _, line in read_lines(book) if line.strip() and not line.startswith("#"))
    sentences = list(islice(lines, TIMED_SENTENCES))
    start = time.process_time()
    return len(list(Decomposer(parser).decompose(sentences))) / (time.process_time() - start)


def main() -> None:
    if not os.environ.get("NSQA_DATA"):
        sys.exit("Set NSQA_DATA to the folder that holds carb/ and knowledge/openstax/.")
    data, facts, rng = Path(os.environ["NSQA_DATA"]), starter_facts(), random.Random(1)
    pairs = [rng.sample(facts, 2) for _ in range(PAIRS)]
    print(f"{len(facts)} facts\n{'parser':22} subjects   pairs  CaRB F1  speed")
    for parser in sys.argv[1:] or PIPELINES:
        single, double = (subjects_found(parser, groups) for groups in ([[fact] for fact in facts], pairs))
        f1, rate = carb_f1(parser, data / "carb"), speed(parser, data / "knowledge/openstax/biology.txt.gz")
        print(f"{parser:22} {single:8.1%} {double:7.1%} {f1:8.3f} {rate:6.0f}", flush=True)


if __name__ == "__main__":
    main()
