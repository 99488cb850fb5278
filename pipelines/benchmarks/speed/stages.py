"""Where the time of `predict` goes, on one core: python -m pipelines.benchmarks.speed.stages"""

import json
import os
import sys
import time
from collections import defaultdict
from collections.abc import Callable
from pathlib import Path
from pkgutil import resolve_name
from typing import Any

from pipelines.benchmarks.measuring import measure, print_table

START, REST = "imports and loading", "rules, evidence, reading and writing"
STAGES = {
    "nsqa.reasoning.batch_runner:load": START,
    "nsqa.parsing.spacy_parser:load_pipeline": START,
    "nsqa.models.folder:ModelFolder.neural_module": START,
    "nsqa.models.transformer:Session": START,
    "nsqa.models.entailment.exported:PairTokenizer": START,
    "nsqa.parsing.spacy_parser:SpacyParser._parse_sentences": "parsing",
    "nsqa.kb:KnowledgeBase.lookup": "lookup",
    "nsqa.models.entailment.cross_encoder:CrossEncoder.read": "first model",
    "nsqa.models.entailment.second_opinion:SecondOpinion.on": "expert",
    "nsqa.reasoning.strategies.bridges:_goal": "search for bridges",
    "nsqa.reasoning.strategies.bridges:prove_by_chain": "search for bridges",
    "nsqa.models.scorer:Scorer.read": "scorer, on bridges",
}


class Clock:
    """Charges each moment to the innermost stage."""

    def __init__(self) -> None:
        self.seconds: dict[str, float] = defaultdict(float)
        self._open, self._since = [START], 0.0

    def enter(self, stage: str) -> None:
        self._charge()
        self._open.append(stage)

    def leave(self) -> None:
        self._charge()
        self._open.pop()

    def _charge(self) -> None:
        now = time.process_time()
        self.seconds[self._open[-1]] += now - self._since
        self._since = now

    def timed(self, stage: str, work: Callable[..., Any]) -> Callable[..., Any]:
        def call(*arguments: Any, **options: Any) -> Any:
            self.enter(stage)
            try:
                return work(*arguments, **options)
            finally:
                self.leave()

        return call


def run(model: str) -> None:
    from nsqa.cli.commands.predict import predict
    from nsqa.cli.process import own_process

    clock = Clock()
    with own_process(whole=True):
        for target, stage in STAGES.items():
            module, _, inside = target.partition(":")
            owner, _, name = inside.rpartition(".")
            setattr(resolve_name(f"{module}:{owner}"), name, clock.timed(stage, resolve_name(target)))
        file = Path(os.environ["NSQA_DATA"], "scitail/scitail_1.0_test.tsv")
        clock.timed(REST, predict)(str(file), Path(os.devnull), model=model)
    print(json.dumps(clock.seconds))


def main() -> None:
    os.environ["OMP_NUM_THREADS"] = "1"
    times = {
        name: json.loads(measure([sys.executable, __file__, name]).output) for name in ("default", "fast")
    }
    rows = [
        [stage, *(f"{own.get(stage, 0) / sum(own.values()):.0%}" for own in times.values())]
        for stage in dict.fromkeys([*STAGES.values(), REST])
    ]
    print_table(
        ["stage", *times], *rows, ["in all", *(f"{sum(own.values()):.0f} s" for own in times.values())]
    )


if __name__ == "__main__":
    run(sys.argv[1]) if sys.argv[1:] else main()
