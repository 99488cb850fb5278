"""What each word of a statement counts for in the search."""

import re

from nsqa.encoders.word_vectors import UNKNOWN, spacy_vectors
from nsqa.kb.index.finder import FactFinder
from nsqa.language.word_lists import WordLists, read_beside
from nsqa.language.words import all_words, content_forms, stem

Terms = frozenset[str]

_LISTS = WordLists(read_beside(__file__, "words"))
FILLERS, DENIALS, STRUCTURAL_VERBS, PARTICULAR_OPENERS = (
    frozenset(map(stem, _LISTS[name]))
    for name in ("fillers", "denials", "structural_verbs", "particular_openers")
)
PARTIAL_OPENERS = _LISTS.partial_openers

NEGLIGIBLE = 1e-3
_DESCRIPTION = re.compile(
    r"\bthe (\w+) (?:that|which|who|where|\w+(?:ed|en|wn|de) (?:by|in|at|on|from))\b", re.I
)
_USUAL_RANK = 5000
_PARAPHRASE = 0.5  # the rarity given to an English word that the base lacks: it may have a synonym there


def word_weights(text: str, finder: FactFinder) -> dict[str, float]:
    """A term weighs much if it is rare both in the base and in English, as a user's own names are."""
    weights = {}
    for form in content_forms(text):
        term, (row, rank) = stem(form), spacy_vectors().find(form)
        weight = finder.rarity(term)
        if row != UNKNOWN and form.isalpha():
            weight = (weight if finder.frequency(term) else _PARAPHRASE) * (
                0.3 + 0.6 * rank / (rank + _USUAL_RANK)
            )
        weights[term] = NEGLIGIBLE if term in FILLERS else max(weight, NEGLIGIBLE)
    return weights


def coined_terms(text: str) -> Terms:
    """Those that are neither English words nor numbers."""
    forms = (form for form in content_forms(text) if form.isalpha())
    return frozenset(stem(form) for form in forms if spacy_vectors().find(form)[0] == UNKNOWN)


def described_nouns(text: str) -> list[str]:
    """As "town" is in "the town where Pip was born"."""
    return _DESCRIPTION.findall(text)


def unmatched(names: Terms, terms: Terms) -> Terms:
    """The names that `terms` lack. The plural of a coined word may have been stemmed amiss."""
    endings = ("", "s", "e", "es", "se")
    near = {f"{term}{ending}" for term in terms for ending in endings}
    near |= {term.removesuffix(ending) for term in terms for ending in endings}
    return names - near


def denies(text: str) -> bool:
    return not DENIALS.isdisjoint(map(stem, all_words(text)))
