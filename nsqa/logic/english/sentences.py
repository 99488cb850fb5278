"""A whole sentence as a formula, or nothing: "if", "unless", "only", and subjects with their quantifiers."""

import re
from dataclasses import replace
from enum import Enum, auto
from functools import lru_cache

from nsqa.language.morphology import finite_tag, is_known, noun_lemma, singular, verb_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.checker.rules import check_words
from nsqa.logic.checker.step import UnsoundError
from nsqa.logic.english.coordination import coordinated, members
from nsqa.logic.english.predicates import Predicates, of_some
from nsqa.logic.english.tokens import (
    WORDS,
    NotUnderstoodError,
    Token,
    Tokens,
    find_phrase,
    phrase_at,
    tokens_of,
    trimmed,
    written,
)
from nsqa.logic.english.verbs import (
    VerbFinder,
    head_end,
    is_adverb,
    is_auxiliary,
    is_coined,
    is_several,
    opens_modifier,
)
from nsqa.logic.formulas import (
    Atom,
    Compound,
    Formula,
    conditional,
    denial,
    formula_data,
    implications,
    joined,
    mapped,
    negation,
    variables,
)
from nsqa.logic.solver import LimitError
from nsqa.parsing import Parser

MAX_WORDS = 120
_LETTERS = "xyzuvw"
_CONNECTIVES = WORDS.conditions | WORDS.requirements | WORDS.equivalences | WORDS.exceptions
_DOUBTFUL = frozenset({"provided", "once"})  # each opens a condition only if a clause follows
_NO_SUBJECT = (
    WORDS.prepositions
    | WORDS.subordinators
    | WORDS.vague
    | ENGLISH.wh_nouns
    | ENGLISH.wh_adverbs
    | ENGLISH.coordinators
)


class _Role(Enum):
    """Where a clause stands. That decides what "a dog" or "someone" means in it."""

    MAIN = auto()
    CONDITION = auto()
    DEPENDENT = auto()
    """A consequence, a requirement or an exception."""


@lru_cache(maxsize=8192)
def read_sentence(text: str, parser: Parser) -> Formula | None:
    """None unless all of it is understood. A pronoun that nothing in it explains is left as the subject."""
    words = tokens_of(text)
    if "?" in words or not 1 < len(words) <= MAX_WORDS:
        return None
    try:
        formula = _Reader(VerbFinder(text, parser)).sentence(words)
        if _is_empty(formula) or not (implications(formula) and implications(formula, False)):
            return None
        check_words(formula_data(formula), text)
    except (NotUnderstoodError, LimitError, UnsoundError):
        return None
    is_mixed = len({one[0] for one in variables(formula)}) > 1
    return None if is_mixed else formula


def _is_empty(formula: Formula) -> bool:
    return isinstance(formula, Compound) and (not formula.parts or any(map(_is_empty, formula.parts)))


class _Reader:
    def __init__(self, verbs: VerbFinder) -> None:
        self._verbs = verbs
        self._given: list[Formula] = []
        """What the quantified subjects so far are."""
        self._subjects: list[tuple[str, bool]] = []
        """Each with whether it is plural."""
        self._nouns: dict[str, str] = {}
        """The variables, by the nouns that brought them in."""
        self._objects: list[Formula] = []
        """What the variables among the objects are."""
        self._is_denied = False

    def sentence(self, words: Tokens) -> Formula:
        while (size := phrase_at(words, 0, WORDS.openers)) and words[size:]:
            words = trimmed(words[size:])
            words[0] = Token(words[0].written, words[0].start if not is_known(words[0]) else 0)
        if size := phrase_at(words, 0, WORDS.denials):
            return denial(self.sentence(words[size:]))
        if phrase_at(words, 0, WORDS.concessions):  # it asserts both of its clauses
            return joined("and", map(self._closed, _apart(words, WORDS.concessions)[::-1]))
        if ";" in words:
            at = words.index(Token(";"))
            return joined(
                "and", (_Reader(self._verbs).sentence(trimmed(one)) for one in (words[:at], words[at:]))
            )
        if not find_phrase(words, _CONNECTIVES) and (listed := self._clauses(words)) and listed[0] == "and":
            return joined("and", [self._closed(one) for one in listed[1]])
        return self._closed(self._with_variables(words) if find_phrase(words, _CONNECTIVES) else words)

    def _closed(self, words: Tokens) -> Formula:
        """With its quantifiers."""
        self._given, self._is_denied = [], False
        words, exception = _apart(words, WORDS.exceptions)
        words, excluded = self._without_exclusion(words)
        conditions, main = self._conditional(words)
        if exception:
            conditions.append(negation(of_some(self._clause(exception, _Role.DEPENDENT))))
        if any(one[0] == "!" for one in variables(main)):
            if conditions or excluded:
                raise NotUnderstoodError
            return joined("and", [*self._given, main])
        if not excluded:
            return conditional([*self._given, *conditions], main)
        if not (self._subjects and self._subjects[0][0][0] == "?"):
            raise NotUnderstoodError
        left_out = self._selected(self._subjects[0][0], excluded[phrase_at(excluded, 0, ENGLISH.articles) :])
        rule = conditional([*self._given, *conditions, negation(left_out)], main)
        return joined(
            "and", [rule, conditional([*self._given, left_out], negation(main))][: 2 - bool(conditions)]
        )

    def _without_exclusion(self, words: Tokens) -> tuple[Tokens, Tokens]:
        """ "All staff except interns get one", or "All staff get one, except interns"."""
        if not (found := find_phrase(words, WORDS.exclusions, 1)):
            return words, []
        before, after = trimmed(words[: found[0]]), words[found[1] :]
        if verb := self._verbs.main(before, is_sure=True):
            is_of_object = any(one in WORDS.universals | WORDS.everyone for one in before[verb:])
            if is_of_object or not after or after[0] in WORDS.prepositions or not is_several(after[-1]):
                raise NotUnderstoodError
            return before, after
        if not (verb := self._verbs.main(after)):
            raise NotUnderstoodError
        return before + after[verb:], trimmed(after[:verb])

    def _conditional(self, words: Tokens) -> tuple[list[Formula], Formula]:
        if words[0] == "to" or words[:3] == ["in", "order", "to"]:
            return self._purpose(*self._halves(words[words.index(Token("to")) + 1 :]))
        after = words.index(Token("must")) + 2 if "must" in words else len(words)
        aims = (
            at
            for at in range(after, len(words))
            if words[at] == "to" and phrase_at(words, at + 1, WORDS.aims)
        )
        if (at := next(aims, 0)) and not find_phrase(words, _CONNECTIVES):
            end = at - 2 * (words[at - 2 : at] == ["in", "order"])
            return self._purpose(words[at + 1 :], words[:end])
        found = find_phrase(words, _CONNECTIVES)
        if not found or (words[found[0]] in _DOUBTFUL and not self._is_clause(words[found[1] :])):
            return [], self._clause(words, _Role.MAIN)
        connective, rest = " ".join(words[slice(*found)]), trimmed(words[found[1] :])
        if found[0]:
            if words[found[0] - 1] in ("even", "as", "not", "or", "and") or _reports(words[: found[0]]):
                raise NotUnderstoodError
            before = trimmed(words[: found[0]])
            if "only" in before[1:] and connective in WORDS.conditions:  # "can only claim if"
                before, connective = [one for one in before if one != "only"], "only if"
            main = self._clause(before, _Role.MAIN, is_ruled=True)
            is_sufficient = connective in WORDS.conditions
            condition = self._clause(rest, _Role.CONDITION if is_sufficient else _Role.DEPENDENT)
        else:
            first, second = self._halves(rest)
            condition = self._clause(first, _Role.CONDITION)
            is_nested = second[0] == "if"
            more, main = (
                self._conditional(second) if is_nested else ([], self._clause(second, _Role.DEPENDENT))
            )
            condition = joined("and", [condition, *more])
        if connective in WORDS.requirements:
            return [of_some(main)], condition
        if connective in WORDS.equivalences:
            return [], joined(
                "and", [conditional([condition], main), conditional([negation(condition)], negation(main))]
            )
        return [of_some(condition)], mapped(main, _timeless) if variables(condition) else main

    def _purpose(self, first: Tokens, second: Tokens) -> tuple[list[Formula], Formula]:
        """ "To qualify, you must be 18" says what is needed, and not what is enough."""
        if "must" not in second or not (verb := self._verbs.main(second)):
            raise NotUnderstoodError
        needed = self._clause(second, _Role.MAIN, is_ruled=True)
        aim = Predicates(self._verbs, self._subjects[0][0])
        aims = [
            aim.said([Token("are"), *first[1:]] if first[0] == "be" else first),
            aim.said([Token("can"), *first]),
        ]
        return [of_some(joined("or", aims))], mapped(needed, _fulfilled) if second[verb] == "must" else needed

    def _halves(self, words: Tokens) -> tuple[Tokens, Tokens]:
        """The condition and the consequence, of what follows an opening "if"."""
        then = [at for at, one in enumerate(words) if one == "then"]
        commas = [
            at
            for at, one in enumerate(words[:-1])
            if one == "," and words[at + 1] not in ENGLISH.coordinators
        ]
        pronouns = [at for at, one in enumerate(words) if at and one in ENGLISH.subject_pronouns]
        pronouns = [at for at in pronouns if words[at - 1] not in ENGLISH.coordinators]
        places = [at for at in commas if self._is_clause(words[at + 1 :], is_sure=False)]
        at = next(iter(then or places[-1:] or pronouns[-1:]), 0)
        first, second = trimmed(words[:at]), trimmed(words[at + bool(then) :])
        if not (first and second):
            raise NotUnderstoodError
        return first, second

    def _with_variables(self, words: Tokens) -> Tokens:
        """The letters of "if X likes Y", and the dog of "if someone owns a dog, the dog is happy"."""
        letters = {one.written for one in words if one.is_name and len(one) == 1 and one != "i"}
        letters = letters if len(letters) > 1 else letters & set("XYZ")
        found: Tokens = []
        for at, word in enumerate(words):
            noun, pairs = words[at + 1 : at + 2], zip(words[at + 2 :], words[at + 3 :], strict=False)
            is_object = bool(at) and words[at - 1] not in _CONNECTIVES | ENGLISH.be | ENGLISH.coordinators | {
                ","
            }
            is_taken_up = any(one in ("the", "that", "this") and [own] == noun for one, own in pairs)
            if word.written in letters and (word.is_name or word != "a"):
                is_sorted = found and found[-1] in ("place", "person", "thing")
                found[len(found) - bool(is_sorted) :] = [Token(f"?{word}")]
            elif word in ("a", "an") and is_object and is_taken_up:
                variable = self._variable("?", noun[0])
                self._objects.append(self._selected(variable, noun))
                found.append(word)
            elif word in self._nouns and found[-1] in ("a", "an", "the", "that", "this"):
                found[-1] = Token(self._nouns[word])
            else:
                found.append(word)
        return found

    def _is_clause(self, words: Tokens, *, is_sure: bool = True) -> bool:
        words = words[phrase_at(words, 0, ("either", "neither", "both", "that")) :]
        if not words or is_auxiliary(words[0]) or is_adverb(words[0]) or words[0] in WORDS.prepositions:
            return False
        verb = self._verbs.main(words, is_sure=is_sure)
        is_action = finite_tag(words[0]) in ("VBZ", "VBP") and words[1:2] in (["the"], ["a"], ["an"])
        is_listed = verb and any(one in ENGLISH.subject_pronouns or one == "," for one in words[1:verb])
        return (
            bool(verb)
            and not is_action
            and not (is_listed and "who" not in words)
            and not (is_sure and not ENGLISH.coordinators.isdisjoint(words[1:verb]))
        )

    def _clauses(self, words: Tokens) -> tuple[str, list[Tokens]] | None:
        def parts(left: Tokens, right: Tokens) -> bool:
            return self._is_clause(right) and self._is_clause(left) and not _reports(left)

        return members(words, parts)

    def _clause(self, words: Tokens, role: _Role, *, is_ruled: bool = False) -> Formula:
        """`is_ruled` says that it has a condition."""
        self._given += self._objects
        self._objects = []
        if size := phrase_at(words, 0, WORDS.denials):
            return negation(self._clause(words[size:], _Role.DEPENDENT))
        if listed := self._clauses(words):
            is_open = role is _Role.MAIN or listed[0] == "nor"
            own = _Role.DEPENDENT if is_open and listed[0] != "and" else role
            return coordinated(listed[0], [self._clause(one, own, is_ruled=is_ruled) for one in listed[1]])
        if words[0] == "there" and role is _Role.MAIN and not is_ruled:
            return self._existing(words[1:])
        if self._subjects and role is not _Role.MAIN and (is_auxiliary(words[0]) or len(words) == 1):
            words = [Token("they"), *([] if is_auxiliary(words[0]) else [Token("are")]), *words]
        if find_phrase(words, _CONNECTIVES - _DOUBTFUL) or not (verb := self._verbs.main(words)):
            raise NotUnderstoodError
        subject, predicate = trimmed(words[:verb]), words[verb:]
        if subject[0] == "only" and role is _Role.MAIN and not is_ruled:
            variable = self._variable("?")
            if not subject[1:] or subject[1].is_name or subject[1] == "the":
                raise NotUnderstoodError
            kind = self._selected(variable, subject[1 + (subject[1] in ("a", "an")) :])
            return conditional([of_some(self._said(variable, predicate))], kind)
        if (listed := _names(subject)) and (listed[0] != "and" or _distributes(predicate)):
            return coordinated(listed[0], [self._said(_name(one), predicate) for one in listed[1]])
        if (
            predicate[0] == "is"
            and len(predicate) == 2
            and predicate[1].bound
            and (owner := self._owner(subject))
        ):
            return Predicates(self._verbs, owner[0]).owning(owner[1], predicate[1:])
        term, aside = self._subject(subject, predicate, role, is_ruled=is_ruled)
        said = self._said(term, predicate)
        if self._is_denied:
            said, self._is_denied = negation(of_some(said)), False
        if aside and role is not _Role.MAIN:
            raise NotUnderstoodError
        return joined("and", [*aside, said])

    def _owner(self, subject: Tokens) -> tuple[str, Tokens] | None:
        """Of "its total" or "Ada's salary", with that noun."""
        if subject[0] in ("its", "their", "his", "her", "your") and self._subjects:
            return self._pronoun(Token("you" if subject[0] == "your" else "they"), is_general=False), subject[
                1:
            ]
        at = subject.index(Token("'s")) if "'s" in subject else 0
        return (
            (_name(subject[:at]), subject[at + 1 :])
            if at and all(one.written[0].isupper() for one in subject[:at])
            else None
        )

    def _said(self, term: str, predicate: Tokens) -> Formula:
        """A pronoun among its objects stands for the one variable that is not its subject."""
        others = {one for one, _ in self._subjects if one[0] == "?" and one != term} | set(
            self._nouns.values()
        )
        if len(others := others - {term}) == 1:
            other = Token(others.pop())
            predicate = [other if one in ("it", "them", "him") else one for one in predicate]
        return Predicates(self._verbs, term).said(predicate)

    def _selected(self, variable: str, words: Tokens) -> Formula:
        return of_some(Predicates(self._verbs, variable).described(words, selects=True))

    def _existing(self, words: Tokens) -> Formula:
        if len(words) < 3 or words[0] not in ("is", "are", "exists", "exist"):
            raise NotUnderstoodError
        rest = words[1 + (words[1] in ("a", "an", "some", "no")) :]
        if rest[0] in _NO_SUBJECT | WORDS.determiners or rest[0].bound:
            raise NotUnderstoodError
        found = Predicates(self._verbs, self._variable("!")).described(rest, selects=True)
        return denial(found) if words[1] == "no" else found

    def _variable(self, mark: str, noun: str = "", *, is_plural: bool = False) -> str:
        taken = {one[1:] for one in (*self._nouns.values(), *(own for own, _ in self._subjects))}
        if not (letter := next((one for one in _LETTERS if one not in taken), None)):
            raise NotUnderstoodError
        if noun:
            self._nouns[noun] = mark + letter
        return mark + letter

    def _subject(
        self, words: Tokens, predicate: Tokens, role: _Role, *, is_ruled: bool
    ) -> tuple[str, list[Formula]]:
        """Its term, and what it says in passing: "Ada, who is a nurse,"."""
        if words[0] in WORDS.places and "," in words:
            raise NotUnderstoodError  # "In Berlin, managers get a car"
        is_general = is_ruled or role is _Role.CONDITION
        end = head_end(words)
        is_plural, aside = is_several(words[end - 1]) and predicate[0] not in ("is", "has", "does"), []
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
            term = self._variable(mark, noun)
            if (kind := self._selected(term, rest)) != Compound("and", ()):
                self._given.append(kind)
        elif (words[0] in _NO_SUBJECT and not (words[0] in ("this", "that") and words[1:])) or any(
            one in WORDS.subordinators for one in words
        ):
            raise NotUnderstoodError
        elif cut := next((at for at, one in enumerate(words) if one in (",", "who")), 0):
            term, rest = _name(words[:cut]), trimmed(words[cut:])
            if not words[cut - 1].written[0].isupper() or rest[0] not in ("who", "which", "a", "an"):
                raise NotUnderstoodError
            aside = [
                Predicates(self._verbs, term).said(rest[1:] if rest[0][0] == "w" else [Token("is"), *rest])
            ]
        else:
            term = _name(words)
        self._subjects.append((term, is_plural))
        return term, aside

    def _pronoun(self, word: Token, *, is_general: bool) -> str:
        if word[0] == "?" or word in ("i", "we"):
            return {"i": "I"}.get(word, str(word))
        if word == "you":
            return self._nouns.get(word) or (self._variable("?", word) if is_general else "you")
        fitting = [one for one, is_plural in self._subjects if word == "they" or not is_plural]
        if found := [one for one in fitting if one[0] in "?!"] or fitting:
            if len(set(found)) > 1:
                raise NotUnderstoodError
            return found[0]
        return self._variable("?") if word == "they" and is_general else str(word)

    def _quantified(
        self, words: Tokens, predicate: Tokens, role: _Role, *, is_general: bool, is_plural: bool
    ) -> tuple[str, Tokens] | None:
        """The mark of its variable, and the words that select it. None for a particular thing."""
        first, is_main = words[0], role is _Role.MAIN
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
            self._is_denied = True
            return "!", words[2:]
        if not (size or is_alone):
            return self._unmarked(words, predicate, role, is_general=is_general, is_plural=is_plural)
        if opening in WORDS.existentials or opening in WORDS.someone:
            is_kind = is_general or (is_main and is_alone and len(words) > 1 and _is_timeless(predicate))
            return None if role is _Role.DEPENDENT else ("?" if is_kind else "!", rest)
        if role is _Role.CONDITION and not first.startswith(("any", "one")):
            raise NotUnderstoodError  # "if all the members agree"
        if role is _Role.DEPENDENT and (self._given or not self._subjects):
            raise NotUnderstoodError
        self._is_denied = opening in WORDS.negatives or opening in WORDS.no_one
        return "?", rest

    def _unmarked(
        self, words: Tokens, predicate: Tokens, role: _Role, *, is_general: bool, is_plural: bool
    ) -> tuple[str, Tokens] | None:
        """ "Dogs bark" and "A dog is an animal" are of all dogs. "Dogs barked" and "A dog is ill" are not."""
        first = words[0]
        if role is _Role.DEPENDENT or first in _NO_SUBJECT or first.bound:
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


def _apart(words: Tokens, phrases: frozenset[str]) -> tuple[Tokens, Tokens]:
    """A sentence without the clause that one of the phrases opens, and that clause."""
    if not (found := find_phrase(words, phrases)):
        return words, []
    main, rest = trimmed(words[: found[0]]), trimmed(words[found[1] :])
    if not main and "," in rest:
        at = rest.index(Token(","))
        main, rest = trimmed(rest[at:]), rest[:at]
    if not (main and rest):
        raise NotUnderstoodError
    return main, rest


def _name(words: Tokens) -> str:
    if not words:
        raise NotUnderstoodError
    return re.sub(r"^(?:The|This|That|An?|My|Our|Your) ", lambda one: one[0].lower(), written(words))


def _names(words: Tokens) -> tuple[str, list[Tokens]] | None:
    """Of "Ada and Ben", "either Ada or Ben"."""
    own = [one for one in words if one not in ("and", "or", "nor", ",", "both", "either", "neither")]
    is_named = own and all(one.written[0].isupper() for one in own) and own[-1].is_name
    return members(words, lambda *_: True) if is_named and len(words) > 2 else None


def _distributes(predicate: Tokens) -> bool:
    """ "Ada and Ben are nurses" holds of each. "Ada and Ben lift the piano" need not."""
    is_shared = not {"together", "married", "each", "alike", "same", "different"}.isdisjoint(predicate)
    return "both" in predicate[:2] or (predicate[0] in ("are", "were") and not is_shared)


def _reports(words: Tokens) -> bool:
    """Whether what follows them may be only said, thought or supposed. "You can claim a refund" is not."""
    for at, word in enumerate(words[1:], 1):
        rest = words[at + 1 :]
        if word in WORDS.subordinators:
            return True
        if verb_lemma(word) in WORDS.reports and not word.is_name and words[at - 1] not in WORDS.determiners:
            is_finite = (is_auxiliary(one) or finite_tag(one) in ("VBZ", "VBD") for one in rest[1:])
            if "that" in rest[:2] or any(is_finite) or (not rest and words[at - 1] not in ENGLISH.modals):
                return True
    return False


def _is_timeless(predicate: Tokens) -> bool:
    verb, *rest = [one for one in predicate if not is_adverb(one)] or predicate
    is_going_on = verb in ENGLISH.be and any(
        one.endswith("ing") and finite_tag(verb_lemma(one)) for one in rest[:1]
    )
    is_done = verb in ENGLISH.have and any(one == "been" or finite_tag(one) == "VBD" for one in rest[:1])
    return verb in ENGLISH.modals or not (
        verb in ("was", "were", "did", "had") or finite_tag(verb) == "VBD" or is_going_on or is_done
    )


def _without_auxiliary(atom: Atom) -> Atom:
    rest = atom.said.split(" ", 1)[1]
    return replace(
        atom, words=atom.words[1:], said=f"is {rest[3:]}" if rest.startswith("be ") else f"does {rest}"
    )


def _timeless(atom: Atom) -> Formula:
    """In a general rule, "will" only marks the consequence."""
    return (
        joined("and", [atom, _without_auxiliary(atom)])
        if atom.words[0] == "will" and atom.words[1:]
        else atom
    )


def _fulfilled(atom: Atom) -> Formula:
    return _without_auxiliary(atom) if atom.words[0] == "must" and atom.words[1:] else atom
