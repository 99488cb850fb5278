"""The word lists and rewrites of lexicon.toml."""

import re

from nsqa.language.word_lists import WordLists, read_beside

_DATA = read_beside(__file__, "lexicon")
_REWRITES = {
    name: [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in rules]
    for name, rules in _DATA["rewrites"].items()
}
WORDS = WordLists(_DATA["words"])
CLAUSE_OPENERS = WORDS.relatives | WORDS.subordinators
FUNCTION_WORDS = CLAUSE_OPENERS | WORDS.auxiliaries | WORDS.wh_words | WORDS.determiners | WORDS.pronouns
FUNCTION_WORDS |= WORDS.conjunctions | WORDS.prepositions | WORDS.adverbs


def rewritten(text: str, rules: str) -> str:
    for pattern, replacement in _REWRITES[rules]:
        text = pattern.sub(replacement, text)
    return text.strip()
