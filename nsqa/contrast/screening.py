"""Which texts are fit to edit. These tests read no tree, so that an unfit text costs no parse."""

import re

from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.sentence import stems, words_of
from nsqa.language.negation import has_negation

_MIN_WORDS, _MAX_WORDS, _MAX_PREMISE_WORDS = 3, 28, 45
_MAX_NEW_WORDS, _MIN_SHARED_WORDS = 1, 2
_CHARACTERS = re.compile(r"[A-Z](?:[A-Za-z0-9 ,'’%°-]|\.(?=\d))*[A-Za-z0-9%]\.?")
_NOISE = re.compile(
    r"""\b(?i:(\w+)\ \1)\b                       # "23 pairs pairs"
    | \ (?:The|An?|In|It|This|These|They|When|Each)\  # a heading run into its sentence
    | [A-Z]{4,}\ [A-Z]{2,} | (?:[A-Z][a-z]+\ ){4} | \ -|-\ | \ '
    | \b(?:Figure|Table|Chapter|Example|Appendix)\b""",
    re.VERBOSE,
)


def is_plain(text: str) -> bool:
    """Whether the text is one short, clean statement with no hedge."""
    words = words_of(text)
    return (
        _MIN_WORDS <= len(words) <= _MAX_WORDS
        and _CHARACTERS.fullmatch(text) is not None
        and not _NOISE.search(text)
        and words[0] not in CLASSES.openers
        and CLASSES.hedges.isdisjoint(words)
    )


def is_firm(premise: str, hypothesis: str) -> bool:
    """Whether the premise states the hypothesis outright, and so denies its opposite.

    Public data has many pairs that are only loosely entailed. Most of them bring in new words.
    """
    claimed, stated = stems(hypothesis), stems(premise)
    if len(claimed - stated) > _MAX_NEW_WORDS or len(claimed & stated) < _MIN_SHARED_WORDS:
        return False
    words, doubtful = words_of(premise), CLASSES.hedges | CLASSES.negative | {"if", "some", "or"}
    is_sure = "?" not in premise and doubtful.isdisjoint(words) and not has_negation(premise)
    return is_sure and len(words) <= _MAX_PREMISE_WORDS
