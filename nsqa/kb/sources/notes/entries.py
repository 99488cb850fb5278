"""Lines of notes that open with a label ("Note: ice floats") or a term ("Talon: a claw")."""

import re
from itertools import pairwise, takewhile

from nsqa.kb.sources.english import WORDS, is_finite_verb, is_plural
from nsqa.language.word_lists import any_of

_LABEL = re.compile(rf"{any_of(WORDS.labels)}(?: ?\d+)?: (?=\S)", re.IGNORECASE)
_TASK = re.compile(rf"{any_of(WORDS.task_labels)}(?: ?\d+)?: ", re.IGNORECASE)
_UNTRUE = re.compile(rf"\b{any_of(WORDS.untrue_labels)}\b", re.IGNORECASE)
_ENTRY = re.compile(r"([^\W\d][^:=,]*?)(?:: | [-–—=] |—)((?:[Aa]n?|[Tt]he) .+)")
_TERM_WORDS = 4


def without_label(text: str) -> str:
    return text[label.end() :] if (label := _LABEL.match(text)) else text


def is_task(text: str) -> bool:
    return bool(_TASK.match(text))


def marks_untrue(label: str) -> bool:
    """Whether a heading or a label such as "Common myths" warns that what follows is not to be believed."""
    words = label.split()
    is_sentence = label.endswith(".") or any(map(is_finite_verb, words))
    return bool(_UNTRUE.search(label)) and (label.endswith(":") or not is_sentence)


def entry(text: str) -> tuple[str, str] | None:
    """The term and its definition, if neither is a clause by itself."""
    match = _ENTRY.fullmatch(text)
    if not match or len(match[1].split()) > _TERM_WORDS or _has_verb(match[1]) or _has_verb(match[2]):
        return None
    return match[1], match[2]


def _has_verb(phrase: str) -> bool:
    """Whether a main verb comes before any relative clause."""
    ends = WORDS["connectives"] - {"and", "or"} | {"who", "where", "when"}
    words = list(takewhile(lambda word: word not in ends, phrase.lower().rstrip(".").split()))
    for (before, word), after in zip(pairwise(words), [*words[2:], ""], strict=False):
        if before in WORDS["determiners"] | WORDS["prepositions"]:
            continue
        past = word.endswith("ed") and (not after or after in WORDS["determiners"])
        if is_finite_verb(word) or past or (word in WORDS["verbs"] and is_plural(before)):
            return True
    return False
