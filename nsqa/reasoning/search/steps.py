"""A step of a chain, and a table of steps by their words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nsqa.kb.finder import ConceptPath
from nsqa.kb.links import IS_A, in_fact, in_sentence
from nsqa.kb.words import content_words
from nsqa.models.neural import Floats
from nsqa.parsing import split_sentences
from nsqa.reasoning.search.vocabulary import FILLERS, STRUCTURAL_VERBS, Terms, unmatched
from nsqa.records import Evidence, Fact


def terms_of(text: str) -> Terms:
    return frozenset(content_words(text))


@dataclass(frozen=True)
class Step:
    """One stored fact, or a whole path of the concept graph said as one sentence."""

    text: str
    facts: tuple[Fact, ...]
    terms: Terms
    path: ConceptPath | None = None

    @classmethod
    def of(cls, facts: Sequence[Fact], text: str = "", path: ConceptPath | None = None) -> "Step":
        text = text or facts[0].text
        return cls(text, tuple(facts), terms_of(text), path)

    @cached_property
    def things(self) -> Terms:
        """Its terms without the verb. Steps are linked by the things that they name."""
        return self.terms - FILLERS - (terms_of(self.facts[0].predicate) if self.facts else frozenset())

    @cached_property
    def kind(self) -> tuple[Terms, Terms] | None:
        """The narrower and the wider kind, if all that it says is that one is the other."""
        if self.path and len(self.facts) > 1:
            return (terms_of(self.path.start), self.path.terms) if self.path.relation == IS_A else None
        for start, end, relation in (
            link for fact in self.facts for link in (*in_fact(fact), *in_sentence(fact.text))
        ):
            lower, upper = terms_of(start.name()), terms_of(end.name())
            if relation == IS_A and not unmatched(self.things - STRUCTURAL_VERBS, lower | upper):
                return lower, upper
        return None


Chain = tuple[Step, ...]


def given_steps(text: str) -> Chain:
    """The sentences of a premise or of a question's context: steps that rest on no stored fact."""
    sentences = (text[slice(*span)] for span in split_sentences(text))
    return tuple(Step(sentence, (), terms_of(sentence)) for sentence in sentences)


def held_terms(steps: Iterable[Step]) -> Terms:
    return frozenset().union(*(step.terms for step in steps))


def as_premise(steps: Iterable[Step]) -> str:
    return " ".join(f"{step.text.rstrip('. ')}." for step in steps)


def cite(steps: Iterable[Step], score: float) -> tuple[Evidence, ...]:
    cited = []
    for step in steps:
        path = step.text if len(step.facts) > 1 else None
        stored = [Evidence(fact.text, score, fact.source, path) for fact in step.facts]
        cited += stored or [Evidence(step.text, score, None)]
    return tuple(cited)


class StepTable:
    def __init__(self, steps: Sequence[Step], rarity: Callable[[str], float], more: Terms) -> None:
        """`more` are terms that get a column even if no step has them."""
        self.steps = steps
        self.columns = {term: n for n, term in enumerate(sorted(more.union(*(one.terms for one in steps))))}
        self.rarities = np.array([rarity(term) for term in self.columns], np.float32)
        self.holds = np.zeros((len(steps), len(self.columns)), np.float32)
        rows = np.repeat(np.arange(len(steps)), [len(step.terms) for step in steps])
        self.holds[rows, [self.columns[term] for step in steps for term in step.terms]] = 1

    def marks(self, terms: Iterable[str]) -> Floats:
        """1 in the terms' columns."""
        marked = np.zeros(len(self.columns), np.float32)
        marked[[self.columns[term] for term in terms]] = 1
        return marked
