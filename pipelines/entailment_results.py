"""Print the entailment figures of docs/results.md: python pipelines/entailment_results.py [MODEL] [KB]..."""

import os
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import nsqa
from nsqa.evaluation.accuracy import evaluate_pairs, score_labels
from nsqa.formats.pairs import read_labelled_pairs
from nsqa.models.aggregator import likeliest
from nsqa.models.folder import ModelFolder
from nsqa.models.neural import DecomposedPair, NeuralModule, NeuralScores

THREE_CLASS_TESTS = [
    "senteval/SICK/SICK_test_annotated.txt",
    "contrast/counterfactual-snli/revised_combined/test.tsv",
]


class Remembering:
    """Scores each pair once, however many settings are compared."""

    def __init__(self, module: NeuralModule) -> None:
        self._module = module
        self.scores: dict[DecomposedPair, NeuralScores] = {}

    def score(self, pairs: Sequence[DecomposedPair]) -> list[NeuralScores]:
        new = [pair for pair in dict.fromkeys(pairs) if pair not in self.scores]
        self.scores.update(zip(new, self._module.score(new), strict=True))
        return [self.scores[pair] for pair in pairs]


def main(model: str = "default", *more_bases: str) -> None:
    data, folder = Path(os.environ["NSQA_DATA"]), ModelFolder.open(model)
    neural = Remembering(folder.neural_module(batch_size=32, device="cpu"))
    dev, test = (list(read_labelled_pairs(data / f"scitail/scitail_1.0_{s}.tsv")) for s in ("dev", "test"))

    settings = [("nsnet", kb) for kb in ("starter", "none", *more_bases)]
    for aggregator, kb in [*settings, ("ensemble-or", "starter"), ("ensemble-and", "starter")]:
        reasoner = nsqa.load(model, kb, aggregator=aggregator, neural=neural)
        on_dev, on_test = evaluate_pairs(reasoner, dev), evaluate_pairs(reasoner, test)
        interval = "{:.1%} to {:.1%}".format(*on_test.interval)
        print(f"{aggregator}, {kb}: dev {on_dev.accuracy:.2%}, test {on_test.accuracy:.2%} ({interval})")
    for name, split in (("dev", dev), ("test", test)):
        scores = neural.score([DecomposedPair(pair.premise, pair.hypothesis, ()) for pair, _ in split])
        alone = score_labels([label for _, label in split], (likeliest(score.pair) for score in scores))
        print(f"neural module alone: {name} {alone.accuracy:.2%}")

    reasoner = nsqa.load(model, "none", neural=neural)
    for file in THREE_CLASS_TESTS:
        print(f"{file}: {nsqa.evaluate(reasoner, data / file).accuracy:.2%}")

    fp32 = folder.neural_module(batch_size=32, device="cpu", precision="fp32")
    pairs = [pair for pair, _ in dev]
    verdicts = zip(reasoner.predict(pairs), nsqa.load(model, "none", neural=fp32).predict(pairs), strict=True)
    agreement = np.mean([one.label == other.label for one, other in verdicts])
    print(f"int8 gives fp32's label on {agreement:.2%} of dev")


if __name__ == "__main__":
    main(*sys.argv[1:])
