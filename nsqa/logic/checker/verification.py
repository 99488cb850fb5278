"""`verify`: saved results, checked against their sources."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from nsqa.errors import InputError
from nsqa.formats.content import StrPath
from nsqa.formats.datasets.tasks import Problem, problems_of
from nsqa.formats.predictions.saved import read_results
from nsqa.formats.read_options import ReadOptions
from nsqa.kb import KnowledgeBase
from nsqa.logic.checker.results import check_result
from nsqa.logic.checker.sources import Originals
from nsqa.logic.checker.step import UnsoundError, require
from nsqa.records import Explained, Record, StepKind

_NAMED = 5  # files, in a note


@dataclass(frozen=True, slots=True)
class ResultFault(Record):
    id: str
    line: int
    cause: str
    """With the sub-fact, and the step or the quote."""


@dataclass(frozen=True, slots=True)
class Verification(Record):
    """Steps are counted over the results that hold."""

    holds: bool
    results: int
    quotes: int
    exact: int
    """Rules, table operations, is-a paths and comparisons of values."""
    readings: int
    """The steps that rest on a model's reading, which only a reader can judge."""
    faults: tuple[ResultFault, ...]
    """The first of each result."""
    notes: tuple[str, ...]
    """What was taken on trust."""

    def __bool__(self) -> bool:
        return self.holds

    def lines(self) -> list[str]:
        """For a person."""
        word, held = "OK" if self.holds else "FAILED", self.results - len(self.faults)
        return [
            *(f"Result {one.id} (line {one.line}): {one.cause}." for one in self.faults),
            f"{word}: {held:,} of {self.results:,} results hold.",
            f"Steps: {self.quotes:,} quoted, {self.exact:,} exact, {self.readings:,} on a model's reading.",
            *(f"Note: {one}" for one in self.notes),
        ]


def verify(
    results: StrPath | Explained | Iterable[object],
    kb: StrPath | KnowledgeBase | None = None,
    *,
    input: StrPath | Iterable[object] | None = None,
    id_prefix: str = "",
    columns: str | Mapping[str, str | int] | None = None,
    encoding: str | None = None,
    skip_bad: bool = False,
) -> Verification:
    """Check a file of results, or results or their dicts, with no model.

    `kb` is what they cite, if not the starter base. `input` and the options after it are as for `predict`.
    """
    originals = Originals(kb.folder if isinstance(kb, KnowledgeBase) else kb)
    problems = defaultdict[str, deque[Problem]](deque)
    reading = ReadOptions(columns, encoding, skip_bad)
    for one, _ in () if input is None else problems_of(input, reading, id_prefix):
        problems[one.id].append(one)
    counts, faults = Counter[str](), []
    for saved in read_results(results):
        counts["results"] += 1
        namesakes = problems[saved.result.id]
        namesakes.rotate(-1)  # results that share an id take its inputs in turn
        try:
            require(namesakes or input is None, "the input has no row with its id")
            counts += check_result(saved, namesakes[-1] if namesakes else None, originals)
        except UnsoundError as error:
            faults.append(ResultFault(saved.result.id, saved.line, str(error)))
        except InputError as error:
            raise InputError(f"result {saved.result.id!r:.60} cannot be checked: {error}") from None
    notes = _notes(originals.as_built, counts, has_input=input is not None)
    figures = counts["results"], counts["quotes"], counts["exact"], counts["readings"]
    return Verification(not faults, *figures, tuple(faults), tuple(notes))


def _notes(as_built: Sequence[str], counts: Counter[str], *, has_input: bool) -> Iterator[str]:
    if files := ", ".join(as_built[:_NAMED]) + ", ..." * bool(as_built[_NAMED:]):
        yield f"These files are out of reach, so their quotes were checked in the base as built: {files}"
    if counts[StepKind.RULE]:
        yield "Each rule follows as it was parsed. Only a person can tell that its sentences mean that."
    if counts[StepKind.TABLE]:
        yield "Each table operation gives its result. Only a person can tell that it is what was asked for."
    if set_aside := counts["set aside"]:
        yield f"Sentences that were set aside, as headings or as claiming nothing: {set_aside:,}."
    if not has_input:
        yield "With no --input, statements were not compared with what was asked."
