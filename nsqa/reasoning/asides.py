"""What a response says of itself, and not of the world: "Sure! Here is a summary in 80 words:"."""

import re

from nsqa.language.words import content_words

_CUE = re.compile(
    r"(?:sure|certainly|of course|okay|good luck|enjoy|summary|overview|answer|steps?|step \d+)\W*$|"
    r"(?:please )?(?:let me know|feel free)|(?:I )?hope th|.*\bunable to answer|"
    r".*\bhere(?:['’]s| is| are) .*:$",
    re.IGNORECASE,
)
_COUNTS = re.compile(r"\d+[ -]words?|^step \d+", re.IGNORECASE)
_OF_ITSELF = frozenset(
    content_words("""sure certainly course okay good luck enjoy summary overview answer step instruction guide
    brief short concise objective main key point following less within please let know feel free ask hope
    help else anything clarification can any further other more question need
    information unable based according given provided structured
    data passage text article news here I me my you your how if""")
)


_SECTIONS = _OF_ITSELF.union(
    content_words("""introduction background conclusion detail note feature highlight takeaway fact
    finding result general additional important comparison pro con description analysis explanation""")
)


def topic_of(heading: str) -> set[str]:
    """Its words, but for those that any response may have over a section: "Key findings"."""
    return set(content_words(f"{_COUNTS.sub('', heading).lstrip('0123456789. ')} answer")) - _SECTIONS


def is_aside(sentence: str, source: str) -> bool:
    """A lead-in may also name its topic, in words that the source has."""
    if not _CUE.match(sentence):
        return False
    rest = _COUNTS.sub("answer", sentence)
    topic = set(content_words(f"{rest} answer")) - _OF_ITSELF
    return not topic or (
        rest.endswith(":") and not re.search(r"\d", rest) and topic <= set(content_words(source))
    )
