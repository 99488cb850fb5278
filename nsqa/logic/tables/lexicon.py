"""The word lists of lexicon.toml, and how a text is cut into the words that are compared."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from nsqa.language.word_lists import WordLists, entries, read_beside
from nsqa.language.words import stem

Words = tuple[str, ...]

_TABLES = read_beside(__file__, "lexicon")
WORD = re.compile(r"(?<=\w)['’]s\b|(?<=s)['’](?!\w)|n['’]t\b|(?:(?!n['’]t\b)[^\W_])+|[<>=≤≥%#+*&$€£¥]")
_HUMPS = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_SAME = {"&": "and", "n't": "not", "'": "'s"}


@lru_cache(maxsize=1 << 16)
def folded(word: str) -> str:
    """Without case and accents."""
    plain = "".join(one for one in unicodedata.normalize("NFKD", word) if not unicodedata.combining(one))
    return _SAME.get(plain := plain.casefold().replace("’", "'"), plain)


def words_of(text: str) -> Words:
    return tuple(map(folded, WORD.findall(text)))


def stems_of(words: Iterable[str]) -> Words:
    """With abbreviations spelled out."""
    return tuple(stem(part) for word in words for part in _TABLES["abbreviations"].get(word, word).split())


def name_words(name: str) -> Words:
    """Of a column or a table: "UnitPrice" and "unit_price" are two words."""
    return words_of(_HUMPS.sub(" ", name))


def _phrases(listing: str) -> list[Words]:
    return [("'s",) if one == "'s" else words_of(one) for one in entries(listing)]


class Topic(NamedTuple):
    names: frozenset[Words]
    nouns: frozenset[Words]
    """Both as stems."""
    verbs: frozenset[Words]
    high: frozenset[Words]
    low: frozenset[Words]


def _topic(entry: str) -> Topic:
    names, nouns, *rest = map(_phrases, entry.split("|"))
    return Topic(frozenset(map(stems_of, names)), frozenset(map(stems_of, nouns)), *map(frozenset, rest))


TOPICS = {name: _topic(entry) for name, entry in _TABLES["topics"].items()}
KINDS = WordLists(_TABLES["kinds"])
WORDS = WordLists(_TABLES["words"])
STEMS = {name: frozenset(map(stems_of, _phrases(listing))) for name, listing in _TABLES["words"].items()}
PROGRESS = entries(_TABLES["progress"]["statuses"])
CUES = [(phrase, tag) for tag, listing in _TABLES["cues"].items() for phrase in _phrases(listing)]
IMPLIED = [
    (topics.split(), meant.strip(), frozenset(map(stems_of, _phrases(phrases))))
    for topics, meant, phrases in (entry.split("|") for entry in _TABLES["implied"].values())
]
PHRASES: dict[str, list[str]] = {
    key.replace("_", " "): one.split() for key, one in _TABLES["phrases"].items()
}
