"""Train small models with the real allennlp-models, and show that nsqa gives their probabilities.

python -m pipelines.allennlp.check ENVIRONMENT WORK_FOLDER [PAIRS]...
"""

import argparse
import json
import random
import subprocess
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

import numpy as np

from nsqa.assets.shipped import KNOWLEDGE
from nsqa.formats.datasets.tasks import read_records
from nsqa.formats.text import read_lines
from nsqa.records import Pair

HERE = Path(__file__).resolve().parent
TOLERANCE = 1e-4


def starter_sentences() -> list[str]:
    lines = (line for file in sorted(KNOWLEDGE.glob("starter/*.tsv")) for _, line in read_lines(file))
    return [line.replace("\t", " ").strip() + "." for line in lines if line.count("\t") == 2]


def training_rows(sentences: list[str]) -> Iterator[dict[str, str]]:
    """A toy task, which only has to move the weights well away from their start."""
    rng = random.Random(0)
    for sentence in sentences:
        other = rng.choice(sentences)
        hypotheses = {
            "neutral": other,
            "contradiction": f"It is false that {sentence}",
            "entailment": sentence,
        }
        for label, hypothesis in hypotheses.items():
            yield {"sentence1": sentence, "sentence2": hypothesis, "gold_label": label}


def write_lines(file: Path, rows: Iterable[dict[str, str]]) -> None:
    file.write_text("".join(json.dumps(row) + "\n" for row in rows), "utf-8")


def label_probs(file: Path) -> list[list[float]]:
    return [json.loads(line)["label_probs"] for _, line in read_lines(file)]


def largest_difference(allennlp: Path, config: Path, work: Path) -> float:
    archive, theirs, ours = (
        f"{config.stem}/{name}" for name in ("model.tar.gz", "allennlp.jsonl", "nsqa.jsonl")
    )
    log = work / f"{config.stem}.log"
    commands: list[list[str | Path]] = [
        [allennlp, "train", config, "--serialization-dir", config.stem, "--force"],
        [allennlp, "predict", archive, "pairs.jsonl", "--output-file", theirs, "--silent"],
        [
            sys.executable,
            "-m",
            "nsqa",
            "predict",
            "pairs.jsonl",
            "--model",
            archive,
            "--label-probs",
            "-o",
            ours,
        ],
    ]
    with log.open("w") as stream:
        for command in commands:
            if subprocess.run(command, cwd=work, stdout=stream, stderr=stream, check=False).returncode:
                sys.exit(f"A command failed. See {log}")
    return float(np.abs(np.subtract(label_probs(work / theirs), label_probs(work / ours))).max())


def main(environment: Path, work: Path, pairs: list[Path]) -> None:
    work.mkdir(parents=True, exist_ok=True)
    sentences = starter_sentences()
    write_lines(work / "train.jsonl", training_rows(sentences))
    texts = [
        (pair.premise, pair.hypothesis)
        for file in (HERE / "pairs.jsonl", *pairs)
        for pair in read_records(file)
        if isinstance(pair, Pair)
    ]
    texts.append((" ".join(sentences[:25]), sentences[0]))  # a premise that nsqa's own models would search
    write_lines(work / "pairs.jsonl", ({"premise": one, "hypothesis": other} for one, other in texts))
    for config in sorted(HERE.glob("*.jsonnet")):
        difference = largest_difference(environment.resolve() / "bin/allennlp", config, work)
        print(f"{config.stem}: over {len(texts):,} pairs, probabilities differ by at most {difference:.1e}")
        if not difference <= TOLERANCE:
            sys.exit(f"That is more than {TOLERANCE}.")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("environment", type=Path)
    parser.add_argument("work", type=Path)
    parser.add_argument("pairs", type=Path, nargs="*")
    main(**vars(parser.parse_args()))
