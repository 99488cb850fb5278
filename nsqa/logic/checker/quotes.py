"""Each quote stands where it says, and the `text` that was read is what the source says there."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from nsqa.documents import text_document
from nsqa.documents.json_record import record_passages
from nsqa.errors import InputError
from nsqa.formats.datasets.tasks import Problem
from nsqa.language.questions.stems import split_stem
from nsqa.language.verbatim import wording
from nsqa.logic.checker.sources import Original, Originals
from nsqa.logic.checker.step import UnsoundError, naming, require
from nsqa.logic.checker.words import beyond, flat
from nsqa.records import Evidence, Fact, Pair, Passage, Question, Source, Stance
from nsqa.records.citations import cited_place
from nsqa.records.passages import PASSAGE_BREAK

_BREAK = re.compile(r"\r\n?|\n")


class Standing(NamedTuple):
    says: str = ""
    """The whole sentence, row or tuple. Empty if the source does not assert it, or if it is only a part."""
    fact: Fact | None = None
    headings: str = ""


class Quotes:
    """For one result. One that `is_early` was saved before evidence had its own words and its section."""

    def __init__(self, originals: Originals, problem: Problem | None, *, is_early: bool) -> None:
        self._originals, self._problem, self._is_early = originals, problem, is_early

    @property
    def setting(self) -> str:
        """What a question says besides asking."""
        return split_stem(self._problem.stem).context if isinstance(self._problem, Question) else ""

    def source(self, file: str | None, passage: str | None = None) -> Sequence[Passage]:
        return (_as_source(self._given(passage)) if file is None else self._originals[file]).passages

    def check(self, evidence: Evidence) -> Standing:
        with naming(f"quote at {cited_place(evidence.to_dict())}", evidence.quote):
            if evidence.source:
                require(not (evidence.span or evidence.passage or evidence.within), "it has two places")
                return self._in_file(evidence, evidence.source)
            return self._in_given(evidence)

    def _in_file(self, evidence: Evidence, place: Source) -> Standing:
        original = self._originals[place.file]
        for passage, words, standing in _readings(original, place.line, evidence.text):
            if (words, passage.source.section) == (evidence.quote, place.section):
                return standing
        for fact in original.facts_at.get(place.line, ()):
            is_placed = self._is_early or (fact.sentence, fact.source.section) == (
                evidence.quote,
                place.section,
            )
            is_parsed = not fact.predicate and not beyond(evidence.text, fact.text)
            if is_placed and (is_parsed or evidence.text in (fact.text, fact.sentence.removesuffix("."))):
                return Standing(fact.text, fact)
        raise UnsoundError("the source does not say that there")

    def _in_given(self, evidence: Evidence) -> Standing:
        text, problem, quote = self._given(evidence.passage), self._problem, flat(evidence.quote)
        within = "premise" if isinstance(problem, Pair) else "context"
        require(evidence.within == within or self._is_early, f"it is not said to be from the {within}")
        require(not evidence.step, "only stored facts make a path")
        if evidence.span is None:  # a sentence that sets a question up has none
            setting = f"{self.setting}\n\n{text * self._is_early}"
            require(quote in flat(setting) and quote == flat(evidence.text), "it has no place in the input")
            return Standing(quote * (wording(quote) in map(wording, _sentences(setting))))
        require(evidence.passage or not (problem and problem.passage_ids), "it names no passage")
        start, end = evidence.span
        is_there = 0 <= start < end <= len(text) and text[start:end] == evidence.quote
        require(is_there, f"the {within} does not have it from {start} to {end}")
        line = len(_BREAK.findall(text, 0, start)) + 1
        for _, words, standing in _readings(_as_source(text), line, evidence.text):
            if quote in (flat(words), flat(_BREAK.split(text)[line - 1])):
                return standing
        require(flat(evidence.text) == quote, f"the {within} does not say {evidence.text!r:.80} there")
        return Standing()

    def _given(self, passage: str | None) -> str:
        if (problem := self._problem) is None:
            raise InputError("it cites its premise or context. Name the file that has those with --input.")
        text = problem.premise if isinstance(problem, Pair) else problem.context
        if passage is None:
            return text
        require(passage in problem.passage_ids, f"the input has no passage {passage}")
        return text.split(PASSAGE_BREAK)[problem.passage_ids.index(passage)]


@lru_cache(maxsize=64)
def _as_source(text: str) -> Original:
    return Original(list(record_passages(text) or text_document(text).passages))


def _sentences(text: str) -> list[str]:
    return [passage.quote(one) for passage in _as_source(text).passages for one in passage.sentences]


def _readings(original: Original, line: int, text: str) -> Iterator[tuple[Passage, str, Standing]]:
    """The sentences and rows of that line which are read as `text`, perhaps after their lead-in."""
    for passage in original.passages_at.get(line, ()):
        own = [(passage.quote(one), one.completed) for one in passage.sentences if one.line == line]
        for words, completed in [(passage.text, passage.body)] if passage.columns else own:
            said, lead_in = completed or words, passage.lead_in
            if flat(text) in (flat(" ".join([*one, said])) for one in ((), lead_in, lead_in[:-1])):
                says = said * (passage.stance == Stance.ASSERTED)
                yield passage, words, Standing(says, headings=": ".join(passage.headings))
