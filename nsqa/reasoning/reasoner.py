"""The Reasoner: pairs, claims and questions in; explained results out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import partial
from itertools import groupby, islice
from os import PathLike
from typing import Any

import numpy as np

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.claims import to_claim
from nsqa.formats.datasets.pairs import to_pair
from nsqa.formats.datasets.questions import to_question
from nsqa.formats.datasets.tasks import Problem, read_records, to_record
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.models.aggregator import Aggregator, Decision
from nsqa.models.scorer import Scorer, no_scorer
from nsqa.reasoning.answers.questions import answer
from nsqa.reasoning.claims import Checker, Statement
from nsqa.reasoning.evidence import by_label, confirm_facts, explain
from nsqa.reasoning.judgement import Check, Judge, Judgement
from nsqa.reasoning.modules import Modules
from nsqa.records import Answer, Claim, Label, Pair, Question, Verdict
from nsqa.runtime.mapped_tables import release_tables

_FIRST_CHUNK, _LARGEST_CHUNK = 32, 1024
_LARGEST_SEARCH = 128  # claims or questions, whose retrieved facts are all held at once


class Reasoner:
    """Judges pairs and claims, answers questions, and shows why. Get one from `nsqa.load`."""

    def __init__(
        self,
        modules: Modules,
        aggregator: Aggregator,
        *,
        scorer: Callable[[], Scorer] = no_scorer,
        checks: Sequence[Check] = (),
        reflexive: bool = True,
    ) -> None:
        """`scorer` is called whenever one is needed, so that it may be loaded late."""
        self._modules, self._aggregator, self._reflexive = modules, aggregator, reflexive
        self._scorer = scorer
        self._judge: Judge = self._aggregate
        for check in checks:
            self._judge = partial(check, self._judge)

    def entail(self, premise: str, hypothesis: str) -> Verdict:
        return self._explain([to_pair((premise, hypothesis), "1")])[0]

    def check(self, claim: str) -> Verdict:
        """What the knowledge base alone makes of the claim. Neutral means unknown."""
        return self._check([to_claim(claim, "1")])[0]

    def ask(self, question: str, choices: Iterable[str] | Mapping[str, str] | None = None) -> Answer:
        """`choices` are texts, which get the labels A, B, C and so on, or a mapping from label to text."""
        return self._answer([to_question({"question": question, "choices": choices}, "1")])[0]

    def predict(
        self,
        records: Iterable[object] | StrPath,
        *,
        id_prefix: str = "",
        columns: str | Mapping[str, str | int] | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
    ) -> Iterator[Verdict | Answer]:
        """A result for each record, in order, computed lazily in batches.

        `records` is a file, or mappings with a dataset's fields, or tuples: (premise, hypothesis) or
        (question, choices). `columns`, `encoding` and `skip_bad` say how to read a file.
        """
        reading = ReadOptions(columns, encoding, skip_bad)
        if isinstance(records, str | PathLike):
            problems = read_records(records, reading, id_prefix=id_prefix)
        elif reading != DEFAULT_READ_OPTIONS:
            raise InputError("columns, encoding and skip_bad are for a file. Leave them out.")
        else:
            problems = _to_records([records] if isinstance(records, Mapping) else records, id_prefix)
        solvers: dict[type, Callable[[list[Any]], Sequence[Verdict | Answer]]] = {
            Pair: self._explain,
            Claim: self._check,
            Question: self._answer,
        }
        for kind, run in groupby(problems, type):
            # Small chunks give a stream's first results soon; large ones sort into even batches.
            largest = _LARGEST_CHUNK if kind is Pair else _LARGEST_SEARCH
            size = largest if isinstance(records, list) else _FIRST_CHUNK
            while chunk := list(islice(run, size)):
                yield from solvers[kind](chunk)
                release_tables()
                size = min(2 * size, largest)

    def _check(self, claims: Sequence[Claim]) -> list[Verdict]:
        results = self._checker().check([Statement(claim.text) for claim in claims])
        return [
            Verdict(claim.id, claim.text, found.rows, found.label, by_label(found.deciding.probabilities))
            for claim, found in zip(claims, results, strict=True)
        ]

    def _answer(self, questions: Sequence[Question]) -> list[Answer]:
        return answer(questions, self._checker(), self._scorer())

    def _checker(self) -> Checker:
        knowledge = self._modules.knowledge
        return Checker(
            self._modules.decomposer, knowledge.finder() if knowledge else None, self._scorer().read
        )

    def _explain(self, pairs: Sequence[Pair]) -> list[Verdict]:
        judgements = self._judge([(pair.premise, pair.hypothesis) for pair in pairs])
        facts = confirm_facts([judgement.findings for judgement in judgements], self._modules.neural)
        return [
            Verdict(
                id=pair.id,
                statement=pair.hypothesis,
                label=judgement.label,
                probabilities=by_label(judgement.decision.probabilities),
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


def _to_records(records: Iterable[object], id_prefix: str) -> Iterator[Problem]:
    for number, record in enumerate(records, 1):
        try:
            yield to_record(record, f"{id_prefix}{number}")
        except InputError as error:
            raise InputError(f"record {number}: {error}") from None
