"""The Reasoner: pairs, claims and questions in; explained results out."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from itertools import groupby, islice
from os import PathLike
from statistics import fmean
from typing import Any, TypeVar

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.questions import to_question
from nsqa.formats.datasets.tasks import Problem, read_records, to_claim, to_pair, to_record
from nsqa.formats.read_options import DEFAULT_READ_OPTIONS, ReadOptions
from nsqa.kb.index.finder import FactFinder
from nsqa.models.aggregator import likeliest
from nsqa.models.folder import ModelFolder
from nsqa.models.neural import CERTAIN, Floats, read_whole
from nsqa.models.reading import PassageModels
from nsqa.models.scorer import Scorer, no_scorer
from nsqa.reasoning.answers.questions import answer
from nsqa.reasoning.claims import Checker
from nsqa.reasoning.derivation import Derivation, Method, rounded
from nsqa.reasoning.modules import Modules
from nsqa.reasoning.passages import find_passage, quotation, repeats
from nsqa.reasoning.prove import Sources, Statement
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.statements import by_sentence
from nsqa.reasoning.strategies.judge import Judge, withdrawn
from nsqa.reasoning.strategies.quick import shown
from nsqa.reasoning.thresholds import FEW_WORDS
from nsqa.records import Answer, Claim, Evidence, Explained, Label, Pair, Question, Verdict
from nsqa.runtime.arrays import release_tables

_Result = TypeVar("_Result", bound=Explained)

_FIRST_CHUNK, _LARGEST_CHUNK = 32, 1024
_LARGEST_SEARCH = 128  # claims or questions, whose retrieved facts are all held at once


class Reasoner:
    """Judges pairs and claims, answers questions, and shows why. Get one from `nsqa.load`."""

    def __init__(
        self,
        modules: Modules,
        judge: Judge,
        *,
        scorer: Callable[[], Scorer] = no_scorer,
        bridges: Callable[[list[Derivation], list[str], FactFinder], list[Derivation]] | None = None,
        passage_models: PassageModels | None = None,
    ) -> None:
        """`scorer` is called whenever one is needed, so that it may be loaded late."""
        self._modules, self._judge, self._scorer, self._bridges = modules, judge, scorer, bridges
        self._passage_models = passage_models or ModelFolder.open("default").passage_models()

    def entail(self, premise: str, hypothesis: str) -> Verdict:
        return self._explain([to_pair({"premise": premise, "hypothesis": hypothesis}, "1")])[0]

    def check(self, claim: str, *, context: str | Sequence[str] | None = None) -> Verdict:
        """What the knowledge base and any `context` make of the claim. Neutral means unknown."""
        return self._check([to_claim({"claim": claim, "context": context}, "1")])[0]

    def ask(
        self,
        question: str,
        choices: Iterable[str] | Mapping[str, str] | None = None,
        *,
        context: str | Sequence[str] | None = None,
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
        checker = self._checker()
        verdicts = list(
            map(_verdict, claims, checker.check([Statement(one.text, one.context) for one in claims]))
        )
        unknown = {
            n: (one.context, one.text) for n, one in enumerate(claims) if verdicts[n].label == Label.NEUTRAL
        }
        nearest = dict(zip(unknown, checker.sources.nearest(list(unknown.values())), strict=True))
        return self._noted([replace(one, passages=nearest.get(n, ())) for n, one in enumerate(verdicts)])

    def _answer(self, questions: Sequence[Question]) -> list[Answer]:
        return self._noted(answer(questions, self._checker(), self._scorer))

    def _checker(self) -> Checker:
        if self._scorer is no_scorer:
            no_scorer()
        if knowledge := self._modules.knowledge:
            knowledge.refresh()
        finder, passages = (knowledge.finder(), knowledge.passages()) if knowledge else (None, None)
        return Checker(
            self._modules.decomposer, Sources(Library(self._passage_models, passages), finder, self._read)
        )

    def _noted(self, results: list[_Result]) -> list[_Result]:
        note = self._modules.knowledge.note if self._modules.knowledge else None
        return [replace(one, note=note) for one in results] if note else results

    def _explain(self, pairs: Sequence[Pair]) -> list[Verdict]:
        if self._modules.knowledge:
            self._modules.knowledge.refresh()
        statements, settle = [pair.hypothesis for pair in pairs], partial(self._settle, pairs)
        if self._modules.verbatim:
            return list(map(_verdict, pairs, settle(list(enumerate(statements)))))
        results = by_sentence(statements, settle, partial(_grounds, pairs), self._read)
        return self._noted(list(map(_verdict, pairs, results)))

    def _settle(self, pairs: Sequence[Pair], sentences: Sequence[tuple[int, str]]) -> list[Derivation]:
        asked = [pairs[index] for index, _ in sentences]
        found = self._judge([(pairs[index].premise, sentence) for index, sentence in sentences])
        if self._bridges and (knowledge := self._modules.knowledge):
            found = self._bridges(found, [pair.premise for pair in asked], knowledge.finder())
        if not self._modules.verbatim:
            found = self._among_others(found, asked)
        return shown(found, self._modules.neural)

    def _among_others(self, found: list[Derivation], pairs: Sequence[Pair]) -> list[Derivation]:
        """NSnet may miss a sentence that the premise repeats, or be sure of one with few of its words."""
        loose = {}
        for n, (one, pair) in enumerate(zip(found, pairs, strict=True)):
            if quote := quotation(pair.premise, one.text, pair.hypothesis, one.label):
                note, cited = "the premise says so word for word", [Evidence(quote, 1, None)]
                rows = [row.settled(CERTAIN, Method.QUOTE, note, cited) for row in one.parts]
                found[n] = Derivation.of_parts(one.text, rows)
            elif one.text != pair.hypothesis and _is_loose(one):
                loose[n] = one.excerpt, one.text
        for n, reading in zip(loose, self._read(list(loose.values())) if loose else (), strict=True):
            if likeliest(reading) != found[n].label:
                notes = dict.fromkeys(range(len(found[n].parts)), "a second reading disagrees")
                found[n] = withdrawn(found[n], Method.READING, notes)
        return found

    def _read(self, pairs: Sequence[tuple[str, str]]) -> Floats:
        """A second reading. The scorer is far better than the neural module at ordinary prose."""
        has_none = self._scorer is no_scorer
        return read_whole(self._modules.neural, pairs) if has_none else self._scorer().read(pairs)


def _is_loose(found: Derivation) -> bool:
    is_settled = found.label != Label.NEUTRAL and not found.rests_on_facts
    return is_settled and fmean(row.matcher for row in found.parts) < FEW_WORDS


def _verdict(asked: Pair | Claim, found: Derivation) -> Verdict:
    chances = {label.value: rounded(one) for label, one in zip(Label, found.probabilities, strict=True)}
    return Verdict(asked.id, found.text, found.rows, found.label, chances)


def _grounds(pairs: Sequence[Pair], index: int, stretch: str, parts: Sequence[Derivation]) -> str | None:
    premise, rows = pairs[index].premise, [row for part in parts for row in part.rows]
    return None if repeats(premise, stretch) else find_passage(premise, rows).text


def _to_records(records: Iterable[object], id_prefix: str) -> Iterator[Problem]:
    for number, record in enumerate(records, 1):
        try:
            yield to_record(record, f"{id_prefix}{number}")
        except InputError as error:
            raise InputError(f"record {number}: {error}") from None
