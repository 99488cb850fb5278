"""Write the verifier's last lesson, which mixes answers with claims. Needs NSQA_DATA.

python -m pipelines.reading.mixed runs/reading

Run pipelines.reading.claims first: some of its pairs are replayed here. After lessons on claims alone, the
verifier refuses right answers to questions that are in the asker's own words.
"""

import os
import random
import sys
from collections.abc import Callable
from pathlib import Path

from nsqa.formats.datasets.published import files
from nsqa.models.folder import ModelFolder
from nsqa.records import Label
from pipelines.benchmarks.scoreboard.sets import trainable
from pipelines.reading import claims, pairs
from pipelines.reading.claims import some
from pipelines.reading.pairs import Pair

_SQUAD, _MINED, _NQ, _BOOLQ, _ASKED = 650, 1400, 150, 150, 600
_VITAMINC, _SCIFACT, _REPLAYED = 350, 150, {"third": 450, "fourth": 400}


def answers(data: Path, may_use: Callable[[str], bool], rng: random.Random) -> list[Pair]:
    reader, asked = ModelFolder.open("default").passage_models(), pairs.squad(data, may_use, rng)
    rows = [
        *asked[:_SQUAD],
        *pairs.misreadings(asked[:_MINED], asked, reader),
        *pairs.mistaken(asked[: _SQUAD // 3], reader),
        *pairs.renamed(asked[: _SQUAD // 3], rng),
    ]
    rows = pairs.untitled(rows, rng) + pairs.natural_questions(data, may_use, rng)[:_NQ]
    return [
        *pairs.open_pairs(rows),
        *some(pairs.boolq(data, may_use, _BOOLQ, rng), _BOOLQ, rng),
        *pairs.written(["askers"], dev=False),
        *some(pairs.written(["employers", "records", "services", "teams"], dev=False), _ASKED, rng),
    ]


def statements(data: Path, may_use: Callable[[str], bool], folder: Path, rng: random.Random) -> list[Pair]:
    found = [
        *claims.notes(dev=False, names=["details", "threads"]),
        *some(claims.vitaminc(data, may_use), _VITAMINC, rng),
        *some(claims.scifact(data, may_use), _SCIFACT, rng),
    ]
    for name, count in _REPLAYED.items():
        rows = files.objects(folder / f"{name}.jsonl")
        found += some(((one["premise"], one["hypothesis"], Label(one["label"])) for one in rows), count, rng)
    return found


def main() -> None:
    data, folder, rng = Path(os.environ["NSQA_DATA"]), Path(sys.argv[1]), random.Random(4)
    may_use = trainable(data)
    lesson = [*answers(data, may_use, rng), *statements(data, may_use, folder, rng)]
    pairs.write_pairs(folder / "fifth.jsonl", lesson)


if __name__ == "__main__":
    main()
