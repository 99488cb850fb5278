"""The words of a text, and the numbers that a trained encoder knows them by.

A change to `split_words` or to the hashing spoils every stored encoder.
"""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import islice, pairwise
from typing import TypeVar

from xxhash import xxh3_64_intdigest

T = TypeVar("T")

MAX_WORDS = 2048
"""The rest of a longer text is not read, which bounds time and memory."""
PADDING = 0

_WORD = re.compile(r"[^\W_]+|[^\w\s\ud800-\udfff]")
_PLAIN_QUOTES = str.maketrans("’‘“”", "''\"\"")
# So that "isn't", and "is n't" from a tokenised corpus, read as "is not".
_CONTRACTION = re.compile(r"\b(ca|wo) ?n't\b|n't\b")
_SPELT_OUT = {"ca": "can not", "wo": "will not", None: " not"}
_SHARED_ROWS = 512


def split_words(text: str) -> list[str]:
    """Words and punctuation marks, in lower case."""
    plain = unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).casefold()
    spelt = _CONTRACTION.sub(lambda match: _SPELT_OUT[match[1]], plain)
    return [match[0] for match in islice(_WORD.finditer(spelt), MAX_WORDS)]


class Vocabulary:
    """Row 0 is padding, then come `words`, and then rows that all other words share by their hash.

    Rare words train the shared rows, and an invented name stays nearer to itself than to most others.
    """

    def __init__(self, words: Sequence[str] = (), ngrams: Iterable[Sequence[int]] = ()) -> None:
        self.words = list(words)
        self.ngrams = [tuple(ngram) for ngram in ngrams]
        """The most frequent runs of two and three words."""
        self._rows = {word: row for row, word in enumerate(self.words, 1)}

    @classmethod
    def count(cls, sentences: Sequence[Sequence[str]], size: int, ngrams: int = 0) -> "Vocabulary":
        """The `size` most frequent of the words that occur twice or more, and likewise the n-grams."""
        known = cls(_commonest(Counter(word for words in sentences for word in words), size))
        runs: Counter[tuple[int, ...]] = Counter()
        for rows in map(known.rows, sentences if ngrams else ()):
            runs.update(pairwise(rows))
            runs.update(zip(rows, rows[1:], rows[2:], strict=False))
        return cls(known.words, _commonest(runs, ngrams))

    def __len__(self) -> int:
        return 1 + len(self.words) + _SHARED_ROWS

    def rows(self, words: Iterable[str]) -> list[int]:
        shared = 1 + len(self.words)
        return [
            self._rows.get(word) or shared + xxh3_64_intdigest(word.encode()) % _SHARED_ROWS for word in words
        ]


def _commonest(counts: Counter[T], size: int) -> list[T]:
    return [key for key, count in counts.most_common(size) if count > 1]
