"""A step of a chain, and a table of steps by their words."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from nsqa.kb.words import content_words
from nsqa.models.neural import Floats
from nsqa.parsing import split_sentences
from nsqa.records import Evidence, Fact

Terms = frozenset[str]


def terms_of(text: str) -> Terms:
    return frozenset(content_words(text))


@dataclass(frozen=True, slots=True)
class Step:
    """One stored fact, or a whole path of the concept graph said as one sentence."""

    text: str
    facts: tuple[Fact, ...]
    terms: Terms

    @property
    def things(self) -> Terms:
        """Its terms without the verb. Steps are linked by the things that they name."""
        return self.terms - terms_of(self.facts[0].predicate) if self.facts else self.terms

    @classmethod
    def of(cls, facts: Sequence[Fact], text: str = "") -> "Step":
        text = text or facts[0].text
        return cls(text, tuple(facts), terms_of(text))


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
