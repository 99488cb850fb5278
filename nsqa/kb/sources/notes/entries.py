"""Lines of notes that open with a label ("Note: ice floats") or a term ("Talon: a claw")."""

import re
from itertools import takewhile

from nsqa.documents.structure.phrases import has_clause
from nsqa.language.word_classes import WORDS
from nsqa.language.word_lists import any_of

_LABEL = re.compile(rf"{any_of(WORDS.labels)}(?: ?\d+)?: (?=\S)", re.IGNORECASE)
_ENTRY = re.compile(r"([^\W\d][^:=,]*?)(?:: | [-–—=] |—)((?:[Aa]n?|[Tt]he) .+)")
_TERM_WORDS = 4


def without_label(text: str) -> str:
    return text[label.end() :] if (label := _LABEL.match(text)) else text


def entry(text: str) -> tuple[str, str] | None:
    """The term and its definition, if neither is a clause by itself."""
    match = _ENTRY.fullmatch(text)
    if not match or len(match[1].split()) > _TERM_WORDS or _has_verb(match[1]) or _has_verb(match[2]):
        return None
    return match[1], match[2]


def _has_verb(phrase: str) -> bool:
    """Whether a main verb comes before any relative clause."""
    ends = WORDS["connectives"] - {"and", "or"} | {"who", "where", "when"}
    words = takewhile(lambda word: word not in ends, phrase.lower().rstrip(".").split())
    return has_clause(" ".join([*words, "the"]))  # its verb may be its last word
