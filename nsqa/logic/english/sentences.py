"""A whole sentence as a formula, or nothing: how "if", "unless", "only if" and "except" join its clauses."""

from dataclasses import dataclass, field, replace
from functools import lru_cache

from nsqa.language.morphology import is_adjective, is_known, verb_lemma
from nsqa.language.word_lists import ENGLISH
from nsqa.logic.checker.rules import check_words
from nsqa.logic.checker.step import UnsoundError
from nsqa.logic.english.clauses import DOUBTFUL, Clauses, reports
from nsqa.logic.english.predicates import Predicates, of_some
from nsqa.logic.english.subjects import CONNECTIVES, Role, Subjects
from nsqa.logic.english.tokens import (
    WORDS,
    NotUnderstoodError,
    Token,
    Tokens,
    find_phrase,
    phrase_at,
    tokens_of,
    trimmed,
)
from nsqa.logic.english.verbs import (
    VerbFinder,
    is_past,
    is_several,
)
from nsqa.logic.formulas import (
    Atom,
    Compound,
    Formula,
    atoms,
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
_TIMES = ("when", "once")
_NO_PROSE = frozenset("?|")


def read_sentence(text: str, parser: Parser) -> Formula | None:
    """None unless all of it is understood. A pronoun that nothing in it explains is left as the subject."""
    return _read(text, _ParserKey(id(parser), parser))


@dataclass(frozen=True, slots=True)
class _ParserKey:
    """A user's parser may have no hash. The key keeps it alive, so that its id is not used again."""

    identity: int
    parser: Parser = field(compare=False)


@lru_cache(maxsize=8192)
def _read(text: str, key: _ParserKey) -> Formula | None:
    words = tokens_of(text)
    if not _NO_PROSE.isdisjoint(words) or not 1 < len(words) <= MAX_WORDS:
        return None
    try:
        formula = _Reader(VerbFinder(text, key.parser)).sentence(words)
        if _is_empty(formula) or not (implications(formula) and implications(formula, False)):
            return None
        check_words(formula_data(formula), text)
    except (NotUnderstoodError, LimitError, UnsoundError):
        return None
    is_mixed = len({one[0] for one in variables(formula)}) > 1
    return None if is_mixed else formula


def read_kind(words: str, parser: Parser) -> Formula | None:
    """What it takes for ?x to be one of them: "interns", "anyone on leave", "orders over $50"."""
    opening = words.partition(" ")[0].lower()
    if opening in WORDS.everyone | WORDS.universals:
        rule = read_sentence(f"{words} must be here", parser)
    elif opening in WORDS.determiners - {"the"}:
        return None
    else:
        own = words.partition(" ")[2] if opening == "the" else opening + words[len(opening) :]
        rule = read_sentence(f"All {own} must be here", parser)
    is_kind = isinstance(rule, Compound) and rule.joint == "if" and variables(rule) == ["?x"]
    return rule.parts[0] if is_kind and isinstance(rule, Compound) else None


def _is_empty(formula: Formula) -> bool:
    return isinstance(formula, Compound) and (not formula.parts or any(map(_is_empty, formula.parts)))


class _Reader:
    def __init__(self, verbs: VerbFinder) -> None:
        self._verbs, self._subjects = verbs, Subjects(verbs)
        self._clauses = Clauses(verbs, self._subjects)
        self._earlier: list[Formula] = []
        """What the variables of the clauses before this one are, for a pronoun that takes one up."""

    def sentence(self, words: Tokens) -> Formula:
        while (size := phrase_at(words, 0, WORDS.openers)) and trimmed(words[size:]):
            words = trimmed(words[size:])
            words[0] = Token(words[0].written, words[0].start if not is_known(words[0]) else 0)
        if (size := phrase_at(words, 0, WORDS.denials)) and trimmed(words[size:]):
            return denial(self.sentence(trimmed(words[size:])))
        if phrase_at(words, 0, WORDS.concessions):  # it asserts both of its clauses
            return joined("and", map(self._closed, _apart(words, WORDS.concessions)[::-1]))
        if ";" in words:
            at = words.index(Token(";"))
            return joined(
                "and", (_Reader(self._verbs).sentence(trimmed(one)) for one in (words[:at], words[at:]))
            )
        if (
            not find_phrase(words, CONNECTIVES)
            and (listed := self._clauses.listed(words))
            and listed[0] == "and"
        ):
            return joined("and", [self._closed(one) for one in listed[1]])
        return self._closed(
            self._subjects.with_variables(words) if find_phrase(words, CONNECTIVES) else words
        )

    def _closed(self, words: Tokens) -> Formula:
        """With its quantifiers."""
        self._subjects.given, self._subjects.is_denied = [], False
        words, exception = _apart(words, WORDS.exceptions)
        words, excluded = self._without_exclusion(words)
        conditions, main = self._conditional(words)
        if exception:
            conditions.append(negation(of_some(self._clauses.formula(exception, Role.DEPENDENT))))
        self._take_up([main, *conditions])
        if any(one[0] == "!" for one in variables(main)):
            if conditions or excluded:
                raise NotUnderstoodError
            return joined("and", [*self._subjects.given, main])
        if not excluded:
            return conditional([*self._subjects.given, *conditions], main)
        if not (self._subjects.earlier and self._subjects.earlier[0][0][0] == "?"):
            raise NotUnderstoodError
        left_out = self._subjects.selected(
            self._subjects.earlier[0][0], excluded[phrase_at(excluded, 0, ENGLISH.articles) :]
        )
        rule = conditional([*self._subjects.given, *conditions, negation(left_out)], main)
        return joined(
            "and",
            [rule, conditional([*self._subjects.given, left_out], negation(main))][: 2 - bool(conditions)],
        )

    def _take_up(self, parts: list[Formula]) -> None:
        """In "Nurses get a car, and they get a phone", the second clause is of nurses too."""
        used, own = {one for part in parts for one in variables(part) if one[0] == "?"}, self._subjects.given
        self._subjects.given = [*(one for one in self._earlier if used.intersection(variables(one))), *own]
        self._earlier += own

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
        if (at := next(aims, 0)) and not find_phrase(words, CONNECTIVES):
            end = at - 2 * (words[at - 2 : at] == ["in", "order"])
            return self._purpose(words[at + 1 :], words[:end])
        found = find_phrase(words, CONNECTIVES)
        if not found or (words[found[0]] in DOUBTFUL and not self._clauses.is_clause(words[found[1] :])):
            main = self._clauses.formula(words, Role.MAIN)
            is_rule = self._subjects.is_anyone and self._subjects.given and _is_quality(main)
            return [], mapped(main, _timeless) if is_rule else main
        connective, rest = " ".join(words[slice(*found)]), trimmed(words[found[1] :])
        if _is_no_condition(trimmed(words[: found[0]]), connective) or (
            connective in _TIMES and self._is_past(rest)
        ):
            raise NotUnderstoodError
        if found[0]:
            before = trimmed(words[: found[0]])
            if "only" in before[1:] and connective in WORDS.conditions:  # "can only claim if"
                before, connective = [one for one in before if one != "only"], "only if"
            main = self._clauses.formula(before, Role.MAIN, is_ruled=True)
            is_sufficient = connective in WORDS.conditions
            condition = self._clauses.formula(rest, Role.CONDITION if is_sufficient else Role.DEPENDENT)
        else:
            first, second = self._halves(rest)
            condition = self._clauses.formula(first, Role.CONDITION)
            is_nested = second[0] == "if"
            more, main = (
                self._conditional(second)
                if is_nested
                else ([], self._clauses.formula(second, Role.DEPENDENT))
            )
            condition = joined("and", [condition, *more])
        if connective in WORDS.requirements:
            return [of_some(main)], condition
        if connective in WORDS.equivalences:
            return [], joined(
                "and", [conditional([condition], main), conditional([negation(condition)], negation(main))]
            )
        return [of_some(condition)], mapped(main, _timeless) if variables(condition) else main

    def _is_past(self, clause: Tokens) -> bool:
        """Then "when" tells what happened, and makes no rule."""
        verb = self._verbs.main(clause)
        return verb is not None and is_past(clause[verb:])

    def _purpose(self, first: Tokens, second: Tokens) -> tuple[list[Formula], Formula]:
        """ "To qualify, you must be 18" says what is needed, and not what is enough."""
        if "must" not in second or not (verb := self._verbs.main(second)):
            raise NotUnderstoodError
        needed = self._clauses.formula(second, Role.MAIN, is_ruled=True)
        aim = Predicates(self._verbs, self._subjects.earlier[0][0])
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
        places = [at for at in commas if self._clauses.is_clause(words[at + 1 :], is_sure=False)]
        at = next(iter(then or places[-1:] or pronouns[-1:]), 0)
        first, second = trimmed(words[:at]), trimmed(words[at + bool(then) :])
        if not (first and second):
            raise NotUnderstoodError
        return first, second


def _is_no_condition(before: Tokens, connective: str) -> bool:
    """As after "even", "Al says that" or "Al asked"."""
    last = "".join(before[-1:])
    is_asked = connective == "if" and bool(last) and verb_lemma(last) in WORDS.asking
    return is_asked or last in ("even", "as", "not", "or", "and", "so", "which") or reports(before)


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


def _without_auxiliary(atom: Atom) -> Atom:
    rest = atom.said.split(" ", 1)[1]
    return replace(
        atom, words=atom.words[1:], said=f"is {rest[3:]}" if rest.startswith("be ") else f"does {rest}"
    )


def _is_quality(formula: Formula) -> bool:
    """As "will be shy" is. Said of "anyone who ...", it tells of no later time."""
    return all(
        one.words[:2] == ("will", "be") and all(map(is_adjective, one.words[2:])) for one in atoms(formula)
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
