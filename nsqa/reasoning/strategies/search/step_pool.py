"""The steps from which chains are made, collected within a fixed budget of index lookups."""

from collections.abc import Iterable, Sequence
from weakref import WeakKeyDictionary

from nsqa.kb.index.finder import ConceptPath, FactFinder
from nsqa.kb.index.lexical import Postings
from nsqa.reasoning.strategies.search.steps import Step
from nsqa.reasoning.strategies.search.vocabulary import Terms
from nsqa.runtime.batch_cache import BatchCache

_MAX_TERMS = 40  # a longer fact is a paragraph, and would crowd out the others
_ANCHORS, _PER_ANCHOR = 4, 6
_LINKED, _PATHS = 8, 3
_COMMON = 1000  # a word that more facts hold links nothing

_KEPT_STEPS = 4096
_KEPT: WeakKeyDictionary[FactFinder, BatchCache[int, Step]] = WeakKeyDictionary()
"""Searches meet the same facts again and again, and a step remembers what was worked out about it."""


class StepPool:
    """Grows with each search. One pool serves all the choices of a question."""

    def __init__(self, finder: FactFinder) -> None:
        self.finder = finder
        self._kept = _KEPT.get(finder) or _KEPT.setdefault(finder, BatchCache(_KEPT_STEPS))
        self._ids: dict[str, int] = {}

    def fork(self) -> "StepPool":
        """A pool that knows what this one does, and whose searches leave this one as it is."""
        pool = StepPool(self.finder)
        pool._ids |= self._ids
        return pool

    def best(self, postings: Postings, k: int) -> list[Step]:
        return self._steps(postings.best(k)[0].tolist())

    def nearest(self, text: str, k: int) -> list[Step]:
        return self._steps(self.finder.nearest([text], k)[0])

    def anchored(self, terms: Terms, matching: Postings) -> list[Step]:
        """Facts on each of the rarest terms, which commoner words would otherwise crowd out."""
        known = sorted(
            (count, term) for term in terms if 0 < (count := self.finder.frequency(term)) <= _COMMON
        )
        found = (self.finder.matching([term]).joined(matching) for _, term in known[:_ANCHORS])
        return self._steps([fact for one in found for fact in one.best(_PER_ANCHOR)[0].tolist()])

    def linked(self, steps: Sequence[Step], wanted: Terms, matching: Postings) -> list[Step]:
        """New facts on the things that the steps name: those with a wanted word, and those that join most."""
        links = self.finder.matching(
            {term for step in steps for term in step.things - wanted if self._is_link(term)}
        )
        known = {self._ids.get(step.text) for step in steps}
        found: list[int] = []
        for postings in (links.joined(matching), links):
            best = postings.best(len(known) + _LINKED)[0].tolist()
            found += [one for one in best if one not in known][:_LINKED]
        return self._steps(found)

    def inherited(self, text: str, wanted: Terms, matching: Postings) -> list[Step]:
        """Paths up from the rarest things that the text names, and what is said of their kinds and wholes."""
        found: list[Step] = []
        for concept in self.finder.concepts(text)[:_ANCHORS]:
            above = self.finder.above(concept)
            links = {term for path in above for term in path.terms - wanted if self._is_link(term)}
            said = self.best(self.finder.matching(links).joined(matching), _PER_ANCHOR) if links else []
            useful = [path for path in above if any(path.terms <= one.terms | wanted for one in said)]
            found += [*said, *map(self._path, useful[:_PATHS]), *self._leading_to(wanted, concept)]
        return found

    def leading_to(self, wanted: Terms, texts: Iterable[str]) -> list[Step]:
        """Paths from the things that the texts name up to a wanted kind or whole."""
        concepts = dict.fromkeys(one for text in texts for one in self.finder.concepts(text)[:_ANCHORS])
        return [step for concept in concepts for step in self._leading_to(wanted, concept)]

    def _leading_to(self, wanted: Terms, concept: str) -> list[Step]:
        return [self._path(path) for path in self.finder.above(concept) if path.terms <= wanted][:_PATHS]

    def _path(self, path: ConceptPath) -> Step:
        return Step.of(*self.finder.spelled_out(path), path)

    def _is_link(self, term: str) -> bool:
        return 1 < self.finder.frequency(term) <= _COMMON

    def _steps(self, ids: Sequence[int]) -> list[Step]:
        steps = self._kept.get(ids, lambda new: (Step.of([fact]) for fact in self.finder.facts(new)))
        self._ids |= {steps[fact].text: fact for fact in ids}
        return [steps[fact] for fact in ids if len(steps[fact].terms) <= _MAX_TERMS]


def distinct(steps: Iterable[Step]) -> list[Step]:
    found: dict[str, Step] = {}
    for step in steps:
        found.setdefault(step.text, step)
    return list(found.values())
