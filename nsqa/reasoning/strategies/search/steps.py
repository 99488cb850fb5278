"""A step of a chain, and a table of steps by their words."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from nsqa.kb.concepts.links import IS_A, Stated, in_fact, in_sentence
from nsqa.kb.index.finder import ConceptPath
from nsqa.language.morphology import finite_tag
from nsqa.language.words import all_words, content_words
from nsqa.models.neural import Floats
from nsqa.parsing import split_sentences
from nsqa.reasoning.strategies.search.vocabulary import (
    FILLERS,
    PARTIAL_OPENERS,
    STRUCTURAL_VERBS,
    Terms,
    coined_terms,
    denies,
    unmatched,
)
from nsqa.records import Evidence, Fact

_PLAIN_CLAUSE = re.compile(r"((?:(?:an?|the|every|each|all) )?\w+) ((?:never )?\w+) ?(.*?)\.?", re.IGNORECASE)


def terms_of(text: str) -> Terms:
    return frozenset(content_words(text))


class Slots(NamedTuple):
    subject: str = ""
    predicate: str = ""
    object: str = ""


class IsALink(NamedTuple):
    names: tuple[str, str]
    """That of the narrower kind, and that of the wider."""
    lower: Terms
    upper: Terms

    @classmethod
    def of(cls, lower: str, upper: str) -> "IsALink":
        return cls((lower, upper), terms_of(lower), terms_of(upper))


def kind_in(text: str, known: Iterable[Stated] = ()) -> IsALink | None:
    """The is-a link that a sentence states, if it says nothing else."""
    for start, end, relation in (*known, *in_sentence(text)):
        kind = IsALink.of(start.name(), end.name())
        rest = terms_of(text) - FILLERS - STRUCTURAL_VERBS
        if relation == IS_A and not unmatched(rest, kind.lower | kind.upper):
            return kind
    return None


@dataclass(frozen=True)
class Step:
    """One stored fact, or a whole path of the concept graph said as one sentence."""

    text: str
    facts: tuple[Fact, ...]
    terms: Terms
    path: ConceptPath | None = None
    given: Evidence | None = None
    """How a sentence of a context is cited."""

    @classmethod
    def of(cls, facts: Sequence[Fact], text: str = "", path: ConceptPath | None = None) -> "Step":
        text = text or facts[0].text
        return cls(text, tuple(facts), terms_of(text), path)

    @property
    def is_from_passage(self) -> bool:
        return any(fact.passage is not None for fact in self.facts)

    @cached_property
    def slots(self) -> Slots:
        """Those of a lone fact. Parsers often fail on a coined subject; then the next word is its verb."""
        if len(self.facts) != 1:
            return Slots()
        fact = self.facts[0]
        guess = None if fact.predicate else _PLAIN_CLAUSE.fullmatch(fact.text)
        if guess and coined_terms(guess[1]) and not coined_terms(guess[2]):
            return Slots(*guess.groups())
        return Slots(fact.subject, fact.predicate, fact.object)

    @cached_property
    def things(self) -> Terms:
        """Its terms without the verb. Steps are linked by the things that they name."""
        return self.terms - FILLERS - terms_of(self.slots.predicate)

    @cached_property
    def is_particular(self) -> bool:
        """Whether its subject is only some of a kind: "my dog", "most birds", "the manager" who approved."""
        opener, *_ = *all_words(self.slots.subject), ""
        verb, *_ = *all_words(self.slots.predicate), ""
        is_event = opener in ("a", "an", "the") and finite_tag(verb) == "VBD" and verb not in ("was", "were")
        return is_event or opener in PARTIAL_OPENERS or opener.isdigit()

    @cached_property
    def kind(self) -> IsALink | None:
        """The is-a link, if that is all that it says."""
        if self.path and len(self.facts) > 1:
            return IsALink.of(self.path.start, self.path.end) if self.path.relation == IS_A else None
        return kind_in(self.text, in_fact(self.facts[0])) if self.facts else None


Chain = tuple[Step, ...]


def given_steps(text: str) -> Chain:
    """The sentences of a premise or of a question's context: steps that rest on no stored fact."""
    sentences = (text[slice(*span)] for span in split_sentences(text))
    return tuple(Step(sentence, (), terms_of(sentence)) for sentence in sentences)


def held_terms(steps: Iterable[Step]) -> Terms:
    return frozenset().union(*(step.terms for step in steps))


def is_denial(steps: Iterable[Step]) -> bool:
    return any(denies(step.text) for step in steps)


def as_premise(steps: Iterable[Step]) -> str:
    return as_sentences(step.text for step in steps)


def as_sentences(texts: Iterable[str]) -> str:
    return " ".join(f"{text.rstrip('. ')}." for text in texts)


def cite(steps: Iterable[Step], score: float) -> tuple[Evidence, ...]:
    cited = []
    for step in steps:
        path = step.text if len(step.facts) > 1 else None
        stored = [Evidence(fact.text, score, fact.source, path, fact.sentence) for fact in step.facts]
        cited += stored or [replace(step.given or Evidence(step.text, 0, None), score=score)]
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
