"""The little grammar that turns three cells into a fact that reads as English. No model is loaded."""

import re
from typing import Any

from nsqa.formats.datasets.fields import straight
from nsqa.formats.text import visible
from nsqa.language import morphology
from nsqa.language.negation import CONTRACTED_NOT, NEGATIVE_PRONOUNS, NEGATORS
from nsqa.language.word_classes import WORDS, base_form
from nsqa.language.word_lists import ENGLISH, any_of, read_beside
from nsqa.records import Fact, Source

KIND_OF = "is a kind of"
PART_OF = "is part of"
MADE_OF = "is made of"
SYNONYM_OF = "is a synonym of"


def load_data(name: str) -> dict[str, Any]:
    return read_beside(__file__, f"data/{name}")


_NEGATOR = rf"(?!not (?:only|just)\b){any_of(NEGATORS)}"
_NOT = re.compile(rf"\b(?:{_NEGATOR}|neither)\b|{CONTRACTED_NOT}|\bno(?: longer)?$", re.IGNORECASE)
# Not "NO" (nitric oxide), "No. 5", "no-till", "no more than two" or "not only".
_NONE = re.compile(
    rf"[Nn]o (?!(?:more|less|fewer) than\b|\d)|no$|(?i:(?:{_NEGATOR}|{any_of(NEGATIVE_PRONOUNS)})(?: |$))"
)
_PENN_TAGS = {"gerund": "VBG", "participle": "VBN"}
_STEADY = [
    (re.compile(r"(?:is|are) (?:an? )?(?:kind|type)s? of (?=\S)"), KIND_OF),
    (re.compile(r"(?:is|are) (?:a )?parts? of (?=\S)"), PART_OF),
    (re.compile(r"(?:is|are) made (?:up )?of (?=\S)"), MADE_OF),
]


def tidy(text: str) -> str:
    """The visible text, with straight quotes."""
    return visible(straight(text))


def is_negated(subject: str, predicate: str, object_: str) -> bool:
    """Whether the main clause is denied. Two negations cancel; one deep in an argument does not count."""
    if f"{predicate} {object_}".isupper():
        subject, object_ = subject.lower(), object_.lower()
    if predicate.endswith(("kind of", "means", "defined as")):  # "conserving means not wasting"
        object_ = ""
    denials = _NONE.match(subject), _NOT.search(predicate), _NONE.match(object_)
    return sum(map(bool, denials)) % 2 == 1


def make_fact(
    subject: str, predicate: str, object_: str, source: Source, *, text: str = "", sentence: str = ""
) -> Fact:
    text = text or f"{subject} {predicate} {object_}".strip()
    negated = is_negated(subject, predicate, object_)
    return Fact(text, subject, predicate, object_, negated, sentence or text, source)


def templated_fact(subject: str, predicate: str, object_: str, source: Source, sentence: str = "") -> Fact:
    """A fact with a predicate of ours: the field keeps its singular form, and the text agrees in number."""
    verb, _, rest = predicate.partition(" ")
    if is_plural(subject):
        verb = morphology.PLURAL_VERBS.get(verb) or base_form(verb) or verb
    if predicate.endswith("kind of"):
        object_ = re.sub(r"^an? (?=\S)", "", object_)
    text = " ".join(filter(None, [subject, verb, rest, object_]))
    return make_fact(subject, predicate, object_, source, text=text, sentence=sentence)


def steady(predicate: str, object_: str) -> tuple[str, str]:
    """One spelling for each relation of the concept graph, wherever the source cut the phrase."""
    phrase = f"{predicate} {object_}"
    for pattern, name in _STEADY:
        if match := pattern.match(phrase):
            return name, phrase[match.end() :]
    verb, _, last = predicate.rpartition(" ")
    return (
        (verb, f"{last} {object_}".strip()) if verb and last in ("a", "an", "the") else (predicate, object_)
    )


def opening_phrase(text: str) -> list[str]:
    """The words before the first preposition or clause: "small cells" of "small cells in the blood"."""
    words: list[str] = []
    for word in re.sub(r" ?\(.*?\)", "", text).lower().split():
        if words and (word in WORDS["prepositions"] or word in ("that", "which", "who", "where", "whose")):
            break
        words.append(word.strip(",;:."))
    return words


def is_plural(phrase: str) -> bool:
    """Whether the head of a noun phrase is plural."""
    words = opening_phrase(phrase)
    if not words or words[0] in ("a", "an") or _is_gerund(words[0]):
        return False
    return words[-1] not in ENGLISH.unchanging_plurals and morphology.is_plural(words[-1])


def inflected(phrase: str, form: str | None) -> str:
    """The phrase with its leading verb, if it has one, as a "gerund", "infinitive" or "participle"."""
    if form is None or phrase.partition(" ")[0] not in WORDS["verbs"]:
        return phrase
    if form == "infinitive":
        return f"to {phrase}"
    return morphology.inflect(phrase, _PENN_TAGS[form]) or phrase


def _is_gerund(word: str) -> bool:
    forms = word[:-3], f"{word[:-3]}e", word[:-4]
    return word.endswith("ing") and word != "living" and not WORDS["verbs"].isdisjoint(forms)
