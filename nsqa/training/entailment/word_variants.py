"""Sentences with one word changed for a word of like use. What that does to their meaning is left open."""

import random
import re
from collections import Counter
from collections.abc import Iterator, Sequence

import numpy as np

from nsqa.encoders.word_vectors import UNKNOWN, spacy_vectors

_WORD = re.compile(r"\b[A-Za-z]{3,}\b")
_FUNCTION_WORDS = 120  # by rank of frequency
_NEIGHBOURS = 8


def varied_sentences(texts: Sequence[str], rng: random.Random) -> Iterator[tuple[str, str]]:
    """Each text beside its variant, in either order. The new word is from the texts' own vocabulary."""
    vectors = spacy_vectors()
    counts = Counter(word.lower() for text in texts for word in _WORD.findall(text))
    words = [word for word in counts if (rank := vectors.find(word)[1]) != UNKNOWN and rank > _FUNCTION_WORDS]
    table = vectors.table[[vectors.find(word)[0] for word in words]]
    table /= np.linalg.norm(table, axis=1, keepdims=True).clip(min=1e-9)
    rows = {word: row for row, word in enumerate(words)}
    for text in texts:
        if not (places := [found for found in _WORD.finditer(text) if found[0].lower() in rows]):
            continue
        # A rare word is as likely to be changed as a frequent one.
        [place] = rng.choices(places, [1 / counts[found[0].lower()] for found in places])
        old = place[0].lower()
        nearest = (words[row] for row in np.argsort(-(table @ table[rows[old]]), kind="stable")[:30])
        others = [word for word in nearest if word[:4] != old[:4] and _ending(word) == _ending(old)]
        if others:
            new = rng.choice(others[:_NEIGHBOURS])
            changed = (
                text[: place.start()] + (new.title() if place[0].istitle() else new) + text[place.end() :]
            )
            yield (text, changed) if rng.random() < 0.75 else (changed, text)


def _ending(word: str) -> str:
    return next((ending for ending in ("ing", "ed", "ly", "s") if word[2:].endswith(ending)), "")
