"""Print what the default's backbones score untuned.

python -m pipelines.benchmarks.entailment.backbones [dev|test]
"""

import sys

from nsqa.evaluation.accuracy import score_labels
from nsqa.models.aggregator import likeliest
from nsqa.models.entailment.pair_inputs import SpannedPair
from nsqa.training.config import read_config
from nsqa.training.entailment.tuning import Tuner
from pipelines import CONFIGS
from pipelines.benchmarks.entailment.sets import three_class_sets


def main(split: str = "test") -> None:
    settings = read_config(CONFIGS / "default.toml")
    for adapter in filter(None, (settings.neural, settings.neural.expert)):
        tuner = Tuner(adapter, settings.seed, settings.precision)
        for name, pairs in three_class_sets(split).items():
            inputs = [SpannedPair.whole(pair.premise, pair.hypothesis) for pair in pairs]
            predicted = map(likeliest, tuner.read(name, inputs, untuned=True))
            accuracy = score_labels([pair.label for pair in pairs], predicted).accuracy
            print(f"{adapter.backbone.name} on {name}: {accuracy:.2%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
