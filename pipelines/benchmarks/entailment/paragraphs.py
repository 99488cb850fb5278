"""Real paragraphs against their own copies, with and without a sentence from another article.

python -m pipelines.benchmarks.entailment.paragraphs [--model fast] [--count N] [--seed N] [--mistakes]
"""

import argparse
import json
import os
import random
import time
from collections.abc import Iterable
from pathlib import Path
from tempfile import TemporaryDirectory

import nsqa
from nsqa.formats.text import read_text
from nsqa.parsing import split_sentences
from nsqa.records import Label
from pipelines.benchmarks.measuring import hardware, print_row

_LEAST_SENTENCES = 3


def sentences_of(paragraph: str) -> list[str]:
    return [paragraph[start:end] for start, end in split_sentences(paragraph)]


def sample(count: int, seed: int) -> list[tuple[str, str]]:
    """Paragraphs of different articles in SQuAD train, each with a copy that holds a foreign sentence."""
    file = Path(os.environ["NSQA_DATA"], "reading/squad/train-v1.1.json.gz")
    chance = random.Random(seed)
    paragraphs = []
    for article in chance.sample(json.loads(read_text(file))["data"], 2 * count):
        texts = [one["context"] for one in article["paragraphs"]]
        paragraphs.append(chance.choice([one for one in texts if len(sentences_of(one)) >= _LEAST_SENTENCES]))
    found = []
    for paragraph, other in zip(paragraphs[:count], paragraphs[count:], strict=True):
        sentences = sentences_of(paragraph)
        sentences.insert(chance.randint(0, len(sentences)), chance.choice(sentences_of(other)))
        found.append((paragraph, " ".join(sentences)))
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--mistakes", action="store_true")
    chosen = parser.parse_args()
    pairs = sample(chosen.count, chosen.seed)
    own = [paragraph for paragraph, _ in pairs]

    def report(name: str, reasoner: nsqa.Reasoner, records: Iterable[object], *, wanted: bool) -> None:
        verdicts = [one for one in reasoner.predict(list(records)) if isinstance(one, nsqa.Verdict)]
        print_row(name, f"{sum(one.label == Label.ENTAILMENT for one in verdicts)} of {len(verdicts)}")
        for one in verdicts if chosen.mistakes else ():
            if (one.label == Label.ENTAILMENT) != wanted:
                print(*(f"    {row.support} ({row.note}): {row.text}" for row in one.sub_facts), "", sep="\n")

    print(hardware(), "\n\n| statement | entailed |\n|---|---|")
    reasoner = nsqa.load(chosen.model)
    report("a copy", reasoner, zip(own, own, strict=True), wanted=True)
    report("with a foreign sentence", reasoner, pairs, wanted=False)
    report("its last sentence", reasoner, ((one, sentences_of(one)[-1]) for one in own), wanted=True)
    report("its first sentence", reasoner, ((one, sentences_of(one)[0]) for one in own), wanted=True)
    with TemporaryDirectory() as folder:
        (notes := Path(folder, "notes.txt")).write_text("\n\n".join(own), "utf-8")
        checker = nsqa.load(chosen.model, nsqa.KnowledgeBase.build(notes, Path(folder, "kb")))
        report("`check`: a copy", checker, ({"claim": one} for one in own), wanted=True)
        report(
            "`check`: with a foreign sentence", checker, ({"claim": one} for _, one in pairs), wanted=False
        )

    print("\n| statements | CPU time |\n|---|---|")
    premise, long = " ".join(own), " ".join(copy for _, copy in pairs)[:20_000]
    for size in (2_000, 20_000):  # the same text, as ten statements and as one
        statements = [long[at : at + size] for at in range(0, len(long), size)]
        fresh = nsqa.load(chosen.model)
        fresh.entail(*pairs[-1])
        start = time.process_time()
        for statement in statements:
            fresh.entail(premise, statement)
        print_row(f"{len(statements)} of {size:,} characters", f"{time.process_time() - start:.1f} s")


if __name__ == "__main__":
    main()
