"""The word lists of lexicon.toml."""

import tomllib
from dataclasses import dataclass
from pathlib import Path

Words = frozenset[str]


@dataclass(frozen=True)
class Lexicon:
    negations: Words
    negative_words: Words
    limiters: Words
    quantifiers: Words
    partial_quantifiers: Words
    hedges: Words
    connectives: Words
    conjunctions: Words
    conditions: Words
    concessions: Words
    factive_marks: Words
    factive_past_marks: Words
    gerund_marks: Words
    false_participles: Words
    existential_verbs: Words
    event_verbs: Words
    place_verbs: Words
    placing_verbs: Words
    prepositional_verbs: Words
    optional_prepositions: Words
    intransitive_verbs: Words
    weather_verbs: Words
    ambient_words: Words
    group_words: Words
    group_prepositions: Words
    group_subject_verbs: Words
    group_object_verbs: Words
    group_nouns: Words
    colours: Words
    unique_adjectives: Words
    empty_nouns: Words
    eponyms: Words
    mass_nouns: Words
    unchanging_plurals: Words
    calendar: Words


_LISTS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))
WORDS = Lexicon(**{name: frozenset(words.split()) for name, words in _LISTS.items()})
