"""What a source only foresees on a condition does not hold of a statement that lacks that condition."""

import re

from nsqa.language.words import content_words

_IF = r"(?:if|unless|provided(?: that)?|as long as|on condition that|assuming|suppose|supposing)"
_CONDITIONS = (
    re.compile(rf"(?:^|[.:] ){_IF} ([^,]+),.*\b(?:will|would)\b", re.IGNORECASE),
    re.compile(rf"\b(?:will|would)\b.*?\b{_IF} ([^,.;]+)", re.IGNORECASE),
)
_ASKERS_CASE = re.compile(rf"\b(?:I|my|we|our|you|your|when|{_IF})\b", re.IGNORECASE)


def open_condition(statement: str, main: str) -> str | None:
    """As "the board approves". Someone who asks about their own case, or supposes one, is told the rule."""
    found = next(filter(None, (pattern.search(main) for pattern in _CONDITIONS)), None)
    if found is None or _ASKERS_CASE.search(statement):
        return None
    words = set(content_words(found[1]))
    return found[1] if 2 * len(words.intersection(content_words(statement))) < len(words) else None
