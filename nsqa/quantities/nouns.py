"""The noun that a number counts, found without a parser."""

import re
from dataclasses import dataclass

from nsqa.language.morphology import is_plural
from nsqa.quantities.lexicon import FUNCTION_WORDS, WORDS, stem

_MAX_WORDS = 4
_WORD = re.compile(r"(?:\s+|-)([^\W\d_]+(?:-[^\W\d_]+)*)(?!\w)")


@dataclass(frozen=True, slots=True)
class CountedNoun:
    """A word that may be the counted noun, with the stems of the words between the number and it."""

    stem: str
    start: int
    end: int
    modifiers: frozenset[str]


def counted_nouns(text: str, position: int, *, is_one: bool) -> tuple[CountedNoun, ...]:
    """The first plural after a number. Failing that, each possible noun: "one water molecule"."""
    hyphenated = text.startswith("-", position)  # "four-chambered"
    nouns: list[CountedNoun] = []
    while len(nouns) < _MAX_WORDS and (found := _WORD.match(text, position)):
        word = found[1].lower()
        if word in FUNCTION_WORDS and word not in WORDS.selectors:
            break
        noun = CountedNoun(stem(word), *found.span(1), frozenset(noun.stem for noun in nouns))
        if hyphenated or (is_plural(found[1]) and not is_one):
            return (noun,)
        is_participle = (word.endswith("ing") and len(word) > 6) or (nouns and word.endswith("ed"))
        if is_one and (is_participle or is_plural(found[1])):  # a verb
            break
        nouns.append(noun)
        position = found.end()
    return tuple(nouns)


def shared_noun(
    given: tuple[CountedNoun, ...], claimed: tuple[CountedNoun, ...]
) -> tuple[CountedNoun, CountedNoun] | None:
    """The noun that two counts share, unless they count different kinds: oxygen atoms and carbon atoms."""
    for theirs in reversed(claimed):
        for ours in given:
            if ours.stem == theirs.stem:
                nested = ours.modifiers <= theirs.modifiers or theirs.modifiers <= ours.modifiers
                return (ours, theirs) if nested else None
    return None
