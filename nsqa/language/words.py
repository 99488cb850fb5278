"""The words by which texts are compared. No model is loaded."""

import re
import unicodedata
from functools import lru_cache

import Stemmer
from xxhash import xxh3_64_hexdigest

from nsqa.language.word_lists import read_beside
from nsqa.runtime.text_cache import for_short_texts

_LISTS = read_beside(__file__, "words")
_STOP_WORDS = frozenset(_LISTS["stop_words"].split())
IRREGULAR: dict[str, str] = _LISTS["irregular"]

_RULES_VERSION = 1  # raise it with any change to this file that changes a text's words
FINGERPRINT = f"{_RULES_VERSION}/{xxh3_64_hexdigest(repr(_LISTS).encode())}/{Stemmer.version().split('.')[0]}"
"""A word index that was made under another fingerprint is made again."""

_PLAIN_MARKS = str.maketrans("’‘−", "''-")
_CONTRACTED_NOT = re.compile(r"\b(?:cannot|can't|won't|shan't)\b|n't\b")
_CLITIC = re.compile(r"(?<=\w)'(?:s|re|ve|ll|d|m)\b")
_THOUSANDS_COMMA = re.compile(r"(?<=\d),(?=\d{3}\b)")
# A number keeps its sign and decimals; the dash of "10-20" or "carbon-14" is no sign.
_WORD = re.compile(r"(?:(?<![\w-])-)?\d+(?:\.\d+)?|[^\W_]+")


def all_words(text: str) -> list[str]:
    """Every word and number, in lower case, with "n't" spelled out."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_PLAIN_MARKS)
    text = text.casefold()
    if "'" in text or "cannot" in text:
        text = _CLITIC.sub("", _CONTRACTED_NOT.sub(" not", text))
    if text.replace(" ", "").isalpha():  # most texts, and several times quicker
        return text.split()
    return _WORD.findall(_THOUSANDS_COMMA.sub("", text))


def is_stop_word(word: str) -> bool:
    return word in _STOP_WORDS


def content_forms(text: str) -> tuple[str, ...]:
    """The words that carry meaning, unstemmed. A text of nothing but stop words keeps them."""
    words = all_words(text)
    return tuple([word for word in words if word not in _STOP_WORDS] or words)


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    # A stemmer object is not safe to share between threads, and costs next to nothing to make.
    return str(Stemmer.Stemmer("english", 0).stemWord(IRREGULAR.get(word, word)))


@for_short_texts
def content_words(text: str) -> tuple[str, ...]:
    """Lower-cased stems without stop words. Negations, quantifiers and numbers are kept."""
    return tuple(map(stem, content_forms(text)))
