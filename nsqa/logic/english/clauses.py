"""A clause with no "if" as a formula, and where one clause ends and the next begins."""

from nsqa.language.morphology import finite_tag, verb_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.english.coordination import coordinated, members
from nsqa.logic.english.predicates import Predicates, of_some
from nsqa.logic.english.subjects import CONNECTIVES, NO_SUBJECT, Role, Subjects, name_of
from nsqa.logic.english.tokens import (
    WORDS,
    NotUnderstoodError,
    Token,
    Tokens,
    find_phrase,
    phrase_at,
    trimmed,
)
from nsqa.logic.english.verbs import (
    VerbFinder,
    is_adverb,
    is_auxiliary,
)
from nsqa.logic.formulas import (
    Formula,
    conditional,
    denial,
    joined,
    negation,
)

DOUBTFUL = frozenset({"provided", "once"})
"""Each opens a condition only if a clause follows."""


class Clauses:
    def __init__(self, verbs: VerbFinder, subjects: Subjects) -> None:
        self._verbs, self._subjects = verbs, subjects

    def is_clause(self, words: Tokens, *, is_sure: bool = True) -> bool:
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

    def listed(self, words: Tokens) -> tuple[str, list[Tokens]] | None:
        def parts(left: Tokens, right: Tokens) -> bool:
            return self.is_clause(right) and self.is_clause(left) and not reports(left)

        return members(words, parts)

    def formula(self, words: Tokens, role: Role, *, is_ruled: bool = False) -> Formula:
        """`is_ruled` says that it has a condition."""
        self._subjects.given += self._subjects.objects
        self._subjects.objects = []
        if (size := phrase_at(words, 0, WORDS.denials)) and trimmed(words[size:]):
            return negation(self.formula(trimmed(words[size:]), Role.DEPENDENT))
        if listed := self.listed(words):
            is_open = role is Role.MAIN or listed[0] == "nor"
            own = Role.DEPENDENT if is_open and listed[0] != "and" else role
            return coordinated(listed[0], [self.formula(one, own, is_ruled=is_ruled) for one in listed[1]])
        if words[0] == "there" and role is Role.MAIN and not is_ruled:
            return self._existing(words[1:])
        if self._subjects.earlier and role is not Role.MAIN and (is_auxiliary(words[0]) or len(words) == 1):
            words = [Token("they"), *([] if is_auxiliary(words[0]) else [Token("are")]), *words]
        if find_phrase(words, CONNECTIVES - DOUBTFUL) or not (verb := self._verbs.main(words)):
            raise NotUnderstoodError
        subject, predicate = trimmed(words[:verb]), words[verb:]
        if subject[0] == "only" and role is Role.MAIN and not is_ruled:
            variable = self._subjects.variable("?")
            if not subject[1:] or subject[1].is_name or subject[1] == "the":
                raise NotUnderstoodError
            kind = self._subjects.selected(variable, subject[1 + (subject[1] in ("a", "an")) :])
            return conditional([of_some(self._subjects.said(variable, predicate))], kind)
        if (listed := _names(subject)) and (listed[0] != "and" or _distributes(predicate)):
            return coordinated(listed[0], [self._subjects.said(name_of(one), predicate) for one in listed[1]])
        if (
            predicate[0] == "is"
            and len(predicate) == 2
            and predicate[1].bound
            and (owner := self._subjects.owner(subject))
        ):
            return Predicates(self._verbs, owner[0]).owning(owner[1], predicate[1:])
        term, aside = self._subjects.term(subject, predicate, role, is_ruled=is_ruled)
        said = self._subjects.said(term, predicate)
        if self._subjects.is_denied:
            said, self._subjects.is_denied = negation(of_some(said)), False
        if aside and role is not Role.MAIN:
            raise NotUnderstoodError
        return joined("and", [*aside, said])

    def _existing(self, words: Tokens) -> Formula:
        if len(words) < 3 or words[0] not in ("is", "are", "exists", "exist"):
            raise NotUnderstoodError
        rest = words[1 + (words[1] in ("a", "an", "some", "no")) :]
        if rest[0] in NO_SUBJECT | WORDS.determiners or rest[0].bound:
            raise NotUnderstoodError
        found = Predicates(self._verbs, self._subjects.variable("!")).described(rest, selects=True)
        return denial(found) if words[1] == "no" else found


def _names(words: Tokens) -> tuple[str, list[Tokens]] | None:
    """Of "Ada and Ben", "either Ada or Ben"."""
    own = [one for one in words if one not in ("and", "or", "nor", ",", "both", "either", "neither")]
    is_named = own and all(one.written[0].isupper() for one in own) and own[-1].is_name
    return members(words, lambda *_: True) if is_named and len(words) > 2 else None


def _distributes(predicate: Tokens) -> bool:
    """ "Ada and Ben are nurses" holds of each. "Ada and Ben lift the piano" need not."""
    is_shared = not {"together", "married", "each", "alike", "same", "different"}.isdisjoint(predicate)
    return "both" in predicate[:2] or (predicate[0] in ("are", "were") and not is_shared)


def reports(words: Tokens) -> bool:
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
