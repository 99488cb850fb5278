"""Whole processes, side by side.

python -m pipelines.benchmarks.speed.processes DIR [PART]... [--rounds N] [--allennlp DIR]

It prints the times for docs/figures.md. Needs NSQA_DATA, and an idle machine. DIR is for its files.
"""

import argparse
import json
import shutil
from collections.abc import Iterable, Sequence
from pathlib import Path

from nsqa.assets.hub import HubModel
from nsqa.models.entailment.config import CrossEncoderConfig
from nsqa.models.folder import ModelFolder
from nsqa.records import Label
from nsqa.training.entailment.examples import LabelledPair
from pipelines import PIPELINES
from pipelines.benchmarks.entailment.sets import scitail, three_class_sets
from pipelines.benchmarks.measuring import (
    NSQA,
    PEER,
    Command,
    Run,
    hardware,
    measure,
    print_table,
    side_by_side,
    write_rows,
)
from pipelines.benchmarks.peer.export import exported
from pipelines.benchmarks.peer.runtimes import ONNX, PLAIN, tuned_runtimes

MODELS = ("default", "fast")


class ProcessBench:
    def __init__(self, work: Path, rounds: int, allennlp: Path | None) -> None:
        self._work, self._rounds, self._allennlp = work, rounds, allennlp
        self._backbone = CrossEncoderConfig().backbone
        work.mkdir(parents=True, exist_ok=True)
        measure([*NSQA, "download", *(f"--model={name}" for name in MODELS)])

    def pairs(self) -> None:
        sets = {
            "SciTail test": scitail("test"),
            "SciTail, all different": _different([*scitail("train"), *scitail("dev")]),
            "SNLI test, all different": _different(three_class_sets("test")["SNLI"])[:1500],
        }
        fastest = self._fastest(self._backbone, scitail("dev")[::4])
        for title, pairs in sets.items():
            file, is_test = self._written(title, pairs), title == "SciTail test"
            commands = self._peers(self._backbone, file, [fastest, *[PLAIN] * is_test])
            commands |= {name: [*NSQA, "predict", file, "--model", name] for name in MODELS}
            self._compare(f"{title}, {len(pairs):,} pairs", commands, pairs)

    def accurate(self) -> None:
        """Beside its adviser's backbone, which is so slow that every eighth pair must do."""
        adviser, pairs = ModelFolder.open("accurate").config.adviser, scitail("test")[::8]
        assert adviser
        measure([*NSQA, "download", "--model=accurate"])
        file = self._written("an eighth", pairs)
        commands: dict[str, Command] = {
            PLAIN: [*PEER, PLAIN, adviser.backbone.fetch(), file],
            "accurate": [*NSQA, "predict", file, "--model", "accurate"],
        }
        self._compare(f"SciTail test, {len(pairs):,} pairs", commands)

    def start(self) -> None:
        pair = scitail("dev")[0]
        commands = {
            **self._peers(self._backbone, self._written("one", [pair]), [ONNX, PLAIN]),
            **{name: [*NSQA, "entail", pair.premise, pair.hypothesis, "--model", name] for name in MODELS},
            "nsqa --help": [*NSQA, "--help"],
        }
        self._compare("one pair", commands)

    def rows(self) -> None:
        files = {count: self._written(str(count), scitail("train")[:count]) for count in (2000, 20_000)}
        table = []
        for name in MODELS:
            options = "--model", name, "-o", str(self._work / "out.jsonl")
            few, many = (measure([*NSQA, "predict", file, *options]) for file in files.values())
            ratios = f"{many.seconds / few.seconds:.1f}", f"{many.gigabytes / few.gigabytes:.2f}"
            table.append([name, *(", ".join(_cost(run)) for run in (few, many)), *ratios])
        print_table(
            ["one run", *(f"{count:,} rows" for count in files), "time ratio", "memory ratio"], *table
        )

    def paper(self) -> None:
        if not self._allennlp or not (program := self._allennlp.resolve() / "bin/allennlp").exists():
            print("AllenNLP is left out: `make allennlp-check` makes its environment.\n")
            return
        file, folder = self._written("SciTail test", scitail("test")), self._work / "allennlp"
        rows = (
            {"sentence1": pair.premise, "sentence2": pair.hypothesis, "gold_label": label}
            for pair, label in zip(scitail("dev"), [*Label] * 500, strict=False)  # only its speed counts
        )
        shutil.rmtree(folder, ignore_errors=True)
        overrides = json.dumps({"train_data_path": str(write_rows(self._work / "train.jsonl", rows))})
        measure([program, "train", PIPELINES / "allennlp/bench/paper.jsonnet", "-s", folder, "-o", overrides])
        quietly = "--batch-size", "32", "--silent", "--output-file", str(self._work / "out.jsonl")
        commands: dict[str, Command] = {
            "allennlp-models": [program, "predict", folder / "model.tar.gz", file, *quietly],
            "the same archive in nsqa": [*NSQA, "predict", file, "--model", folder / "model.tar.gz"],
            "paper-nsnet": [*NSQA, "predict", file, "--model", "paper-nsnet"],
        }
        self._compare("SciTail test, decomposable attention", commands)

    def _fastest(self, model: HubModel, pairs: Sequence[LabelledPair]) -> str:
        """Of the tuned runtimes, in a race on these pairs."""
        for command in self._peers(model, self._written("one", pairs[:1]), tuned_runtimes()).values():
            measure(command)  # which fills its caches
        commands = self._peers(model, self._written("race", pairs), tuned_runtimes())
        runs = self._compare(f"the tuned peers, {len(pairs):,} pairs of SciTail dev", commands, pairs)
        return min(runs, key=lambda name: runs[name].seconds)

    def _compare(
        self, title: str, commands: dict[str, Command], gold: Sequence[LabelledPair] = ()
    ) -> dict[str, Run]:
        """The first command is the yardstick."""
        runs = side_by_side(commands, self._rounds)
        yardstick = next(iter(runs.values())).seconds
        rows = [
            [name, f"{yardstick / run.seconds:.2f}", *_cost(run), *([_accuracy(run, gold)] if gold else [])]
            for name, run in runs.items()
        ]
        print_table([title, "times as fast", "time", "peak memory", *(["accuracy"] if gold else [])], *rows)
        return runs

    def _peers(self, model: HubModel, file: Path, runtimes: Iterable[str]) -> dict[str, Command]:
        return {runtime: [*PEER, runtime, exported(model.fetch(), self._work), file] for runtime in runtimes}

    def _written(self, name: str, pairs: Iterable[LabelledPair]) -> Path:
        rows = ({"premise": pair.premise, "hypothesis": pair.hypothesis} for pair in pairs)
        return write_rows(self._work / f"{name}.jsonl", rows)


def _different(pairs: Iterable[LabelledPair]) -> list[LabelledPair]:
    return [*{pair.hypothesis: pair for pair in pairs}.values()]


def _cost(run: Run) -> tuple[str, str]:
    return f"{run.seconds:.1f} s", f"{run.gigabytes:.2f} GB"


def _accuracy(run: Run, gold: Sequence[LabelledPair]) -> str:
    labels = (json.loads(line)["label"] if line[0] == "{" else line for line in run.output.splitlines())
    right = (
        (label == Label.ENTAILMENT) == (pair.label == Label.ENTAILMENT)
        for label, pair in zip(labels, gold, strict=True)
    )
    return f"{sum(right) / len(gold):.2%}"


if __name__ == "__main__":
    parts = [name for name in vars(ProcessBench) if not name.startswith("_")]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", type=Path)
    parser.add_argument("parts", nargs="*", metavar="|".join(parts))
    parser.add_argument("--rounds", type=int, default=3)
    parser.add_argument("--allennlp", type=Path)
    arguments = parser.parse_args()
    if unknown := set(arguments.parts) - set(parts):
        parser.error(f"no such part: {', '.join(unknown)}")
    bench = ProcessBench(arguments.work.resolve(), arguments.rounds, arguments.allennlp)
    print(f"{hardware()}. Medians of {arguments.rounds}.\n")
    for part in arguments.parts or parts:
        getattr(bench, part)()
