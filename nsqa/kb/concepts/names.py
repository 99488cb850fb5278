"""Noun phrases as the names of concepts, whatever their number. Invented words are in no dictionary."""

import re
from collections.abc import Container, Mapping
from typing import NamedTuple

from nsqa.kb.sources.english import is_plural, opening_phrase
from nsqa.language.morphology import singular, singulars
from nsqa.language.word_lists import ENGLISH, WordLists, read_beside

RULES = read_beside(__file__, "relations")
LISTS = WordLists(RULES["words"])
MOST_WORDS = 5
_FAMILY = 3  # names that end in the same word

_DETERMINER = re.compile(r"^(?:all (?:of )?(?:the )?|every single |(?:an?|the|every|each|any) )", re.I)
_NO_OTHER_SINGULAR = ENGLISH.singulars_in_s | ENGLISH.unchanging_plurals
_ONE = re.compile(r"(?:an?|every|each) ", re.IGNORECASE)
_NOT_ONE_CONCEPT = re.compile(r"[,;:()?]|\b(?:or|and|but|not|when|because|than|only|is|are)\b")


class ConceptName(NamedTuple):
    """A name as it was written, in three pieces."""

    before: str
    head: str
    after: str
    plural: bool

    def name(self, known: Container[str] = ()) -> str:
        """In the singular. "Wibbies" are each a wibby, unless "wibbie" is a `known` noun."""
        head = self.head
        if self.plural and head not in _NO_OTHER_SINGULAR:
            guess = singular(head) if head.endswith("s") or is_plural(head) else head
            head = next((form for form in (*singulars(head), head) if form in known), guess)
        return f"{self.before} {head} {self.after}".strip()


def term(phrase: str, *, plural: bool = False) -> ConceptName | None:
    """None if the phrase names no one kind. `plural` is what the sentence around it shows."""
    words = [folded(word) for word in _DETERMINER.sub("", phrase.removesuffix(".")).split()]
    bare = " ".join(words)
    if not 0 < len(words) <= MOST_WORDS or words[0].lower() in LISTS.vague_openers:
        return None
    at = len(opening_phrase(bare)) - 1
    is_clause = not ENGLISH.articles.isdisjoint(words[:at])  # "Tom thinks a dax"
    if is_clause or _NOT_ONE_CONCEPT.search(bare):
        return None
    plural = is_plural(phrase) or (plural and not words[at].endswith(("ss", *ENGLISH.fields)))
    before, after = " ".join(words[:at]), " ".join(words[at + 1 :])
    return ConceptName(before, words[at], after, plural and not _ONE.match(phrase))


def is_bare_plural(phrase: str) -> bool:
    """Not "dangerous", "eaten by birds", "making proteins" or "the largest animals"."""
    words = opening_phrase(phrase)
    if not words or _DETERMINER.match(phrase):
        return False
    first, head = words[0], words[-1]
    is_verb = first.endswith(("ing", "ed")) and not (first == "living" or is_adjective(first) or "-" in first)
    in_s = head.endswith("s") and not head.endswith(("ous", "ss", "'s")) and len(head) > 3
    return not is_verb and (in_s or is_plural(head) or head in ENGLISH.unchanging_plurals)


def spelling(concept: str) -> str:
    """Without the mark of a word's further sense: "kite" for "kite (toy)"."""
    return concept.partition(" (")[0]


def broader(name: str, endings: Mapping[str, int], *, has_parents: bool) -> str | None:
    """The concept that a name's own words put above it: "wug" for "small wug" and for "wug with wings".

    A compound with parents of its own is left to them, for a sea lion is no lion. One of two nouns, such as
    "guinea pig", goes by its words only in a family of names with its end, as "oak tree" is.
    """
    words = name.split()
    if len(words) < 2 or not LISTS.privatives.isdisjoint(words):
        return None
    at = len(opening_phrase(name))
    if at < len(words):
        return " ".join(words[:at]) if words[at] in LISTS.qualifiers and not has_parents else None
    is_literal = words[2:] or endings[words[1]] >= _FAMILY or words[0].endswith(tuple(LISTS.adjective_ends))
    return " ".join(words[1:]) if is_adjective(words[0]) or (is_literal and not has_parents) else None


def is_adjective(word: str) -> bool:
    return word in LISTS.adjectives


def folded(word: str) -> str:
    """Lower case, except where the case is the meaning, as in "CO" and "Co"."""
    return word.lower() if len(word) > 2 and (word.istitle() or word[1:].islower()) else word
