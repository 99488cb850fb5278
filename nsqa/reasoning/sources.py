"""Where a proof may come from: passages, stored tuples, and the sentences that come with a question."""

from collections.abc import Sequence
from dataclasses import dataclass

from nsqa.kb.index.finder import FactFinder
from nsqa.reasoning.derivation import rounded
from nsqa.reasoning.reading.library import SHOWN, Library, worth_reading
from nsqa.reasoning.strategies.judge import Read
from nsqa.reasoning.strategies.search.steps import Chain, Step, cite, given_steps, terms_of
from nsqa.records import Evidence


@dataclass(frozen=True)
class Sources:
    library: Library
    finder: FactFinder | None
    read: Read
    """The scorer, which reads chains."""

    def given(self, context: str, setting: str, query: str) -> Chain:
        """The steps that rest on no stored fact: the setting, and the context's nearest sentences."""
        nearest = self.library.nearest([(self.library.shelves(context)[0], query)])[0] if context else []
        best = worth_reading(nearest)[:1]
        cited = (one for found in best for one in found.shelf.cited(found.excerpt.narrow(query), 0))
        return (*given_steps(setting), *(Step(one.text, (), terms_of(one.text), given=one) for one in cited))

    def nearest(self, queries: Sequence[tuple[str, str]]) -> list[tuple[Evidence, ...]]:
        """For each (context, query) that nothing settles, the nearest passages, or else tuples."""
        return [
            shown or self._nearest_facts(query)
            for shown, (_, query) in zip(self.library.shown(queries), queries, strict=True)
        ]

    def _nearest_facts(self, query: str) -> tuple[Evidence, ...]:
        terms = terms_of(query)
        facts = self.finder.facts(self.finder.matching(terms).best(SHOWN)[0].tolist()) if self.finder else []
        steps = (Step.of([fact]) for fact in facts)
        return tuple(cite([one], rounded(len(one.terms & terms) / len(terms)))[0] for one in steps)
