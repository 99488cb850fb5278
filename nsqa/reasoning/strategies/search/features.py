"""How each step bears on a question and a choice, as numbers for the selector."""

from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from itertools import pairwise

import numpy as np

from nsqa.encoders.word_average import WordAverage
from nsqa.language.words import all_words, content_forms, content_words, stem
from nsqa.models.neural import Floats
from nsqa.parsing import split_sentences
from nsqa.reasoning.strategies.search.steps import Step, StepTable, terms_of
from nsqa.reasoning.strategies.search.vocabulary import Terms

_WORDS = WordAverage()


def step_features(
    steps: Sequence[Step], question: str, choices: Sequence[str], rarity: Callable[[str], float]
) -> Floats:
    """(choices, steps, features)."""
    asked, offered = terms_of(question), own_terms(question, choices)
    table = StepTable(steps, rarity, asked.union(*offered))
    forms = {
        stem(form): form
        for text in (*(one.text for one in steps), *choices, question)
        for form in content_forms(text)
    }
    vectors = np.array([_vector(forms[term]) for term in table.columns], np.float32)
    matches = _StepOverlap(table, vectors.reshape(len(vectors), -1))
    shared = [
        *matches.overlap(asked),
        *matches.overlap(last_sentence_terms(question))[:2],
        matches.phrases(question),
        np.log1p(table.holds.sum(1)),
        np.log1p(table.holds @ table.rarities),
        *np.array([_style(step) for step in steps], np.float32).reshape(len(steps), 6).T,
    ]
    own = [matches.overlap(terms) for terms in offered]
    rows = []
    for index, (choice, terms) in enumerate(zip(choices, offered, strict=True)):
        rivals = [one[0] for other, one in enumerate(own) if other != index]
        rival = np.max([np.zeros(len(steps), np.float32), *rivals], 0)
        rows.append(
            [*shared, *own[index], matches.phrases(choice), *matches.overlap(asked | terms)[3:6], rival]
        )
    return np.array(rows, np.float32).transpose(0, 2, 1)


def last_sentence_terms(question: str) -> Terms:
    """That sentence mostly asks, and those before it set the scene."""
    start = max((start for start, _ in split_sentences(question)), default=0)
    return terms_of(question[start:]) & terms_of(question)


def own_terms(question: str, choices: Sequence[str]) -> list[Terms]:
    """What sets each choice apart: its words that neither the question nor every choice has, if any."""
    terms = [terms_of(choice) for choice in choices]
    common = frozenset.intersection(*terms) if len(terms) > 1 else frozenset()
    return [one - common - terms_of(question) or one - common or one for one in terms]


class _StepOverlap:
    def __init__(self, table: StepTable, vectors: Floats) -> None:
        self._table, self._vectors = table, vectors
        self._weighted = table.holds * table.rarities
        self._sizes = np.maximum(self._weighted.sum(1), 1e-6)
        self._meanings = _unit(self._weighted @ vectors)
        self._pairs = [set(pairwise(content_words(step.text))) for step in table.steps]
        self._rows, self._terms = np.nonzero(table.holds)

    def overlap(self, terms: Terms) -> list[Floats]:
        """For each step: how much of `terms` it holds, and they of it, by spelling and by meaning."""
        table, columns = self._table, sorted(self._table.columns[term] for term in terms)
        rarities = table.rarities[columns]
        total = max(rarities.sum(), 1e-6)
        alike = np.clip(self._vectors @ self._vectors[columns].T, 0, 1) ** 2  # (table's terms, terms)
        nearest = np.zeros((len(table.steps), len(columns)), np.float32)
        np.maximum.at(nearest, self._rows, alike[self._terms])
        held = self._weighted[:, columns].sum(1)
        return [
            held / total,
            nearest @ rarities / total,
            np.log1p(held),
            held / self._sizes,
            self._weighted @ alike.max(1, initial=0) / self._sizes,
            self._meanings @ _unit(rarities @ self._vectors[columns]),
            self._weighted[:, columns].max(1, initial=0),
            np.full(len(held), np.log1p(total)),
        ]

    def phrases(self, text: str) -> Floats:
        pairs = set(pairwise(content_words(text)))
        return np.log1p(np.array([len(pairs & own) for own in self._pairs], np.float32))


def _style(step: Step) -> Iterable[float]:
    """Signs of a clean general statement, or of a scrap from a web page."""
    fact, words = step.facts[0], step.text.split()
    return (
        fact.negated,
        fact.sentence.rstrip(".") == fact.text.rstrip("."),
        step.text[0].islower(),
        sum(word[0].isupper() for word in words[1:]) / len(words),
        sum(not word.isalpha() for word in words) / len(words),
        len(step.terms) / max(len(all_words(step.text)), 1),
    )


@lru_cache(maxsize=1 << 13)
def _vector(word: str) -> Floats:
    return _WORDS.encode([word])[0]  # type: ignore[no-any-return]


def _unit(vectors: Floats) -> Floats:
    return vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-6)  # type: ignore[no-any-return]
