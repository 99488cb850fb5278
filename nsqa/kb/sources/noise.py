"""Signs that a text states no fact."""

import re

from nsqa.kb.sources.english import load_data
from nsqa.language.word_classes import WORDS

NOISE = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in load_data("noise").items()}


def lacks_referent(subject: str) -> bool:
    """Whether the subject points at another sentence, as "they" and "this process" do."""
    first, _, rest = subject.partition(" ")
    if first.isupper() and len(first) > 1:  # "US farms", "WHO"
        return False
    return first.lower() in WORDS["pronouns"] or (not rest and first.lower() in WORDS["bare_pronouns"])
