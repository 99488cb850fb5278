"""Texts compared by their words, where a parser may have moved or inflected them."""

from collections.abc import Sequence
from functools import lru_cache

from nsqa.language.clauses.lexicon import WORDS
from nsqa.language.morphology import noun_lemma, singulars, verb_lemma
from nsqa.language.negation import NEGATIONS
from nsqa.language.questions.lexicon import FUNCTION_WORDS
from nsqa.language.words import all_words, is_stop_word, stem

_JOINTS = [*FUNCTION_WORDS, *WORDS.connectives, *WORDS.conjunctions, "as well as", "even", "s ll re ve d m"]
_IDLE = frozenset(stem(word) for word in all_words(" ".join(_JOINTS)) if word not in NEGATIONS)


def flat(text: str) -> str:
    return " ".join(text.split())


def beyond(text: str, *others: str) -> list[str]:
    """Its words that the others lack in any form, less those that rewording may add or drop."""
    known = {word for other in others for word in all_words(other)}
    stems = _IDLE | set(map(stem, known))
    new = [word for word in all_words(text) if not is_stop_word(word) and stem(word) not in stems]
    forms = {form for word in known for form in word_forms(word)} if new else set()
    return [word for word in dict.fromkeys(new) if forms.isdisjoint(word_forms(word))]


def has_swap(words: Sequence[str], others: Sequence[str]) -> bool:
    """Whether two words have changed places. A parser may only move a phrase, as to the front or the end.

    Only the words that each has once are placed.
    """
    shared = [word for word in others if words.count(word) == others.count(word) == 1]
    places = [shared.index(word) for word in words if word in shared]
    is_around = any(max(places[:at]) > own > min(places[at + 1 :]) for at, own in enumerate(places[1:-1], 1))
    is_pair = sum(at != own for at, own in enumerate(places)) == 2
    return is_around or (is_pair and sorted(words) == sorted(others))


@lru_cache(maxsize=4096)
def word_forms(word: str) -> frozenset[str]:
    return frozenset({word, verb_lemma(word), noun_lemma(word) or word, *singulars(word)})
