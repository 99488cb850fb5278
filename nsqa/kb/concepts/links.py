"""The links between concepts that a fact's English states. No parser is used."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from nsqa.kb.concepts.names import (
    LISTS,
    MOST_WORDS,
    RULES,
    ConceptName,
    folded,
    is_adjective,
    is_bare_plural,
    spelling,
    term,
)
from nsqa.kb.sources.english import opening_phrase
from nsqa.language.negation import ANY_NEGATION
from nsqa.language.word_lists import any_of
from nsqa.records import Fact

IS_A, PART_OF, SYNONYM = "is-a", "part-of", "synonym"
HELD_BY, SIMILAR = "held-by", "similar"  # "has", "contains", "is made of"; "resembles". Neither chains.


class Stated(NamedTuple):
    start: ConceptName
    end: ConceptName
    relation: str


@dataclass(frozen=True)
class _Phrasing:
    pattern: str
    relation: str | None = None
    reversed: bool = False
    plural: bool = False
    plural_subject: bool = False


def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(re.sub(r"\{([a-z]+)\}", lambda name: RULES["pieces"][name[1]], pattern), re.IGNORECASE)


_PHRASINGS = [_Phrasing(**entry) for entry in RULES["phrasings"]]
_PHRASING = _compiled("|".join(f"({phrasing.pattern}) " for phrasing in _PHRASINGS))
_FRAMES = [(frame["cue"], _compiled(frame["pattern"])) for frame in RULES["frames"]]
_VERB = re.compile(r" (?=(?:is|are|includes?|belongs?|counts? as|falls?) )")
_NARROWER = re.compile(
    rf",? {any_of(LISTS.narrowers)} .*"
    r"|,? (?:too|as well)$"
    r"|(?<=\w) \w{2,}(?:ing|ed) (?:in|on|at|by|to|for|from|with|near|under) .*"
)
_KINDS_OF = _compiled("(?:\\w+ )?{kind} of ")
_FAMILY = _compiled(" {family}$")
_LISTED_ADJECTIVES = re.compile(r"^(?:[\w-]+(?:,| and|, and) )+(?=[\w-]+ [\w-]+$)")
_SEPARATOR = re.compile(r",? (?:and|or) |, ")
_CONDITION = re.compile(r"\b(?:if|unless|whether)\b", re.IGNORECASE)
_DOUBT = re.compile(rf"{ANY_NEGATION}|\b(?:false|untrue|myth|wrong)\b|\?|[.!;] ", re.IGNORECASE)
_SHORT_SENTENCE = 120  # characters


def in_fact(fact: Fact) -> Iterator[Stated]:
    """A fact that is negated, hedged or about only some of a kind states none."""
    phrase = f"{fact.predicate} {fact.object}"
    match = _PHRASING.match(phrase)
    if fact.negated or not match or _CONDITION.search(fact.text):
        return
    if not is_from_dictionary(fact):
        yield from _in_clause([fact.subject], match)
    elif (start := _headword(fact.subject)) and (end := _headword(fact.object)):
        named = _PHRASING.match(f"{fact.predicate} x")  # "is a member of the rose family" is no is-a here
        if named and (phrasing := _phrasing(named)).relation:
            yield Stated(*((end, start) if phrasing.reversed else (start, end)), phrasing.relation)


def in_sentence(sentence: str) -> Iterator[Stated]:
    """What a short sentence says of kinds. Its tuples may have lost that: parsers misread invented words."""
    if len(sentence) > _SHORT_SENTENCE or _DOUBT.search(sentence):
        return
    sentence = (sentence.lower() if sentence.isupper() else sentence).rstrip(".!")
    lower = sentence.lower()
    for cue, frame in _FRAMES:
        if cue in lower and (found := frame.match(sentence)):
            lows = [low for low in _SEPARATOR.split(found["low"]) if not is_adjective(low)]
            if high := term(found["high"], plural=is_bare_plural(found["high"])):
                starts = (term(low, plural=is_bare_plural(low)) for low in lows)
                yield from (Stated(start, high, IS_A) for start in starts if start)
            return
    verb = _VERB.search(sentence)
    if verb and (match := _PHRASING.match(sentence[verb.end() :])) and not _CONDITION.search(sentence):
        subject = sentence[: verb.start()]
        # "Salt and water are a mixture" is not said of each.
        each = " and " in subject and match[0].startswith("are ") and not re.match("are an? ", match[0])
        subjects = _SEPARATOR.split(subject) if each else [subject]
        if all(len(opening_phrase(one)) == len(one.split()) <= 3 for one in subjects):
            yield from (one for one in _in_clause(subjects, match) if one.relation != HELD_BY)


def is_from_dictionary(fact: Fact) -> bool:
    """As WordNet's facts are, whose sentence is "word, word: definition"."""
    headwords, _, definition = fact.sentence.partition(": ")
    is_entry = bool(definition) and fact.predicate.endswith(" of")
    return is_entry and spelling(fact.subject) in headwords.split(", ")


def _phrasing(match: re.Match[str]) -> _Phrasing:
    return _PHRASINGS[(match.lastindex or 0) - 1]


def _in_clause(subjects: list[str], match: re.Match[str]) -> Iterator[Stated]:
    phrasing, rest = _phrasing(match), _NARROWER.sub("", match.string[match.end() :].removesuffix("."))
    if not phrasing.relation:
        return
    objects = [rest]
    if phrasing.relation == IS_A:
        objects = _SEPARATOR.split(rest) if phrasing.reversed else [_kind(rest, match[0])]
    is_plural = match[0].lower().startswith(("are ", "include ", "belong ", "count ", "fall ", "have "))
    for subject in subjects:
        if _KINDS_OF.match(subject):  # "Kinds of wug include ..." is left to the frames
            continue
        if phrasing.plural_subject and not is_bare_plural(re.sub("^[Tt]he ", "", subject)):
            continue
        for object_ in objects:
            bare = is_bare_plural(object_) and not re.search(r"\b(?:an?|of) $", match[0])
            start, end = term(subject, plural=is_plural), term(object_, plural=bare and is_plural)
            if start and end and (bare or not phrasing.plural):
                yield Stated(*((end, start) if phrasing.reversed else (start, end)), phrasing.relation)


def _kind(phrase: str, verb: str) -> str:
    """The kind that a complement names: "furry wug" of "small, furry wug", and "wug" of "wug family"."""
    if verb.endswith(" the "):
        phrase = _FAMILY.sub("", phrase)
    opening = " ".join(phrase.split()[: len(opening_phrase(phrase))])
    listed = _LISTED_ADJECTIVES.match(opening)
    if listed and not re.search(r"s\b|\b(?:an?|the)\b", opening.rpartition(" ")[0]):
        phrase, opening = phrase[listed.end() :], opening[listed.end() :]
    is_long = len(phrase.split()) > MOST_WORDS or " and " in phrase[len(opening) :]
    return opening if is_long and re.match(" (?:with|from) ", phrase[len(opening) :]) else phrase


def _headword(phrase: str) -> ConceptName | None:
    """The importer gave each name to one sense. To make "glasses" into "glass" would join two again."""
    name = " ".join(map(folded, re.sub(r"^(?:an?|the) ", "", phrase).split()))
    return ConceptName("", name, "", False) if len(spelling(name).split()) <= MOST_WORDS else None
