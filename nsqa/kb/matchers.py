"""How alike a sub-fact and a stored fact are, from 0 to 1: the three matchers of Kang et al., 2018."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from functools import lru_cache, partial
from itertools import chain
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from nsqa.encoders.word_vectors import UNKNOWN, Vectors, WordVectors, spacy_vectors
from nsqa.errors import choose
from nsqa.language.words import content_forms, stem
from nsqa.records import Fact, SubFact

Scores = NDArray[np.float32]
Words = tuple[str, ...]

# Sources cut "X is a kind of Y" in different places, and all mean "X is a Y".
_IS_A = re.compile(r"(?:is|are)(?: an?)?(?: (?:kind|type)s? of)?", re.IGNORECASE)
_KIND_OF = re.compile(r"^(?:an? )?(?:kind|type)s? of ", re.IGNORECASE)


class Matcher(Protocol):
    def score(self, sub_fact: SubFact, facts: Sequence[Fact]) -> Scores:
        """(facts,), each from 0 to 1."""


@lru_cache(maxsize=1 << 16)
def _words(text: str) -> Words:
    """The set of content words: one form for each stem."""
    return tuple({stem(form): form for form in content_forms(text)}.values())


@lru_cache(maxsize=1 << 16)
def _slots(subject: str, predicate: str, object: str) -> tuple[Words, Words, Words]:
    if _IS_A.fullmatch(predicate):
        predicate, object = "is", _KIND_OF.sub("", object)
    return _words(subject), _words(predicate), _words(object)


class _WordSets:
    """One set of words against many, none of them empty, as places in their joint vocabulary."""

    def __init__(self, one: Words, many: Sequence[Words]) -> None:
        words = [*one, *chain.from_iterable(many)]
        places = {word: place for place, word in enumerate(dict.fromkeys(words))}
        self.vocabulary = list(places)
        stems: dict[str, int] = {}
        self.stems = np.array([stems.setdefault(stem(word), len(stems)) for word in places])
        self.one, self.many = np.split(np.array([places[word] for word in words]), [len(one)])
        self.sizes = np.array([len(other) for other in many])
        self.starts = self.sizes.cumsum() - self.sizes

    def same_stem(self) -> NDArray[np.bool_]:
        """(one, vocabulary)"""
        same: NDArray[np.bool_] = self.stems[self.one, None] == self.stems
        return same

    def jaccard(self, likeness: Scores) -> Scores:
        """shared / (|A| + |B| - shared), where each word shares its best `likeness` (one, vocabulary)."""
        pairs = likeness[:, self.many]
        forward = np.maximum.reduceat(pairs, self.starts, axis=1).sum(axis=0)
        backward = np.add.reduceat(pairs.max(axis=0), self.starts)
        # No more can be shared than the smaller set holds.
        shared = np.minimum(forward, backward)
        scores: Scores = shared / (len(self.one) + self.sizes - shared)
        return scores


class _SlotMatcher(ABC):
    """Compares whole texts or, with `tuple_structure`, averages over subject, predicate and object."""

    def __init__(self, *, tuple_structure: bool = False) -> None:
        self.tuple_structure = tuple_structure

    def score(self, sub_fact: SubFact, facts: Sequence[Fact]) -> Scores:
        scores = np.zeros(len(facts), dtype=np.float32)
        # A text that was kept in one piece has no slots to compare.
        slotted = self.tuple_structure and bool(sub_fact.predicate)
        tuples = np.array([slotted and bool(fact.predicate) for fact in facts], dtype=np.bool_)
        if tuples.any():
            scores[tuples] = self._by_slot(sub_fact, [facts[row] for row in np.flatnonzero(tuples).tolist()])
        if not tuples.all():
            texts = [_words(facts[row].text) for row in np.flatnonzero(~tuples).tolist()]
            scores[~tuples] = self._against(_words(sub_fact.text), texts)
        return scores.clip(0, 1).round(5)  # rounding noise must not decide between equal facts

    def _by_slot(self, sub_fact: SubFact, facts: Sequence[Fact]) -> Scores:
        columns = zip(*(_slots(fact.subject, fact.predicate, fact.object) for fact in facts), strict=True)
        total, slots = np.zeros((2, len(facts)), dtype=np.float32)
        own = _slots(sub_fact.subject, sub_fact.predicate, sub_fact.object)
        for one, many in zip(own, columns, strict=True):
            total += self._against(one, many)
            slots += [bool(one or other) for other in many]  # a slot that both leave empty does not count
        return np.asarray(total / np.maximum(slots, 1), dtype=np.float32)

    def _against(self, one: Words, many: Sequence[Words]) -> Scores:
        scores = np.zeros(len(many), dtype=np.float32)
        if one and (filled := [row for row, other in enumerate(many) if other]):
            scores[filled] = self._compare(_WordSets(one, [many[row] for row in filled]))
        return scores

    @abstractmethod
    def _compare(self, sets: _WordSets) -> Scores: ...


class WordOverlap(_SlotMatcher):
    """The Jaccard index of the two sets of stems."""

    def _compare(self, sets: _WordSets) -> Scores:
        return sets.jaccard(sets.same_stem().astype(np.float32))


class _EmbeddingMatcher(_SlotMatcher):
    def __init__(self, vectors: WordVectors | None = None, *, tuple_structure: bool = False) -> None:
        super().__init__(tuple_structure=tuple_structure)
        self._vectors = vectors

    @property
    def vectors(self) -> WordVectors:
        return self._vectors or spacy_vectors()

    def _embed(self, words: Sequence[str]) -> Vectors:
        """(words, dimensions); zero for an unknown word, and for a number, or 100 would pass for 900."""
        vectors = self.vectors
        rows = np.array([vectors.find(word)[0] if word[0].isalpha() else UNKNOWN for word in words])
        embedded: Vectors = vectors.table[rows]
        embedded[rows == UNKNOWN] = 0
        return embedded


class EmbeddingAverage(_EmbeddingMatcher):
    """The cosine of the mean word vectors. A stem with no vector has an axis of its own."""

    def _compare(self, sets: _WordSets) -> Scores:
        known = self._embed(sets.vocabulary)
        unknown = np.count_nonzero(known, axis=1) == 0
        axes = unknown[:, None] & (sets.stems[:, None] == np.unique(sets.stems[unknown]))
        embedded = np.hstack([known, axes * np.float32(self.vectors.typical_length)])
        one = embedded[sets.one].sum(axis=0)
        many = np.add.reduceat(embedded[sets.many], sets.starts)
        cosines: Scores = many @ one / np.maximum(np.linalg.norm(many, axis=1) * np.linalg.norm(one), 1e-12)
        return cosines.clip(0, 1)


class EmbeddingOverlap(_EmbeddingMatcher):
    """A soft Jaccard index: a word counts by its best cosine on the other side, and fully for its stem."""

    def _compare(self, sets: _WordSets) -> Scores:
        embedded = self._embed(sets.vocabulary)
        lengths = np.maximum(np.sqrt(np.einsum("wd,wd->w", embedded, embedded)), 1e-12)
        cosines = embedded[sets.one] @ embedded.T / (lengths[sets.one, None] * lengths)
        return sets.jaccard(np.maximum(cosines, sets.same_stem()))


MATCHERS: dict[str, Callable[[], Matcher]] = {
    "word-overlap": WordOverlap,
    "word-overlap-tuple": partial(WordOverlap, tuple_structure=True),
    "embedding-average": EmbeddingAverage,
    "embedding-average-tuple": partial(EmbeddingAverage, tuple_structure=True),
    "embedding-overlap": EmbeddingOverlap,
    "embedding-overlap-tuple": partial(EmbeddingOverlap, tuple_structure=True),
}
DEFAULT_MATCHER = "word-overlap"  # needs no parser, and ranks gold facts highest


def make_matcher(name: str) -> Matcher:
    return choose("matcher", name, MATCHERS)()
