"""The Reasoner: pairs in, explained verdicts out."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import islice
from os import PathLike

import numpy as np

from nsqa.errors import InputError
from nsqa.formats.pairs import read_pairs, to_pair
from nsqa.formats.text import StrPath
from nsqa.models.aggregator import Aggregator, Decision
from nsqa.reasoning.evidence import confirm_facts, explain, rounded
from nsqa.reasoning.judgement import Check, Judge, Judgement
from nsqa.reasoning.modules import Modules
from nsqa.records import Label, Pair, Verdict

_FIRST_CHUNK, _LARGEST_CHUNK = 32, 1024


class Reasoner:
    """Decides whether premises support hypotheses, and shows why. Get one from `nsqa.load`."""

    def __init__(
        self,
        modules: Modules,
        aggregator: Aggregator,
        *,
        checks: Sequence[Check] = (),
        reflexive: bool = True,
    ) -> None:
        self._modules, self._aggregator, self._reflexive = modules, aggregator, reflexive
        self._judge: Judge = self._aggregate
        for check in checks:
            self._judge = partial(check, self._judge)

    def entail(self, premise: str, hypothesis: str) -> Verdict:
        return self._explain([to_pair((premise, hypothesis), "1")])[0]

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
            yield from self._explain(chunk)
            size = min(2 * size, _LARGEST_CHUNK)

    def _explain(self, pairs: Sequence[Pair]) -> list[Verdict]:
        judgements = self._judge([(pair.premise, pair.hypothesis) for pair in pairs])
        facts = confirm_facts([judgement.findings for judgement in judgements], self._modules.neural)
        return [
            Verdict(
                id=pair.id,
                statement=pair.hypothesis,
                label=judgement.label,
                probabilities={
                    label.value: rounded(value)
                    for label, value in zip(Label, judgement.decision.probabilities, strict=True)
                },
                sub_facts=tuple(explain(judgement, facts)),
            )
            for pair, judgement in zip(pairs, judgements, strict=True)
        ]

    def _aggregate(self, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
        if not pairs:
            return []
        findings = self._modules.examine(pairs)
        decisions = self._aggregator.decide([found.signals for found in findings])
        if self._reflexive:
            decisions = list(map(_reflexive, pairs, decisions))
        return list(map(Judgement, findings, decisions))


def _reflexive(pair: tuple[str, str], decision: Decision) -> Decision:
    """Every text entails itself. A model is less sure of that the longer and odder the text is."""
    if pair[0].split() != pair[1].split():
        return decision
    return Decision(np.array([1, 0, 0], np.float32), (Label.ENTAILMENT,) * len(decision.sub_fact_labels))


def _to_pairs(records: Iterable[object], id_prefix: str) -> Iterator[Pair]:
    for number, record in enumerate(records, 1):
        try:
            yield to_pair(record, f"{id_prefix}{number}")
        except InputError as error:
            raise InputError(f"record {number}: {error}") from None
