"""A clause's subject as a term: a name, a pronoun, or a variable with the words that select it."""

import re
from enum import Enum, auto

from nsqa.language.morphology import finite_tag, is_known, noun_lemma, singular, verb_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.english.predicates import Predicates, of_some
from nsqa.logic.english.tokens import (
    WORDS,
    NotUnderstoodError,
    Token,
    Tokens,
    phrase_at,
    trimmed,
    written,
)
from nsqa.logic.english.verbs import (
    VerbFinder,
    head_end,
    is_adverb,
    is_coined,
    is_past,
    is_several,
    opens_modifier,
)
from nsqa.logic.formulas import (
    Compound,
    Formula,
)

_LETTERS = "xyzuvw"
CONNECTIVES = WORDS.conditions | WORDS.requirements | WORDS.equivalences | WORDS.exceptions
NO_SUBJECT = (
    WORDS.prepositions
    | WORDS.subordinators
    | WORDS.vague
    | ENGLISH.wh_nouns
    | ENGLISH.wh_adverbs
    | ENGLISH.coordinators
)


class Role(Enum):
    """Where a clause stands. That decides what "a dog" or "someone" means in it."""

    MAIN = auto()
    CONDITION = auto()
    DEPENDENT = auto()
    """A consequence, a requirement or an exception."""


class Subjects:
    """Those of one sentence, as far as it has been read."""

    def __init__(self, verbs: VerbFinder) -> None:
        self._verbs = verbs
        self.given: list[Formula] = []
        """What the quantified subjects so far are."""
        self.earlier: list[tuple[str, bool]] = []
        """Each with whether it is plural."""
        self._nouns: dict[str, str] = {}
        """The variables, by the nouns that brought them in."""
        self.objects: list[Formula] = []
        """What the variables among the objects are."""
        self.is_denied = False
        self.is_anyone = False
        """Whether the last variable is of no kind, as in "anyone who ...": its sentence is a condition's."""

    def with_variables(self, words: Tokens) -> Tokens:
        """The letters of "if X likes Y", and the dog of "if someone owns a dog, the dog is happy"."""
        letters = {one.written for one in words if one.is_name and len(one) == 1 and one != "i"}
        letters = letters if len(letters) > 1 else letters & set("XYZ")
        found: Tokens = []
        for at, word in enumerate(words):
            noun, pairs = words[at + 1 : at + 2], zip(words[at + 2 :], words[at + 3 :], strict=False)
            is_object = bool(at) and words[at - 1] not in CONNECTIVES | ENGLISH.be | ENGLISH.coordinators | {
                ","
            }
            is_taken_up = any(one in ("the", "that", "this") and [own] == noun for one, own in pairs)
            if word.written in letters and (word.is_name or word != "a"):
                is_sorted = found and found[-1] in ("place", "person", "thing")
                found[len(found) - bool(is_sorted) :] = [Token(f"?{word}")]
            elif word in ("a", "an") and is_object and is_taken_up:
                variable = self.variable("?", noun[0])
                self.objects.append(self.selected(variable, noun))
                found.append(word)
            elif word in self._nouns and found[-1] in ("a", "an", "the", "that", "this"):
                found[-1] = Token(self._nouns[word])
            else:
                found.append(word)
        return found

    def owner(self, subject: Tokens) -> tuple[str, Tokens] | None:
        """Of "its total" or "Ada's salary", with that noun."""
        if subject[0] in ("its", "their", "his", "her", "your") and self.earlier:
            return self._pronoun(Token("you" if subject[0] == "your" else "they"), is_general=False), subject[
                1:
            ]
        at = subject.index(Token("'s")) if "'s" in subject else 0
        return (
            (name_of(subject[:at]), subject[at + 1 :])
            if at and all(one.written[0].isupper() for one in subject[:at])
            else None
        )

    def said(self, term: str, predicate: Tokens) -> Formula:
        """A pronoun among its objects stands for the one variable that is not its subject."""
        others = {one for one, _ in self.earlier if one[0] == "?" and one != term} | set(self._nouns.values())
        if len(others := others - {term}) == 1:
            other = Token(others.pop())
            predicate = [other if one in ("it", "them", "him") else one for one in predicate]
        return Predicates(self._verbs, term).said(predicate)

    def selected(self, variable: str, words: Tokens) -> Formula:
        return of_some(Predicates(self._verbs, variable).described(words, selects=True))

    def variable(self, mark: str, noun: str = "", *, is_plural: bool = False) -> str:
        taken = {one[1:] for one in (*self._nouns.values(), *(own for own, _ in self.earlier))}
        if not (letter := next((one for one in _LETTERS if one not in taken), None)):
            raise NotUnderstoodError
        if noun:
            self._nouns[noun] = mark + letter
        return mark + letter

    def term(
        self, words: Tokens, predicate: Tokens, role: Role, *, is_ruled: bool
    ) -> tuple[str, list[Formula]]:
        """Its term, and what it says in passing: "Ada, who is a nurse,"."""
        if words[0] in WORDS.places and "," in words:
            raise NotUnderstoodError  # "In Berlin, managers get a car"
        is_general = is_ruled or role is Role.CONDITION
        end = head_end(words)
        is_singular = predicate[0] in ("is", "was", "has", "does") or finite_tag(predicate[0]) == "VBZ"
        is_plural, aside = is_several(words[end - 1]) and not is_singular, []
        noun = (noun_lemma(words[end - 1]) or singular(words[end - 1])) if is_plural else words[end - 1]
        if len(words) == 1 and (words[0] in ENGLISH.subject_pronouns or words[0][0] == "?"):
            term = self._pronoun(words[0], is_general=is_general)
        elif noun in self._nouns and (
            len(words) == 1 or (len(words) == 2 and words[0] in WORDS.determiners | {"that"})
        ):
            term = self._nouns[noun]
        elif quantified := self._quantified(
            words, predicate, role, is_general=is_general, is_plural=is_plural
        ):
            mark, rest = quantified
            term = self.variable(mark, noun)
            self.is_anyone = mark == "?" and "".join(rest[: head_end(rest)][-1:]) in WORDS.things
            if (kind := self.selected(term, rest)) != Compound("and", ()):
                self.given.append(kind)
        elif (words[0] in NO_SUBJECT and not (words[0] in ("this", "that") and words[1:])) or any(
            one in WORDS.subordinators for one in words
        ):
            raise NotUnderstoodError
        elif cut := next((at for at, one in enumerate(words) if one in (",", "who")), 0):
            term, rest = name_of(words[:cut]), trimmed(words[cut:])
            if not words[cut - 1].written[0].isupper() or rest[0] not in ("who", "which", "a", "an"):
                raise NotUnderstoodError
            aside = [
                Predicates(self._verbs, term).said(rest[1:] if rest[0][0] == "w" else [Token("is"), *rest])
            ]
        else:
            term = name_of(words)
        self.earlier.append((term, is_plural))
        return term, aside

    def _pronoun(self, word: Token, *, is_general: bool) -> str:
        if word[0] == "?" or word in ("i", "we"):
            return {"i": "I"}.get(word, str(word))
        if word == "you":
            return self._nouns.get(word) or (self.variable("?", word) if is_general else "you")
        fitting = [one for one, is_plural in self.earlier if word == "they" or not is_plural]
        if found := [one for one in fitting if one[0] in "?!"] or fitting:
            if len(set(found)) > 1:
                raise NotUnderstoodError
            return found[0]
        return self.variable("?") if word == "they" and is_general else str(word)

    def _quantified(
        self, words: Tokens, predicate: Tokens, role: Role, *, is_general: bool, is_plural: bool
    ) -> tuple[str, Tokens] | None:
        """The mark of its variable, and the words that select it. None for a particular thing."""
        first, is_main = words[0], role is Role.MAIN
        alone = phrase_at(words, 0, WORDS.everyone | WORDS.someone | WORDS.no_one)
        is_alone = alone and (
            len(words) == alone
            or first not in ("all", "any", "one", "none", "those")
            or words[1] in ("who", "that", "with")
        )
        size = 0 if is_alone else phrase_at(words, 0, WORDS.universals | WORDS.negatives | WORDS.existentials)
        opening, rest = " ".join(words[: size or alone]), words[size:]
        if is_alone:
            more = [Token("who")] * (first in ("whoever", "whatever")) + words[alone:]
            is_bare = more and not opens_modifier([first, *more], 1)
            rest = [Token("one"), *[Token("who"), Token("is")] * bool(is_bare), *more]
        if words[:2] in (["not", "all"], ["not", "every"]) and is_main and not is_general:
            self.is_denied = True
            return "!", words[2:]
        if not (size or is_alone):
            return self._unmarked(words, predicate, role, is_general=is_general, is_plural=is_plural)
        if opening in WORDS.existentials or opening in WORDS.someone:
            is_kind = is_general or (is_main and is_alone and len(words) > 1 and _is_timeless(predicate))
            return None if role is Role.DEPENDENT else ("?" if is_kind else "!", rest)
        if role is Role.CONDITION and not first.startswith(("any", "one")):
            raise NotUnderstoodError  # "if all the members agree"
        if role is Role.DEPENDENT and (self.given or not self.earlier):
            raise NotUnderstoodError
        self.is_denied = opening in WORDS.negatives or opening in WORDS.no_one
        return "?", rest

    def _unmarked(
        self, words: Tokens, predicate: Tokens, role: Role, *, is_general: bool, is_plural: bool
    ) -> tuple[str, Tokens] | None:
        """ "Dogs bark" and "A dog is an animal" are of all dogs. "Dogs barked" and "A dog is ill" are not."""
        first = words[0]
        if role is Role.DEPENDENT or first in NO_SUBJECT or first.bound:
            return None
        if first in ("a", "an") and words[1:]:
            verb, *rest = predicate
            is_defined = verb == "is" and any(one in ("a", "an", "either", "neither") for one in rest[:2])
            is_selected = any(opens_modifier(words, at) for at in range(2, len(words))) or is_coined(
                words[-1]
            )
            is_kind = is_defined or is_selected or verb in ("may", "can", "must") or words[-1] in WORDS.things
            if is_general or (is_kind and _is_timeless(predicate)):
                return "?", words[1:]
            return None if any(one in ("not", "never") for one in rest) else ("!", words[1:])
        is_unsure = predicate[0] in ENGLISH.modals and not (
            words[1:] or first.endswith("s") or is_known(first)
        )
        is_several_said = (is_plural and not is_unsure) or predicate[0] == "are"
        has_name = words[-1].is_name and head_end(words) == len(words)
        if not is_several_said or first in WORDS.determiners or has_name or "'s" in words:
            return None
        if finite_tag(predicate[0]) == "VBZ" or (is_coined(predicate[0]) and predicate[0].endswith("s")):
            return None
        if not (is_general or _is_timeless(predicate) or "not" in predicate[:2]):
            if is_known(words[-1]) or words[1:]:
                raise NotUnderstoodError
            return None
        return "?", words


def name_of(words: Tokens) -> str:
    if not words:
        raise NotUnderstoodError
    return re.sub(r"^(?:The|This|That|An?|My|Our|Your) ", lambda one: one[0].lower(), written(words))


def _is_timeless(predicate: Tokens) -> bool:
    verb, *rest = [one for one in predicate if not is_adverb(one)] or predicate
    is_going_on = verb in ENGLISH.be and any(
        one.endswith("ing") and finite_tag(verb_lemma(one)) for one in rest[:1]
    )
    is_done = verb in ENGLISH.have and any(one == "been" or finite_tag(one) == "VBD" for one in rest[:1])
    return not (is_past(predicate) or is_going_on or is_done)
