"""What a response says of itself, and not of the world: "Sure! Here is a summary in 80 words:"."""

import re

from nsqa.language.word_classes import is_finite_verb
from nsqa.language.words import all_words, content_words
from nsqa.reasoning.alignment.names import is_common
from nsqa.reasoning.sentences import POINTS_BACK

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


_CASES = frozenset(
    content_words("""child baby adult senior student man woman member guest visitor staff beginner
    spring summer autumn winter weekend weekday morning evening night before after old former future""")
)


def narrows(heading: str, sentence: str, source: frozenset[str]) -> bool:
    """Whether it may say what the sentence is about, as "Hotel B" and "Children" do.

    "Key findings" does not. Nor does "Health", over a sentence with its own subject, if the source lacks it.
    """
    label = _COUNTS.sub("", heading).lstrip("0123456789. ")
    topic = set(content_words(f"{label} answer")) - _SECTIONS - set(content_words(sentence))
    opening = sentence.split()[0].lower()
    leans = POINTS_BACK.match(sentence) or is_finite_verb(opening) or not sentence.endswith(".")
    has_name = any(len(word) == 1 or not is_common(word) for word in all_words(label))
    return bool(topic and (leans or has_name or not source or topic & (source | _CASES)))


def is_aside(sentence: str, source: str) -> bool:
    """A lead-in may also name its topic, in words that the source has."""
    if not _CUE.match(sentence):
        return False
    rest = _COUNTS.sub("answer", sentence)
    topic = set(content_words(f"{rest} answer")) - _OF_ITSELF
    return not topic or (
        rest.endswith(":") and not re.search(r"\d", rest) and topic <= set(content_words(source))
    )
