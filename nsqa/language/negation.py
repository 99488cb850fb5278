"""The words that deny. Every list and pattern of negations in the package is built from these classes.

A TOML list names one as "@near_negations".
"""

import re

NEGATORS = frozenset({"not", "never"})
"""They deny a verb."""
CLITICS = frozenset({"n't", "nt"})
"""What a parser splits off "don't" and "dont"."""
NEGATIVE_PRONOUNS = frozenset({"none", "neither", "nobody", "nothing", "nowhere"})
NEGATIVE_WORDS = NEGATIVE_PRONOUNS | {"no", "nor"}
"""They deny a clause from within one of its phrases."""
NEGATIONS = NEGATORS | NEGATIVE_WORDS
NEAR_NEGATIONS = frozenset({"barely", "hardly", "rarely", "scarcely", "seldom"})
IMPLICIT_NEGATIONS = frozenset({"lack", "lacks", "lacked", "fail", "fails", "failed", "unable", "impossible"})
"""They deny their complement: "lacks wings", "fails to fly"."""

CONTRACTED_NOT = r"\bcannot\b|n['’]t\b"
ANY_NEGATION = rf"\b(?:{'|'.join(sorted(NEGATIONS))})\b|{CONTRACTED_NOT}"
"""Patterns for text that is not split into words."""


def has_negation(text: str) -> bool:
    return re.search(ANY_NEGATION, text, re.IGNORECASE) is not None
