"""The small changes of form that make a sub-fact read as English."""

from collections.abc import Sequence

from nsqa.language.clauses.wording import Piece, Written
from nsqa.language.morphology import noun_lemma, verb_form
from nsqa.parsing import Word

_SINGULAR = {"are": "is", "were": "was", "have": "has", "do": "does"}
_SUPPLIED = {"be": ("is", "are", "was", "were"), "have": ("has", "have", "had", "had")}


def supplied_verb(link: str, *, plural: bool, past: bool) -> Written:
    return Written(_SUPPLIED[link][2 * past + plural])


def finite_form(participle: Word, *, plural: bool, past: bool) -> list[Piece]:
    """Gives "forming" as "forms"; a verb that the dictionary lacks gets "is" before it."""
    form = verb_form(participle.lower, "VBD" if past else "VBP" if plural else "VBZ")
    if form is None or participle.lower == "being":
        verb = supplied_verb("be", plural=plural, past=past)
        return [Written(verb.text, participle)] if form else [verb, participle]
    return [Written(form, participle)]


def singular_verb(predicate: Sequence[Piece]) -> list[Piece]:
    """The predicate for one conjunct of a subject: "conduct" as "conducts"."""
    pieces = list(predicate)
    for position, verb in enumerate(pieces):
        if isinstance(verb, Word) and verb.is_verb:
            form = _SINGULAR.get(verb.lower) or (verb.tag in ("VBP", "VB") and verb_form(verb.lower, "VBZ"))
            if form:
                following = pieces[position + 1 : position + 2]
                if following and isinstance(following[0], Word) and following[0].lower == "n't":
                    pieces[position + 1] = Written("not", following[0])
                pieces[position] = Written(form, verb)
            break
    return pieces


def singular_noun(phrase: Sequence[Piece], noun: Word) -> list[Piece]:
    """Gives "good conductors" as "a good conductor"."""
    return with_article(
        [Written(noun_lemma(noun.lower) or noun.text, noun) if piece is noun else piece for piece in phrase]
    )


def with_article(phrase: Sequence[Piece]) -> list[Piece]:
    opening = phrase[0].text.lower()
    vowel = opening.startswith((*"aeiou", "hour", "honest")) and not opening.startswith(
        ("uni", "us", "eu", "one")
    )
    return [Written("an" if vowel else "a"), *phrase]
