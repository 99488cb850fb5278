"""Print what the default's backbones score untuned: python pipelines/backbone_results.py [dev|test]"""

import sys
from pathlib import Path

from entailment_data import three_class_sets

from nsqa.evaluation.accuracy import score_labels
from nsqa.models.aggregator import likeliest
from nsqa.models.pair_inputs import SpannedPair
from nsqa.training.config import read_config
from nsqa.training.tuning import Tuner


def main(split: str = "test") -> None:
    settings = read_config(Path(__file__).with_name("default.toml"))
    for adapter in filter(None, (settings.neural, settings.neural.expert)):
        tuner = Tuner(adapter, settings.seed, settings.precision)
        for name, pairs in three_class_sets(split).items():
            inputs = [SpannedPair.whole(pair.premise, pair.hypothesis) for pair in pairs]
            predicted = map(likeliest, tuner.read(name, inputs, untuned=True))
            accuracy = score_labels([pair.label for pair in pairs], predicted).accuracy
            print(f"{adapter.backbone.name} on {name}: {accuracy:.2%}", flush=True)


if __name__ == "__main__":
    main(*sys.argv[1:])
