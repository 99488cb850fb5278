"""The Reasoner, and `load`, which puts one together from names."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike

import numpy as np

from nsqa.clauses import Decomposer
from nsqa.errors import InputError, choose
from nsqa.formats.pairs import read_pairs, to_pair
from nsqa.formats.text import StrPath
from nsqa.kb import KnowledgeBase
from nsqa.kb.matchers import Matcher, make_matcher
from nsqa.models.aggregator import Aggregator, Decision, likeliest
from nsqa.models.folder import AGGREGATORS, ModelFolder
from nsqa.models.neural import NeuralModule
from nsqa.parsing import Parser
from nsqa.reasoning.evidence import confirm_facts, explain, rounded
from nsqa.reasoning.modules import Modules
from nsqa.records import Label, Pair, Verdict
from nsqa.runtime.session import provider

_FIRST_CHUNK, _LARGEST_CHUNK = 32, 1024


class Reasoner:
    """Decides whether premises support hypotheses, and shows why. Get one from `nsqa.load`."""

    def __init__(self, modules: Modules, aggregator: Aggregator) -> None:
        self._modules = modules
        self._aggregator = aggregator

    def entail(self, premise: str, hypothesis: str) -> Verdict:
        return self._judge([to_pair((premise, hypothesis), "1")])[0]

    def predict(self, records: Iterable[object] | StrPath, *, id_prefix: str = "") -> Iterator[Verdict]:
        """A verdict for each record, in order, computed lazily in batches.

        `records` is a file of pairs, or mappings with a dataset's fields, or (premise, hypothesis) tuples.
        """
        if isinstance(records, str | PathLike):
            pairs = read_pairs(records, id_prefix=id_prefix)
        else:
            pairs = _to_pairs([records] if isinstance(records, Mapping) else records, id_prefix)
        # Small chunks give the first verdicts soon; large ones sort into batches with little padding.
        size = _FIRST_CHUNK
        while chunk := list(islice(pairs, size)):
            yield from self._judge(chunk)
            size = min(2 * size, _LARGEST_CHUNK)

    def _judge(self, pairs: Sequence[Pair]) -> list[Verdict]:
        findings = self._modules.examine([(pair.premise, pair.hypothesis) for pair in pairs])
        decisions = self._aggregator.decide([found.signals for found in findings])
        decisions = list(map(_reflexive, pairs, decisions))
        facts = confirm_facts(findings, self._modules.neural)
        return [
            Verdict(
                id=pair.id,
                label=likeliest(decision.probabilities),
                probabilities={
                    label.value: rounded(value)
                    for label, value in zip(Label, decision.probabilities, strict=True)
                },
                sub_facts=tuple(explain(found, decision, facts)),
            )
            for pair, found, decision in zip(pairs, findings, decisions, strict=True)
        ]


def _reflexive(pair: Pair, decision: Decision) -> Decision:
    """Every text entails itself. A model is less sure of that the longer and odder the text is."""
    if pair.premise.split() != pair.hypothesis.split():
        return decision
    return Decision(np.array([1, 0, 0], np.float32), (Label.ENTAILMENT,) * len(decision.sub_fact_labels))


def _to_pairs(records: Iterable[object], id_prefix: str) -> Iterator[Pair]:
    for number, record in enumerate(records, 1):
        try:
            yield to_pair(record, f"{id_prefix}{number}")
        except InputError as error:
            raise InputError(f"record {number}: {error}") from None


def open_knowledge(kb: KnowledgeBase | StrPath | None) -> KnowledgeBase | None:
    if kb is None or kb == "none":
        return None
    return kb if isinstance(kb, KnowledgeBase) else KnowledgeBase.open(kb)


def load(
    model: StrPath = "default",
    kb: KnowledgeBase | StrPath | None = "starter",
    *,
    aggregator: Aggregator | str | None = None,
    matcher: Matcher | str | None = None,
    parser: Parser | str = "spacy",
    neural: NeuralModule | None = None,
    batch_size: int = 32,
    device: str = "cpu",
) -> Reasoner:
    """Load a model and a knowledge base, each by name or folder. The first call downloads what it needs.

    `aggregator`, `matcher`, `parser` and `neural` replace the model's own part, by name or with an object.
    """
    if batch_size < 1:
        raise InputError(f"the batch size must be 1 or more, not {batch_size}.")
    # Every name is checked ahead of the first download.
    provider(device)
    folder = ModelFolder.open(model)
    aggregator = folder.config.aggregator if aggregator is None else aggregator
    if isinstance(aggregator, str):
        aggregator = choose("aggregator", aggregator, AGGREGATORS)(folder)
    decomposer = Decomposer(parser)
    matcher = folder.config.matcher if matcher is None else matcher
    if isinstance(matcher, str):
        matcher = make_matcher(matcher)
    knowledge = open_knowledge(kb)
    if neural is None:
        neural = folder.neural_module(batch_size=batch_size, device=device)
    return Reasoner(Modules(decomposer, neural, matcher, knowledge), aggregator)
