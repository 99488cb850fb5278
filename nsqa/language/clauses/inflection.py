"""The small changes of form that make a sub-fact read as English."""

from collections.abc import Sequence

from nsqa.language.clauses.wording import Piece, Written
from nsqa.language.morphology import SINGULAR_VERBS, article, finite_auxiliary, noun_lemma, verb_form
from nsqa.parsing import Word


def finite_form(participle: Word, *, plural: bool, past: bool) -> list[Piece]:
    """Gives "forming" as "forms"; a verb that the dictionary lacks gets "is" before it."""
    form = verb_form(participle.lower, "VBD" if past else "VBP" if plural else "VBZ")
    if form is None or participle.lower == "being":
        verb = finite_auxiliary("be", plural=plural, past=past)
        return [Written(verb, participle)] if form else [Written(verb), participle]
    return [Written(form, participle)]


def singular_verb(predicate: Sequence[Piece]) -> list[Piece]:
    """The predicate for one conjunct of a subject: "conduct" as "conducts"."""
    pieces = list(predicate)
    for position, verb in enumerate(pieces):
        if isinstance(verb, Word) and verb.is_verb:
            form = verb_form(verb.lower, "VBZ") if verb.tag in ("VBP", "VB") else None
            if form := SINGULAR_VERBS.get(verb.lower, form):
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
    return [Written(article(phrase[0].text)), *phrase]
