"""The Reasoner: pairs, claims and questions in; explained results out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from typing import Any, TypeVar

from nsqa.formats.content import StrPath
from nsqa.formats.datasets.questions import to_question
from nsqa.formats.datasets.tasks import Problem, to_claim, to_pair
from nsqa.formats.read_options import ReadOptions
from nsqa.formats.tables.frames import is_table
from nsqa.models.folder import ModelFolder
from nsqa.models.reading import PassageModels
from nsqa.models.scorer import Scorer, no_scorer
from nsqa.reasoning.answers.questions import answer
from nsqa.reasoning.derivation import Derivation, Method, rounded
from nsqa.reasoning.passages import traced
from nsqa.reasoning.prove import Prover
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.shelves import BaseShelf
from nsqa.reasoning.result_stream import ResultStream
from nsqa.reasoning.rules.stage import RuleStage
from nsqa.reasoning.sources import Sources
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import judge_of
from nsqa.reasoning.strategies.quick_path import QuickPath
from nsqa.reasoning.strategies.rules import with_rules
from nsqa.records import (
    Answer,
    Claim,
    Evidence,
    Explained,
    Label,
    Pair,
    Question,
    SentenceVerdict,
    Verdict,
    located,
)
from nsqa.runtime.arrays import release_tables

GivenText = str | Sequence[str | Mapping[str, object]] | Mapping[str, object]
"""A text, a list of passages, or a JSON record."""
_Result = TypeVar("_Result", bound=Explained)

_FIRST_CHUNK, _LARGEST_CHUNK = 32, 1024
_LARGEST_SEARCH = 128  # claims or questions, whose retrieved facts are all held at once


class Reasoner:
    """Judges pairs and claims, answers questions, and shows why. Get one from `nsqa.load`."""

    def __init__(
        self,
        quick: QuickPath,
        *,
        scorer: Callable[[], Scorer] = no_scorer,
        passage_models: PassageModels | None = None,
        provenance: Callable[[], dict[str, Any]] = dict,
    ) -> None:
        """`scorer` is called whenever one is needed, so that it may be loaded late."""
        self.provenance = provenance
        self._quick, self._modules, self._scorer = quick, quick.modules, scorer
        self._passage_models = passage_models or ModelFolder.open("default").passage_models()

    def entail(self, premise: GivenText, hypothesis: str) -> Verdict:
        return self._explain([to_pair({"premise": premise, "hypothesis": hypothesis}, "1")])[0]

    def check(self, claim: str, *, context: GivenText | None = None) -> Verdict:
        """What the knowledge base and any `context` make of the claim. Neutral means unknown."""
        return self._check([to_claim({"claim": claim, "context": context}, "1")])[0]

    def ask(
        self,
        question: str,
        choices: Iterable[str] | Mapping[str, str] | None = None,
        *,
        context: GivenText | None = None,
    ) -> Answer:
        """`choices` are texts, which get the labels A, B, C and so on, or a mapping from label to text."""
        row = {"question": question, "choices": choices, "context": context}
        return self._answer([to_question(row, "1")])[0]

    def predict(
        self,
        records: Iterable[object] | StrPath,
        *,
        id_prefix: str = "",
        columns: str | Mapping[str, str | int] | None = None,
        encoding: str | None = None,
        skip_bad: bool = False,
    ) -> ResultStream:
        """A result for each record, in order, computed lazily in batches.

        `records` is a file, a DataFrame, a Hugging Face dataset, mappings with a dataset's fields, or tuples:
        (premise, hypothesis) or (question, choices). The options after `id_prefix` say how to read rows.
        """
        solve = partial(self._solved, at_hand=isinstance(records, list) or is_table(records))
        return ResultStream(solve, records, ReadOptions(columns, encoding, skip_bad), id_prefix)

    def _solved(self, problems: Iterable[Problem], *, at_hand: bool) -> Iterator[Verdict | Answer]:
        solvers: dict[type, Callable[[list[Any]], Sequence[Verdict | Answer]]] = {
            Pair: self._explain,
            Claim: self._check,
            Question: self._answer,
        }
        for kind, run in groupby(problems, type):
            # Small chunks give a stream's first results soon; large ones sort into even batches.
            largest = _LARGEST_CHUNK if kind is Pair else _LARGEST_SEARCH
            size = largest if at_hand else _FIRST_CHUNK
            while chunk := list(islice(run, size)):
                yield from solvers[kind](chunk)
                release_tables()
                size = min(2 * size, largest)

    def _explain(self, pairs: Sequence[Pair]) -> list[Verdict]:
        statements = [Statement(pair.hypothesis, pair.premise, is_premise=True) for pair in pairs]
        return self._placed(pairs, map(_verdict, pairs, self.prover(self._quick).prove(statements)))

    def _check(self, claims: Sequence[Claim]) -> list[Verdict]:
        if self._modules.verbatim and all(one.context for one in claims):  # a baseline's premise
            statements = [Statement(one.text, one.context, is_premise=True) for one in claims]
            return self._placed(claims, map(_verdict, claims, self.prover(self._quick).prove(statements)))
        prover = self.prover()
        verdicts = list(
            map(_verdict, claims, prover.prove([Statement(one.text, one.context) for one in claims]))
        )
        unknown = {
            n: (one.context, one.text) for n, one in enumerate(claims) if verdicts[n].label == Label.NEUTRAL
        }
        nearest = dict(zip(unknown, prover.sources.nearest(list(unknown.values())), strict=True))
        return self._placed(
            claims, (replace(one, passages=nearest.get(n, ())) for n, one in enumerate(verdicts))
        )

    def _answer(self, questions: Sequence[Question]) -> list[Answer]:
        return self._placed(questions, answer(questions, self.prover(), self._scorer))

    def prover(self, quick: QuickPath | None = None) -> Prover:
        """For one batch, over the base as it stands. With `quick`, it is for pairs."""
        if self._scorer is no_scorer and not quick:
            no_scorer()
        models, decomposer = self._passage_models, self._modules.decomposer
        if knowledge := self._modules.knowledge:
            knowledge.refresh()
        finder, passages = (
            (knowledge.finder(), knowledge.passages()) if knowledge and not quick else (None, None)
        )
        judge = with_rules(judge_of(models.verify), decomposer, knowledge, of_passages=True)
        library = Library(models, passages, judge, decomposer.parser)
        sources = Sources(library, finder, lambda pairs: self._scorer().read(pairs))
        bridged = knowledge.passages() if knowledge and quick and quick.is_for_reader else None
        rules = RuleStage(self._modules, library, BaseShelf(bridged) if bridged else None)
        return Prover(self._modules, sources, rules, quick)

    def _placed(self, problems: Sequence[Problem], results: Iterable[_Result]) -> list[_Result]:
        note = self._modules.knowledge.note if self._modules.knowledge else None
        return [
            _located(replace(one, note=note or one.note), problem)
            for problem, one in zip(problems, results, strict=True)
        ]


def _verdict(asked: Pair | Claim, found: Derivation) -> Verdict:
    chances = {label.value: rounded(one) for label, one in zip(Label, found.probabilities, strict=True)}
    sentences = tuple(
        SentenceVerdict(
            one.text,
            (one.start, one.start + len(one.text)),
            one.label,
            rounded(one.probabilities[0]),
            tuple(dict.fromkeys(cited for row in one.rows for cited in row.evidence))
            * (one.label != Label.NEUTRAL),
            one.note,
        )
        for one in (found.parts if found.by == Method.PARTS else [found])
    )
    return Verdict(
        asked.id,
        found.text,
        found.rows,
        found.label,
        chances,
        conditions=found.open_conditions,
        sentences=sentences,
    )


def _located(result: _Result, problem: Problem) -> _Result:
    """With the place of each quote of its premise or context."""

    def placed(cited: Sequence[Evidence]) -> tuple[Evidence, ...]:
        found = (located(one, problem) for one in cited)
        if not isinstance(problem, Pair):
            return tuple(found)
        return tuple(
            one if one.source or one.span else located(traced(one, problem.premise), problem) for one in found
        )

    lists: dict[str, Any] = {
        name: tuple(replace(one, evidence=placed(one.evidence)) for one in getattr(result, name))
        for name in ("sub_facts", "sentences" if isinstance(result, Verdict) else "choices")
    }
    return replace(result, passages=placed(result.passages), **lists)
