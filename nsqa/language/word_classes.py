"""Guesses at a word's class, from lists alone, for what must be read before or without a parser."""

from nsqa.language.word_lists import WordLists, read_beside

WORDS = WordLists(read_beside(__file__, "word_classes"))

_MINOR_WORDS = WORDS["prepositions"] | {"a", "an", "the", "and", "or"}


def base_form(word: str, verbs: frozenset[str] = WORDS["verbs"]) -> str | None:
    """The base form: "carry" for "carries". None for a word that is not the -s form of one of `verbs`."""
    forms = word[:-1], word[:-2], f"{word[:-3]}y"
    return next((form for form in forms if form in verbs), None) if word.endswith("s") else None


def is_finite_verb(word: str) -> bool:
    return word in WORDS["auxiliaries"] or base_form(word) is not None


def is_verb(word: str) -> bool:
    return is_finite_verb(word) or word in WORDS["verbs"]


def in_title_case(text: str) -> bool:
    capitalised = all(not word[0].islower() or word in _MINOR_WORDS for word in text.split())
    return capitalised and not text[0].islower() and not text.endswith((".", "!"))
