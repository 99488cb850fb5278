"""Exact match and token F1, as SQuAD's official script defines them (Rajpurkar et al., 2016 and 2018)."""

import re
import string
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


class TextScores(NamedTuple):
    exact_match: float
    f1: float


def answer_tokens(text: str) -> list[str]:
    """In lower case, without ASCII punctuation and articles."""
    return re.sub(r"\b(a|an|the)\b", " ", text.lower().translate(_NO_PUNCTUATION)).split()


def token_f1(answer: str, gold: str) -> float:
    given, wanted = answer_tokens(answer), answer_tokens(gold)
    if not given or not wanted:
        return float(given == wanted)
    return 2 * (Counter(given) & Counter(wanted)).total() / (len(given) + len(wanted))


def text_scores(answer: str | None, golds: Iterable[str]) -> TextScores:
    """Each against the gold answer that suits it best. With no gold answer, only no answer is right."""
    answer, wanted = answer or "", [gold for gold in golds if answer_tokens(gold)] or [""]
    return TextScores(
        float(answer_tokens(answer) in map(answer_tokens, wanted)),
        max(token_f1(answer, gold) for gold in wanted),
    )
