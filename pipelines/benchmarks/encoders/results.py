"""Train and measure every encoder; then print the scores and draw the plots of docs/figures.md.

python -m pipelines.benchmarks.encoders.results SCIENCE_KB RUNS [--only NAME]...
Needs NSQA_DATA. Work in RUNS is not redone.
"""

import argparse
import json
import os
import statistics
import time
from collections.abc import Callable, Iterable
from dataclasses import asdict
from functools import cached_property, partial
from pathlib import Path

import nsqa
from nsqa.encoders import ENCODERS, Encoder, make_encoder
from nsqa.evaluation.encoders.bench import Bench, Result, task_names
from nsqa.evaluation.encoders.triplets import (
    Triplet,
    by_cosine,
    by_entailment,
    make_triplets,
    probe,
    read_sources,
)
from nsqa.parsing import make_parser
from nsqa.runtime.files import staged
from pipelines import CONFIGS, PIPELINES
from pipelines.benchmarks.encoders import report
from pipelines.benchmarks.encoders.retrieval import Retrieval

MAX_TRAIN = 10_000
TIMED_SENTENCES = 2000
MODELS = ("default", "paper-nsnet", "paper-ensemble")

Work = Callable[[], Iterable[Result]]


class EncoderRuns:
    def __init__(self, data: Path, kb: Path, runs: Path) -> None:
        self._data, self._kb, self._runs = data, kb, runs
        self._limited, self._whole = Bench(data, MAX_TRAIN), Bench(data)

    def measure(self, name: str) -> None:
        for part, work in self.parts(name).items():
            if not (file := self._runs / "results" / f"{name}.{part}.json").exists():
                rows = list(map(asdict, work()))
                with staged(file) as draft:
                    draft.write_text(json.dumps(rows))

    def parts(self, name: str) -> dict[str, Work]:
        if name in MODELS:
            return {"triplets": lambda: probe(self._triplets, by_entailment(nsqa.load(name)))}
        encoder = self._encoder(name)
        parts: dict[str, Work] = {
            "retrieval": lambda: self._retrieval.results(encoder),
            "transfer": partial(self._limited.run, encoder, task_names(["transfer"])),
            "probing": partial(self._limited.run, encoder, task_names(["probing"])),
            "triplets": lambda: probe(self._triplets, by_cosine(encoder)),
            "speed": partial(self._speed, encoder),
        }
        if name in report.COSTED:
            parts["resources"] = partial(self._whole.run, encoder, ["resources"])
        if name in report.USE:
            run = partial(self._whole.run, encoder, baselines=name == report.USE[0])
            parts |= {part: partial(run, [part]) for part in ("heads", "curve")}
        return parts

    def _encoder(self, name: str) -> Encoder:
        if name in ENCODERS:
            return make_encoder(name)
        if not (folder := self._runs / name).exists():
            nsqa.train(CONFIGS / "encoders" / f"{name}.toml", folder)
        return make_encoder(folder)

    def _speed(self, encoder: Encoder) -> list[Result]:
        texts = [one.texts[0] for one in self._whole.task("SST-5").train[:TIMED_SENTENCES]]
        encoder.encode(texts[:10])
        rates = []
        for _ in range(3):
            start = time.perf_counter()
            encoder.encode(texts)
            rates.append(len(texts) / (time.perf_counter() - start))
        return [
            Result(
                "speed", "encoding", "a second", statistics.median(rates), size=encoder.encode([]).shape[1]
            )
        ]

    @cached_property
    def _retrieval(self) -> Retrieval:
        return Retrieval(self._data, self._kb)

    @cached_property
    def _triplets(self) -> dict[str, list[Triplet]]:
        return make_triplets(read_sources(self._data), make_parser("spacy"), 500)


def main() -> None:
    names = [*report.ENCODERS, *MODELS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kb", type=Path, help="the base that `make science-kb` built")
    parser.add_argument("runs", type=Path, help="the folder for trained encoders and results")
    parser.add_argument("--only", choices=names, action="append", help="measure this, and print no report")
    arguments = parser.parse_args()
    if not os.environ.get("NSQA_DATA"):
        parser.error("set NSQA_DATA to the folder of public datasets.")
    experiments = EncoderRuns(Path(os.environ["NSQA_DATA"]), arguments.kb, arguments.runs)
    for name in arguments.only or names:
        experiments.measure(name)
    if not arguments.only:
        report.report(arguments.runs / "results", MODELS, PIPELINES.parent / "docs" / "plots")


if __name__ == "__main__":
    main()
