"""Print the accuracy on pairs, for docs/figures.md.

python -m pipelines.benchmarks.entailment.accuracy [--split dev] [--kb DIR]...
"""

import argparse
import sys
from collections.abc import Callable, Hashable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Generic, TypeVar

import numpy as np

from nsqa.contrast import ContrastPair, EditKind
from nsqa.evaluation.accuracy import Evaluation, evaluate_labelled
from nsqa.kb.matchers import make_matcher
from nsqa.language.clauses import Decomposer
from nsqa.models.aggregator import Aggregator, Decision, Signals
from nsqa.models.ensemble import NeuralAlone
from nsqa.models.folder import ModelFolder
from nsqa.models.neural import NeuralModule
from nsqa.reasoning.loading import load
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.reasoner import Reasoner
from nsqa.reasoning.strategies.cases import by_cases
from nsqa.reasoning.strategies.contraposition import by_contraposition
from nsqa.reasoning.strategies.quick import one_pass, reread
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.strategies.rules import with_rules
from nsqa.records import Label, Pair, SubFact, Support, Verdict, overlap
from nsqa.runtime.batch_cache import BatchCache
from nsqa.training.entailment.examples import LabelledPair
from pipelines.benchmarks.entailment.sets import scitail, three_class_sets, unseen_edits
from pipelines.benchmarks.measuring import print_row

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")

WHOLE = "and lookup, kinds and bridges in `starter`: the default"


class Remembering(Generic[Key, Value]):
    """Works on each item once, however many settings are compared."""

    def __init__(self, work: Callable[[list[Key]], Iterable[Value]]) -> None:
        self._work, self._done = work, BatchCache[Key, Value](sys.maxsize)

    def score(self, items: Sequence[Key]) -> list[Value]:
        return list(map(self._done.get(items, self._work).__getitem__, items))


class RememberingDecomposer(Decomposer):
    def __init__(self) -> None:
        super().__init__()
        self._memory = Remembering(super().decompose)

    def decompose(self, texts: Iterable[str]) -> Iterator[tuple[SubFact, ...]]:
        return iter(self._memory.score(list(texts)))


@dataclass(frozen=True)
class WithoutMatcher:
    """Gives an aggregator the same matcher score, a typical one, for every sub-fact."""

    aggregator: Aggregator

    def decide(self, signals: Sequence[Signals]) -> list[Decision]:
        return self.aggregator.decide(
            [replace(one, matcher=np.full_like(one.matcher, 0.6)) for one in signals]
        )


def systems(folder: ModelFolder, more_bases: Sequence[str]) -> dict[str, Reasoner]:
    """The model built up part by part."""
    decomposer, matcher = RememberingDecomposer(), make_matcher(folder.config.matcher)
    neural = Remembering(folder.neural_module(batch_size=32, device="cpu").score)
    no_expert = folder.config.neural.model_copy(update={"expert": None})
    first = ModelFolder(folder.path, folder.config.model_copy(update={"neural": no_expert}))

    def plain(module: NeuralModule, aggregator: Aggregator, *, verbatim: bool = False) -> Reasoner:
        own = Modules(decomposer, module, matcher, None, verbatim)
        return Reasoner(QuickPath(own, partial(one_pass, own, aggregator)))

    modules, nsnet = Modules(decomposer, neural, matcher, None), folder.nsnet()
    quick = partial(reread, partial(one_pass, modules, nsnet))
    alone = first.neural_module(batch_size=32, device="cpu")
    return {
        "the first model alone": plain(alone, NeuralAlone(), verbatim=True),
        "and the expert: the neural module": plain(neural, NeuralAlone(), verbatim=True),
        "and NSnet, its matcher input held constant": plain(neural, WithoutMatcher(nsnet)),
        "and the matcher": plain(neural, nsnet),
        "and rereading, and the rules of cases and contraposition": Reasoner(
            QuickPath(modules, partial(by_contraposition, partial(by_cases, decomposer, quick)))
        ),
        "and the rules on values and coined words": Reasoner(
            QuickPath(modules, with_rules(quick, decomposer, None))
        ),
        WHOLE: load(folder.path, "starter"),
        **{f"or the same in {kb}": load(folder.path, kb) for kb in more_bases},
    }


def evaluate(reasoner: Reasoner, pairs: Sequence[LabelledPair]) -> Evaluation:
    labelled = [(Pair("1", pair.premise, pair.hypothesis), pair.label) for pair in pairs]
    evaluation = evaluate_labelled(reasoner, labelled)
    assert isinstance(evaluation, Evaluation)
    return evaluation


def judge(reasoner: Reasoner, edits: Sequence[ContrastPair]) -> Iterator[tuple[ContrastPair, Verdict]]:
    results = reasoner.predict((pair.premise, pair.hypothesis) for pair in edits)
    return zip(edits, (result for result in results if isinstance(result, Verdict)), strict=True)


def edit_accuracy(reasoner: Reasoner, edits: Sequence[ContrastPair], kind: EditKind) -> str:
    chosen = [pair for pair in edits if pair.kind == kind]
    return f"{np.mean([verdict.label in pair.labels for pair, verdict in judge(reasoner, chosen)]):.1%}"


def names_the_fault(pair: ContrastPair, verdict: Verdict) -> bool:
    """Whether the rows that lack the premise's support are just those that hold the edit."""
    return verdict.label != Label.ENTAILMENT and all(
        overlap(pair.faults, row.spans) != (row.support in (Support.PREMISE, Support.BOTH))
        for row in verdict.sub_facts
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default="default")
    parser.add_argument("--split", choices=["dev", "test"], default="test")
    parser.add_argument("--kb", action="append", default=[], help="a further knowledge base to compare")
    arguments = parser.parse_args()
    ladder = systems(ModelFolder.open(arguments.model), arguments.kb)
    science, edits = scitail(arguments.split), unseen_edits(arguments.split)

    print_row("system", "SciTail", "95% interval", "calibration error", "conjunct edits", "number edits")
    for name, reasoner in ladder.items():
        result = evaluate(reasoner, science)
        interval = "{:.1%} to {:.1%}".format(*result.interval)
        on_edits = (edit_accuracy(reasoner, edits, kind) for kind in (EditKind.CONJUNCT, EditKind.NUMBER))
        print_row(name, f"{result.accuracy:.2%}", interval, f"{result.calibration_error:.3f}", *on_edits)

    print_row("edit", "pairs", "accuracy")
    for kind in EditKind:
        print_row(kind, sum(pair.kind == kind for pair in edits), edit_accuracy(ladder[WHOLE], edits, kind))
    faulty = [
        pair for pair in edits if pair.kind == EditKind.CONJUNCT and Label.ENTAILMENT not in pair.labels
    ]
    named = np.mean([names_the_fault(*judged) for judged in judge(ladder[WHOLE], faulty)])
    print(f"The faulty conjunct, and no other, is named in {named:.1%} of {len(faulty)} pairs.")

    print_row("set", "pairs", "accuracy")
    for name, pairs in three_class_sets(arguments.split).items():
        print_row(name, len(pairs), f"{evaluate(ladder[WHOLE], pairs).accuracy:.2%}")


if __name__ == "__main__":
    main()
