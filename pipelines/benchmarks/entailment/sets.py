"""The public sets and generated edits that entailment models are measured on."""

import os
import random
from pathlib import Path

from nsqa.contrast import ContrastPair, EditKind, contrast_pairs
from nsqa.formats.text import read_text
from nsqa.records import Label
from nsqa.training.config import read_config
from nsqa.training.entailment.edits import edit_seeds
from nsqa.training.entailment.examples import LabelledPair, read_files
from pipelines import CONFIGS

EDITS_OF_A_KIND = 300

_SICK = {"dev": "SICK_trial.txt", "test": "SICK_test_annotated.txt"}


def scitail(split: str) -> list[LabelledPair]:
    return read_files([_data(f"scitail/scitail_1.0_{split}.tsv")])


def three_class_sets(split: str) -> dict[str, list[LabelledPair]]:
    columns = (
        read_text(_data(f"senteval/SNLI/{part}.{split}")).splitlines() for part in ("s1", "s2", "labels")
    )
    return {
        "SNLI": [
            LabelledPair(first, second, Label(label)) for first, second, label in zip(*columns, strict=True)
        ],
        "SICK": read_files([_data(f"senteval/SICK/{_SICK[split]}")]),
        "counterfactual SNLI": read_files(
            [_data(f"contrast/counterfactual-snli/revised_combined/{split}.tsv")]
        ),
    }


def unseen_edits(split: str) -> list[ContrastPair]:
    """Edits of the split's sentences, but for those that training has too, as SICK's splits often do."""
    files = read_config(CONFIGS / "default.toml").data
    training = read_files([*files.train, *files.replay])
    seen = {_letters(text) for pair in training for text in (pair.premise, pair.hypothesis)}
    rng = random.Random(0)
    scenes = [pair for pairs in three_class_sets(split).values() for pair in pairs]
    seeds = [
        seed for seed in edit_seeds([scitail(split), scenes], rng) if seen.isdisjoint(map(_letters, seed))
    ]
    return contrast_pairs(seeds, dict.fromkeys(EditKind, EDITS_OF_A_KIND), rng)


def _letters(text: str) -> str:
    return "".join(filter(str.isalnum, text.lower()))


def _data(path: str) -> Path:
    return Path(os.environ["NSQA_DATA"], path)
