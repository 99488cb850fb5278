"""The Reasoner: pairs in, explained verdicts out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from os import PathLike

import numpy as np

from nsqa.errors import InputError
from nsqa.formats.pairs import read_pairs, to_pair
from nsqa.formats.text import StrPath
from nsqa.models.aggregator import Aggregator, Decision, likeliest
from nsqa.reasoning.evidence import confirm_facts, explain, rounded
from nsqa.reasoning.modules import Modules
from nsqa.records import Label, Pair, Verdict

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
