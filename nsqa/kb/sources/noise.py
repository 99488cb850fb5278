"""Signs that a text states no fact."""

import re

from nsqa.kb.sources.english import WORDS, load_data

NOISE = {name: re.compile(pattern, re.IGNORECASE) for name, pattern in load_data("noise").items()}
_MINOR_WORDS = WORDS["prepositions"] | {"a", "an", "the", "and", "or"}


def lacks_referent(subject: str) -> bool:
    """Whether the subject points at another sentence, as "they" and "this process" do."""
    first, _, rest = subject.partition(" ")
    if first.isupper() and len(first) > 1:  # "US farms", "WHO"
        return False
    return first.lower() in WORDS["pronouns"] or (not rest and first.lower() in WORDS["bare_pronouns"])


def in_title_case(text: str) -> bool:
    capitalised = all(not word[0].islower() or word in _MINOR_WORDS for word in text.split())
    return capitalised and not text[0].islower() and not text.endswith((".", "!"))
