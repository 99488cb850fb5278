"""The word lists and rewrites of lexicon.toml."""

import re
import tomllib
from pathlib import Path

_DATA = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
_REWRITES = {
    name: [(re.compile(pattern, re.IGNORECASE), replacement) for pattern, replacement in rules]
    for name, rules in _DATA["rewrites"].items()
}


def _words(*names: str) -> frozenset[str]:
    return frozenset(word for name in names for word in _DATA["words"][name].split())


BE = _words("be")
DO = _words("do")
HAVE = _words("have")
MODALS = _words("modals")
AUXILIARIES = BE | DO | HAVE | MODALS
WH_NOUNS = _words("wh_nouns")
WH_ADVERBS = _words("wh_adverbs")
WH_WORDS = WH_NOUNS | WH_ADVERBS
ARTICLES = _words("articles")
DETERMINERS = _words("determiners")
PRONOUNS = _words("pronouns")
CONJUNCTIONS = _words("conjunctions")
RELATIVES = _words("relatives")
SUBORDINATORS = _words("subordinators")
CLAUSE_OPENERS = RELATIVES | SUBORDINATORS
PREPOSITIONS = _words("prepositions")
DOUBLE_PREPOSITIONS = _words("double_prepositions")
ADVERBS = _words("adverbs")
ADVERBIALS = _words("adverbials")
NUMBERS = _words("numbers")
LIKELY_VERBS = _words("likely_verbs")
TWIN_VERBS = {forms[0]: forms[1:] for forms in (entry.split("/") for entry in _words("twin_verbs"))}
CHAINING_VERBS = _words("chaining_verbs")
TRANSITIVE_VERBS = _words("transitive_verbs")
NAMING_VERBS = _words("naming_verbs")
MEASURING_VERBS = _words("measuring_verbs")
BARE_PREDICATES = _words("bare_predicates")
KIND_NOUNS = _words("kind_nouns")
ATTRIBUTE_NOUNS = _words("attribute_nouns")
MEASURE_NOUNS = _words("measure_nouns")
TIME_NOUNS = _words("time_nouns")
CLAIM_NOUNS = _words("claim_nouns")
COLOURS = _words("colours")
TIMES = _words("times")
NAMES = _words("names")
OPEN_ENDS = _words("open_ends")
DIMENSIONS = _words("dimensions")
PLACE_PREPOSITIONS = _words("place_prepositions")
FUNCTION_WORDS = (
    AUXILIARIES | WH_WORDS | DETERMINERS | PRONOUNS | CONJUNCTIONS | CLAUSE_OPENERS | PREPOSITIONS | ADVERBS
)


def rewritten(text: str, rules: str) -> str:
    for pattern, replacement in _REWRITES[rules]:
        text = pattern.sub(replacement, text)
    return text.strip()
