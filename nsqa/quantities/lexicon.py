"""The word lists of lexicon.toml."""

import re

from nsqa.language import words
from nsqa.language.word_lists import WordLists, entries, read_beside

_TABLES = read_beside(__file__, "lexicon")


def _forms(table: str) -> dict[str, str]:
    return {phrase: form for form, listing in _TABLES[table].items() for phrase in entries(listing)}


NUMBER_WORDS = WordLists(_TABLES["numbers"])
SCALES: dict[str, float] = _TABLES["scales"]
DENOMINATORS: dict[str, float] = _TABLES["denominators"]
BEFORE, BEFORE_YEAR, AFTER = _forms("before"), _forms("before_year"), _forms("after")
WORDS = WordLists(_TABLES["words"])
FUNCTION_WORDS = WORDS.prepositions | WORDS.auxiliaries | WORDS.determiners | WORDS.other_function_words

REACH = 60
"""How many characters before a number are looked at, so that reading a text takes linear time."""

_LETTERS = re.compile(r"[^\W\d_]+")
_LAST_WORD = re.compile(r"\b([^\W\d_]+)\s+$")
_NEXT_WORD = re.compile(r"\s+([^\W\d_]+)")


def plain_words(text: str) -> list[str]:
    """The runs of letters, in lower case."""
    return _LETTERS.findall(text.lower())


def key(phrase: str) -> str:
    """The list entry that `any_of` matched as `phrase`."""
    return " ".join(phrase.lower().replace("-", " ").split())


def search_before(pattern: re.Pattern[str], text: str, position: int) -> re.Match[str] | None:
    """Search the text just before `position`, where `$` matches."""
    return pattern.search(text, max(0, position - REACH), position)


def word_before(text: str, position: int) -> str:
    """The word that only space parts from `position`, as it is written; or nothing."""
    found = search_before(_LAST_WORD, text, position)
    return found[1] if found else ""


def word_after(text: str, position: int) -> str:
    found = _NEXT_WORD.match(text, position)
    return found[1] if found else ""


def stem(word: str) -> str:
    word = word.lower()
    return words.stem(_TABLES["singulars"].get(word, word))


MEASURE_STEMS = frozenset(map(stem, WORDS.measure_nouns))
