"""What a predicate or a noun's phrase says of one subject.

Words that are not taken apart stay in their atom, so that "plans to resign" never meets "resigns".
"""

import math
from collections.abc import Sequence
from dataclasses import replace

from nsqa.language.morphology import (
    finite_tag,
    indefinite,
    is_adjective,
    is_known,
    is_plain_verb,
    noun_lemma,
    singular,
    verb_lemma,
)
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.checker.rules import is_lasting
from nsqa.logic.english.coordination import OPENERS, coordinated, members
from nsqa.logic.english.tokens import (
    MODALS,
    WORDS,
    NotUnderstoodError,
    Token,
    Tokens,
    phrase_at,
    trimmed,
    written,
)
from nsqa.logic.english.verbs import VerbFinder, head_end, is_adverb, is_auxiliary, is_coined, is_several
from nsqa.logic.formulas import AMOUNT, Atom, Formula, is_variable, joined, mapped, negation

_AUXILIARIES = dict.fromkeys(("is", "are", "am", "be"), "is") | {"were": "was", "do": "does"}
_NEGATORS = ("not", "never")
_CONJUNCTIONS = ENGLISH.coordinators | {",", "yet"}


def of_some(formula: Formula) -> Formula:
    """Denied or supposed, "may approve refunds over $500" is about one such refund, and not about each."""

    def supposed(atom: Atom) -> Atom:
        if not (bound := atom.bound):
            return atom
        is_least = bound.low == bound.high and is_lasting(atom.words, bound.unit)
        return replace(atom, bound=replace(bound, high=math.inf if is_least else bound.high, is_any=False))

    return mapped(formula, supposed)


class Predicates:
    def __init__(self, verbs: VerbFinder, subject: str) -> None:
        self._verbs, self._subject = verbs, subject

    def said(self, words: Tokens) -> Formula:
        """Of words that open with a finite verb, or with adverbs before one."""
        at = next((n for n, one in enumerate(words) if not is_adverb(one)), None)
        if at is None:
            raise NotUnderstoodError
        verb = words[at]

        def parts(left: Tokens, right: Tokens) -> bool:
            first = next((one for one in right if not is_adverb(one)), right[0])
            is_inner = _is_open(left, infinitives=not is_auxiliary(first) and finite_tag(first) == "VBP")
            is_shared = (
                verb in ENGLISH.modals | ENGLISH.do and not is_auxiliary(first) and is_plain_verb(first)
            )
            return not (is_inner or is_shared) and self._verbs.opens_predicate(right, verb)

        is_opened = not OPENERS.keys().isdisjoint(words[at + 1 : at + 3])
        if not is_opened and (listed := members(words, parts)):
            return coordinated(listed[0], [self.said(one) for one in listed[1]])
        adverbs, rest = words[:at], words[at + 1 :]
        if (size := phrase_at(words, at, MODALS)) and words[at + size :]:
            modal, rest = MODALS[" ".join(words[at : at + size])], words[at + size :]
            is_ban = modal == "must" and size == 1 and rest[0] in _NEGATORS
            return self._after("can" if is_ban else modal, adverbs + rest)
        if verb in ENGLISH.be and rest[:1] == ["not"] and (size := phrase_at([verb, *rest[1:]], 0, MODALS)):
            return negation(of_some(self.said([*adverbs, verb, *rest[1:]])))
        is_support = verb in ENGLISH.do and bool(rest) and (is_adverb(rest[0]) or is_plain_verb(rest[0]))
        if is_support or (is_auxiliary(verb) and verb not in ENGLISH.do | ENGLISH.have):
            return self._after(_AUXILIARIES.get(verb, verb), adverbs + rest)
        if verb in ENGLISH.have and rest[:1] in (["not"], ["never"]):
            return self._after("does", [*adverbs, rest[0], Token("have"), *rest[1:]])
        is_past = verb == "had" or finite_tag(verb) == "VBD"
        plain = Token(verb_lemma(verb) if is_known(verb) else singular(verb), verb.start)
        return self._after("did" if is_past else "does", [*adverbs, plain, *rest])

    def _after(self, auxiliary: str, words: Tokens) -> Formula:
        if not (words := trimmed(words)):
            raise NotUnderstoodError
        is_copula = auxiliary in ("is", "was")
        words = words[is_copula and words[0] == "all" and len(words) == 2 :]
        is_marked = not OPENERS.keys().isdisjoint(words[:2])

        def parts(left: Tokens, right: Tokens) -> bool:
            is_finite = (
                is_copula and finite_tag(right[0]) == "VBZ" and self._verbs.opens_predicate(right, right[0])
            )
            if is_marked or is_finite or is_auxiliary(right[0]) or right[0] == "not":
                return is_marked or not _is_open(left, infinitives=False)
            if is_copula and (right[0] in WORDS.someone or (right[:1] == ["a"] and right[1:2] == left[1:2])):
                return True  # "a person who sings and a person who dances"
            if _is_open(left) or any(
                one in WORDS.hedges or one in WORDS.privatives - {"not"} for one in left
            ):
                return False
            if is_adverb(left[0]) and left[0] not in WORDS.emphatics | {"not"}:
                return False  # "formerly a judge and a mayor"
            if not is_copula:
                return self._verbs.opens_predicate(right, Token("do")) and is_plain_verb(right[0])
            is_complete = is_adverb(right[0]) or is_adjective(right[0]) or right[0] in WORDS.prepositions
            is_complete = is_complete or (
                right[0].endswith(("ed", "ing")) and not right[0].is_name and len(right) > 1
            )
            has_object = any(one in WORDS.prepositions for one in left)
            is_complete = is_complete and not (
                noun_lemma(right[0]) and ENGLISH.possessives.intersection(left)
            )
            return not _is_attribute(left, right) and (not has_object or bool(right[0].bound) or is_complete)

        is_apart = words[0] == "not" and ("but" in words or "not" in words[1:])
        if words[0] in _NEGATORS and not is_apart and auxiliary not in ("might", "could", "should"):
            rest = [Token("or") if one == "nor" else one for one in words[1:]]
            return negation(of_some(self._after(auxiliary, rest)))
        if listed := members(words, parts, by_commas=is_copula and all(map(_is_quality, words))):
            own = _with_tails(listed[1]) if is_copula and not is_marked else listed[1]
            return coordinated(listed[0], [self._member(auxiliary, one) for one in own])
        if words[0] == "not" and is_apart:
            return negation(of_some(self._after(auxiliary, words[1:])))
        if words[0] in WORDS.emphatics and words[1:]:
            return joined("and", [self._atom(auxiliary, words), self._after(auxiliary, words[1:])])
        return self._complement(auxiliary, words) if is_copula else self._acting(auxiliary, words)

    def _member(self, auxiliary: str, words: Tokens) -> Formula:
        first = next((one for one in words if not is_adverb(one)), Token("a"))
        is_finite = is_auxiliary(first) or (
            finite_tag(first) == "VBZ" and (auxiliary == "does" or self._verbs.opens_predicate(words, first))
        )
        is_own = is_finite and (words[0] not in OPENERS or auxiliary not in ("is", "was"))
        if auxiliary in ("is", "was") and words[0] not in OPENERS and finite_tag(first) == "VBP":
            is_own = first == "have" or not (
                is_adjective(first) or noun_lemma(first) or first in WORDS.prepositions
            )
        elif first == "have":
            is_own = False
        return self.said(words) if is_own else self._after(auxiliary, words)

    def _complement(self, auxiliary: str, words: Tokens) -> Formula:
        if words[0].startswith("non-"):
            return negation(self._complement(auxiliary, [Token(words[0].written[4:]), *words[1:]]))
        end = head_end(words)
        is_kind = is_several(words[end - 1]) and words[0] not in WORDS.prepositions | WORDS.determiners
        is_over = not WORDS.endings.isdisjoint(words[end:])
        if is_over or _is_open(words[:end]) or any(map(is_auxiliary, words[:end])):
            return self._atom(auxiliary, words)
        if words[0] in ("a", "an") and words[1:]:
            return self.described(words[1:], auxiliary)
        if " ".join(words[:3]) in WORDS.assurances and words[3:]:
            return joined("and", [self._atom(auxiliary, words), self._after(auxiliary, words[3:])])
        if words[0] in WORDS.someone or (is_kind and not is_adverb(words[0]) and not words[0].bound):
            return self.described(words, auxiliary)
        return self._objects(auxiliary, words)

    def _acting(self, auxiliary: str, words: Tokens) -> Formula:
        if words[1:2] == ["no"] and words[2:] and "longer" not in words:
            return negation(of_some(self._acting(auxiliary, [words[0], Token("any"), *words[2:]])))
        if words[0] in WORDS.measures and auxiliary == "does" and words[-1].bound and len(words) < 4:
            return self._atom("is", words[-1:])
        return self._objects(auxiliary, words)

    def _objects(self, auxiliary: str, words: Tokens) -> Formula:
        """ "Has a car and a boat" is two things. "Is in Sales or Marketing" is one of two."""
        first = next((at for at, one in enumerate(words) if one in _CONJUNCTIONS or one in OPENERS), 0)
        start = max((at for at, one in enumerate(words[:first]) if one in WORDS.prepositions), default=0) + 1
        is_plain = first and not _is_open(words[:first]) and words[0] not in WORDS.collectives
        is_plain = is_plain and not (
            is_adverb(words[0]) or "between" in words or (auxiliary == "is" and start == 1)
        )
        is_plain = is_plain or (first and words[0] in WORDS.prepositions - {"between"} and start == 1)
        if is_plain and (listed := members(words[start:], lambda left, _: not _is_open(left))):
            joint, own = listed
            is_one = words[first - 1].is_name and words[first + 1].is_name
            is_one = is_one or (
                first == start + 1 and _is_quality(words[start]) and not noun_lemma(words[start])
            )
            is_turned = "but" in words and own[-1][0] != "not"
            is_whole = joint == "and" and (
                is_one or is_turned or start > 1 or self._verbs.main(own[-1], is_sure=True)
            )
            if not is_whole:
                each = [
                    self._acting(auxiliary, words[:start] + one[one[0] == "not" :])
                    for one in _with_tails(own)
                ]
                signs = zip(own, each, strict=True)
                return coordinated(
                    joint, [negation(said) if one[0] == "not" else said for one, said in signs]
                )
        return self._atom(auxiliary, words)

    def described(self, words: Tokens, auxiliary: str = "is", *, selects: bool = False) -> Formula:
        """Of a noun's phrase without its determiner. It `selects` a rule's things, or is said of one."""
        end = head_end(words)
        head, rest = trimmed(words[:end]), words[end:]
        if not head:
            raise NotUnderstoodError
        kinds = self._kinds(head, auxiliary, selects=selects)
        if not rest:
            return joined("and", kinds)
        is_relative = rest[0] in ("who", "that", "which") and rest[1:]
        if is_relative and (is_coined(rest[1]) or self._verbs.opens_predicate(rest[1:], Token("can"))):
            return joined("and", [*kinds, self.said(rest[1:])])
        if rest[0] == "whose" and (verb := self._verbs.main(rest[1:])):
            owned = rest[verb + 2 :] if rest[verb + 1] in ENGLISH.be else rest[verb + 1 :]
            return joined("and", [*kinds, self.owning(rest[1 : verb + 1], owned)])
        if rest[0] in ("with", "without"):
            owned = [Token("not")] * (rest[0] == "without") + [Token("have"), *rest[1:]]
            return joined("and", [*kinds, self._after("does", owned)])
        is_size = rest[0].bound or (rest[0] in WORDS.links and rest[1:] and rest[1].bound)
        if rest[0] in ("of", "for", "to") and not is_size or rest[0] in WORDS.embedding:  # noqa: RUF021
            listed = members(rest[1:], lambda *_: True) if selects and _are_names(rest[1:]) else None
            each = [words[: end + 1] + one for one in listed[1]] if listed and listed[0] == "or" else [words]
            return joined("or", (self._noun(auxiliary, one) for one in each))
        more = self._modifier(auxiliary, rest)
        if is_size or not kinds or rest[0] not in WORDS.prepositions:
            return joined("and", [*kinds, more])
        whole = self._noun(auxiliary, words)
        if selects:
            return joined("or", [joined("and", [*kinds, more]), whole])
        is_placed = rest[0] in WORDS.places and all(
            one.is_name or one in ("the", "team", "office", "department") for one in rest[1:]
        )
        return joined("and", [whole, *kinds]) if is_placed else whole

    def owning(self, noun: Tokens, value: Tokens) -> Formula:
        """Of "whose salary is $900"."""
        if " ".join(noun) in WORDS.sizes and len(value) == 1 and value[0].bound:
            return self._atom("is", value)
        return self._atom("does", [Token("have"), Token("a"), *noun, Token("of"), *value])

    def _modifier(self, auxiliary: str, words: Tokens) -> Formula:
        """One that follows its noun, and may have others after it."""
        later = next(
            (at for at, one in enumerate(words) if at and one in ("who", "with", "that", "whose")), 0
        )
        if later and ((words[later - 1].is_name and words[0] in WORDS.places) or words[later - 1].bound):
            rest = self.described([Token("one"), *words[later:]], auxiliary)
            return joined("and", [self._modifier(auxiliary, trimmed(words[:later])), rest])
        if words[0].endswith("ing") and (verb := verb_lemma(words[0])) != words[0]:
            return self._after("does", [Token(verb), *words[1:]])
        is_dated = any(one.bound and one.bound.unit == "date" for one in words)
        return self._after("was" if is_dated and words[0].endswith(("ed", "born")) else auxiliary, words)

    def _kinds(self, words: Tokens, auxiliary: str, *, selects: bool) -> list[Formula]:
        """Of a noun with what stands before it. "Managers and directors" selects either."""

        def parts(left: Tokens, right: Tokens) -> bool:
            return not _is_quality(left[-1]) or is_several(left[-1])

        if len(words) > 2 and (listed := members(words, parts)):
            own = [one[one[0] in ENGLISH.articles :] for one in listed[1]]
            if selects and all(map(_is_quality, own[0][:-1])) and not any(one[1:] for one in listed[1][1:]):
                own[1:] = (own[0][:-1] + one for one in own[1:])  # "senior nurses and doctors"
            each = [self.described(one, auxiliary, selects=selects) for one in own]
            return [coordinated("or" if selects and listed[0] == "and" else listed[0], each)]
        *before, noun = words
        is_thing = noun in WORDS.things or noun in WORDS.everyone or noun in WORDS.no_one
        if not WORDS.privatives.isdisjoint(before) or not {"'s", "'"}.isdisjoint(before):
            return [self._noun(auxiliary, words)]
        size = next((at for at, one in enumerate(before) if not (is_thing or _is_quality(one))), len(before))
        if not (is_thing or is_coined(noun)) and not WORDS.relative_adjectives.isdisjoint(before[:size]):
            rest = [one for one in words if one not in WORDS.relative_adjectives]
            return [self._noun(auxiliary, words), *self._kinds(trimmed(rest), auxiliary, selects=selects)]
        listed_words: Tokens = []
        for at, one in enumerate(before[:size]):
            is_next = at and not ({before[at - 1], one} & _CONJUNCTIONS or is_adverb(before[at - 1]))
            listed_words += [Token("and")] * bool(is_next) + [Token(one) if one.start == 0 else one]
        qualities = [self._after(auxiliary, listed_words)] if trimmed(listed_words) else []
        if noun.startswith("non-") and size == len(before):
            return [*qualities, negation(self._noun(auxiliary, [Token(noun[4:])]))]
        return qualities if is_thing else [*qualities, self._noun(auxiliary, words[size:])]

    def _noun(self, auxiliary: str, words: Tokens) -> Atom:
        atom = self._atom(auxiliary, words)
        end = head_end(words) - 1
        noun = words[end]
        own = (
            Token(noun_lemma(noun) or singular(noun))
            if is_several(noun) and (is_known(noun) or not noun.is_name)
            else noun
        )
        said = written(
            Token(one) if one.start == 0 else one for one in [*words[:end], own, *words[end + 1 :]]
        )
        plain = tuple(str(own) if one == noun and is_known(own) else one for one in atom.words)
        return replace(atom, words=plain, said=f"{auxiliary} {indefinite(said)}")

    def _atom(self, auxiliary: str, words: Tokens) -> Atom:
        amounts = [one for at, one in enumerate(words) if one.bound and not _is_identifier(words, at)]
        amount = min(
            amounts, key=lambda one: bool(one.bound and one.bound.low == one.bound.high), default=None
        )
        plain: list[str] = {"is": ["be"], "does": []}.get(auxiliary, [auxiliary])
        for at, one in enumerate(words):
            is_link = one in WORDS.links | {"to"} and any(own is amount for own in words[at + 1 : at + 2])
            if one is amount:
                plain.append(AMOUNT)
            elif not (is_link or (one in ENGLISH.articles and not one.is_name) or one in (",", "any")):
                plain += _plain(one, is_verb=not at and auxiliary not in ("is", "was"))
        if not plain or ":" in words:
            raise NotUnderstoodError
        bound = amount.bound if amount else None
        if bound and auxiliary == "can" and bound.low != bound.high and bound.unit != "date":
            bound = replace(bound, is_any=True)
        return Atom(self._subject, tuple(plain), bound, f"{auxiliary} {written(words)}")


def _plain(word: Token, *, is_verb: bool) -> list[str]:
    if word in ENGLISH.possessives:
        return ["their"]
    if is_verb or word.is_name or is_variable(word) or not word.isalpha():
        return word.split()
    is_plural_noun = word.endswith("s") or word in ENGLISH.irregular_plurals
    return [(noun_lemma(word) if is_plural_noun else None) or str(word)]


def _are_names(words: Tokens) -> bool:
    return bool(words) and all(one.is_name or one in (",", "or") for one in words)


def _is_identifier(words: Tokens, at: int) -> bool:
    return bool(at) and words[at].isdigit() and words[at - 1].is_name


def _is_quality(word: Token) -> bool:
    """Whether it may stand in a row of adjectives."""
    is_participle = word.endswith("ed") and finite_tag(word) == "VBD"
    is_listed = word in _CONJUNCTIONS or is_adverb(word) or word in ENGLISH.colours
    return (
        is_listed
        or is_adjective(word)
        or "-" in word
        or is_participle
        or (is_coined(word) and word.start > 0)
    )


def _is_attribute(left: Tokens, right: Tokens) -> bool:
    """Whether the list is of adjectives before one noun: "a shy and quiet person"."""
    if left[0] in ("a", "an"):
        return (
            right[0] not in WORDS.prepositions | {"a", "an", "not"}
            and len(left) > 1
            and is_adjective(left[-1])
        )
    return False


def _is_open(words: Sequence[Token], *, infinitives: bool = True) -> bool:
    """Whether a clause has begun within them, to which what follows may belong."""
    verbs = [one for one in words if not is_adverb(one) and not is_auxiliary(one)][:1]
    is_report = any(verb_lemma(one) in WORDS.reports for one in verbs) and len(words) > 2
    inner = (
        one in WORDS.embedding
        and (one != "to" or (infinitives and any(map(is_plain_verb, words[at + 1 : at + 2]))))
        for at, one in enumerate(words)
        if one not in ("before", "after", "since") or len(words) > at + 3
    )
    return is_report or any(inner)


def _with_tails(parts: list[Tokens]) -> list[Tokens]:
    """In "a car and a phone after five years", the end may belong to each."""
    *earlier, last = parts
    ends = (
        at for at, one in enumerate(last) if at and (one in WORDS.prepositions | WORDS.embedding or one.bound)
    )
    end = next(ends, len(last))
    is_own = last[0] not in ENGLISH.articles and (_is_quality(last[end - 1]) or bool(finite_tag(last[0])))
    link = "".join(last[end : end + 1])
    is_own = is_own and link in ("at", "to", "for", "with", "about", "by", "in")
    is_own = is_own or (link == "to" and last[0].endswith(("ed", "en")))  # "proven to be false"
    if is_own or link in ("of", "who", "that", "which") or is_auxiliary(last[0]):
        return parts
    return [
        one if any(own in WORDS.prepositions or own.bound for own in one) else one + last[end:]
        for one in earlier
    ] + [last]
