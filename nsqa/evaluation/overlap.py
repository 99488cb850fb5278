"""How far an answer's words are the gold answer's, by SQuAD's definitions (Rajpurkar et al., 2016)."""

import re
import string
from collections import Counter

_NO_PUNCTUATION = str.maketrans("", "", string.punctuation)


def answer_tokens(text: str) -> list[str]:
    """In lower case, without ASCII punctuation and articles."""
    return re.sub(r"\b(a|an|the)\b", " ", text.lower().translate(_NO_PUNCTUATION)).split()


def token_f1(answer: str, gold: str) -> float:
    given, wanted = answer_tokens(answer), answer_tokens(gold)
    if not given or not wanted:
        return float(given == wanted)
    return 2 * (Counter(given) & Counter(wanted)).total() / (len(given) + len(wanted))
