"""The frozen word vectors that the paper's models read. A change here spoils every trained model."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

import numpy as np
import torch
from torch import Tensor

from nsqa.encoders.word_vectors import UNKNOWN, Vectors, glove_vectors, signature
from nsqa.language.words import is_stop_word, stem

Words = tuple[str, ...]

SIZE = 300
NULL = ""
"""Put before every text, so that a word with no counterpart has something to attend to."""

_TOKEN = re.compile(r"[^\W_]+|[^\w\s]")
_PLAIN_QUOTES = str.maketrans("’‘“”", "''\"\"")


def tokenize(text: str) -> Words:
    """Words and punctuation marks, in lower case."""
    return tuple(_TOKEN.findall(unicodedata.normalize("NFKC", text).translate(_PLAIN_QUOTES).casefold()))


def embed(words: Sequence[str], *, disguised: bool = False) -> Tensor:
    """(words, SIZE): each word's GloVe direction plus its signature.

    For training, content words are `disguised`: the same random axes are mirrored in all of them, in the
    signatures always and in GloVe half the time. Matching words still match, but cannot be memorised.
    """
    parts = torch.from_numpy(np.stack([_parts(word) for word in words]))
    if disguised:
        mirrors = torch.randint(2, (2, SIZE)) * 2 - 1
        if torch.rand(()) < 0.5:
            mirrors[0] = 1
        content = torch.tensor([word.isalnum() and not is_stop_word(word) for word in words])
        parts[content] *= mirrors
    return parts.sum(1)


@lru_cache(maxsize=1 << 15)
def _parts(word: str) -> Vectors:
    """(2, SIZE), each with a mean square of 1: GloVe's direction, if any, and signs drawn from the stem.

    In the pruned table "mitosis" shares its row with "meiosis", and "two" with "three". The signs keep such
    words apart, and make a word that the table lacks match itself.
    """
    glove = glove_vectors()
    row, _ = glove.find(word)
    direction = (
        np.zeros(SIZE) if row == UNKNOWN else glove.table[row] / np.sqrt(np.mean(glove.table[row] ** 2))
    )
    return np.array([direction, signature(stem(word), SIZE)], np.float32)
