"""Formulas as programs for the solver: forwards along their rules, or by cases."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain, product
from typing import NamedTuple

from nsqa.logic.checker.rules import has_one_value, is_of_kind, term_words
from nsqa.logic.formulas import (
    Atom,
    Binding,
    Formula,
    Implication,
    Literal,
    atoms,
    implications,
    is_variable,
)
from nsqa.logic.solver import LimitError, Numbering, Numbers, Program

MAX_DEPTH = 100
"""Rules, one after another, in a proof."""
MAX_BINDINGS = 20_000_000
"""That the rules of a theory could have in all. To try that many takes a few seconds."""
MAX_CASES = 20_000
"""Bindings of its formulas, where a theory is searched by cases."""
LAW = -1
"""In place of a formula's index, for what follows from a name or by arithmetic."""

_NAME = re.compile(r"\b(?:[A-Z]\w*(?: [A-Z0-9]\w*)*|the [a-z]+$)")


class Use(NamedTuple):
    """A formula under one binding."""

    formula: int
    binding: Binding
    conditions: tuple[Literal, ...] = ()


class Theory:
    """The world is open: a literal is false only where its opposite is derived."""

    def __init__(self, formulas: Sequence[Formula], asked: Iterable[Formula] = ()) -> None:
        """What is `asked` is not assumed. It brings its things and its amounts."""
        self.rules = [(n, one) for n, formula in enumerate(formulas) for one in implications(formula)]
        self._asked = [one for formula in asked for one in atoms(formula)]
        self._atoms = list(dict.fromkeys(chain(self._asked, *map(atoms, formulas))))
        terms = (own for one in self._atoms for own in (one.subject, *one.variables) if own[0] != "?")
        self.things = Numbering[str]()
        self._named = {tuple(term_words(term)): self.things(term) for term in terms}
        self._patterns = sorted(
            dict.fromkeys(_pattern(one) for one in self._atoms if "_" in _pattern(one)),
            key=lambda one: -one.count("_"),
        )
        for name in (own for one in self._atoms if self._patterns for own in _NAME.findall(one.said)):
            if (words := tuple(term_words(name))) not in self._named:
                self._named[words] = self.things(name)
        self._predicates = Numbering[object]()
        self.rules += ((LAW, one) for one in self._laws())

    def _laws(self) -> Iterator[Implication]:
        used = [
            own.atom for _, one in self.rules if one.conditions or one.conclusions[1:] for own in chain(*one)
        ]
        wanted = dict.fromkeys(replace(one, subject="?x") for one in (*used, *self._asked))
        bounded = defaultdict(list)
        for one in dict.fromkeys(replace(one, subject="?x") for one in self._atoms if one.bound):
            bounded[one.words].append(one)
        for atom in wanted:
            for thing in (
                one for one in self.things.things if atom.words[0] == "be" and is_of_kind(one, atom.words)
            ):
                yield Implication((), (Literal(replace(atom, subject=thing)),))
            for other in (one for one in bounded[atom.words] if one != atom):
                if (follows := _compared(other, atom)) is not None:
                    yield Implication((Literal(other),), (Literal(atom, follows),))

    @cached_property
    def derived(self) -> dict[Literal, Use]:
        """All that follows forwards, each by the last step of its shallowest proof."""
        rules = [(n, one) for n, one in self.rules if len(one.conclusions) == 1]
        self._bindings([one for _, one in rules], MAX_BINDINGS)
        lines = ["#show fired/2. #show fired/1."]
        for at, (_, rule) in enumerate(rules):
            fired, things = _instance("fired", at, rule)
            body = [f"holds({int(one.is_true)},{self._encoded(one.atom, rule)})" for one in rule.conditions]
            head = (
                f"holds({int(rule.conclusions[0].is_true)},{self._encoded(rule.conclusions[0].atom, rule)})"
            )
            lines += f"{fired} :- {', '.join([*body, *things, '#true'])}.", f"{head} :- {fired}."
        lines += (f"#show fired/{size}." for size in {len(one.variables) + 1 for _, one in rules})
        waiting = []
        for at, *numbers in sorted((self._program(lines).model() or {}).get("fired", [])):
            n, rule = rules[at]
            binding = dict(zip(rule.variables, (self.things.things[one] for one in numbers), strict=True))
            conditions = tuple(one.under(binding) for one in rule.conditions)
            waiting.append((rule.conclusions[0].under(binding), Use(n, binding, conditions)))
        return _by_depth(waiting)

    def refutation(self) -> list[Use] | None:
        """Formulas, each under a binding, that cannot hold together. None if all can."""
        self._bindings([one for _, one in self.rules], MAX_CASES)
        lines, assumed = [], list[tuple[str, Numbers]]()
        for at, (_, rule) in enumerate(self.rules):
            used, things = _instance("used", at, rule)
            own = [
                (one, self._encoded(one.atom, rule))
                for one in (*rule.conditions, *(c.opposite for c in rule.conclusions))
            ]
            free = "; ".join([used, *(f"holds({atom})" for _, atom in own)])
            lines.append(f"{{{free}}} :- {', '.join([*things, '#true'])}.")
            lines.append(
                f":- {used}, {', '.join('not ' * (not one.is_true) + f'holds({atom})' for one, atom in own)}."
            )
            numbers = product(range(len(self.things.things)), repeat=len(rule.variables))
            assumed += (("used", (at, *one)) for one in numbers)
        if (core := self._program(lines).core(assumed)) is None:
            return None
        chosen = ((*self.rules[at], numbers) for _, (at, *numbers) in core)
        return [
            Use(n, dict(zip(rule.variables, (self.things.things[one] for one in numbers), strict=True)))
            for n, rule, numbers in chosen
        ]

    def concluding(self, wanted: Literal) -> Iterator[Use]:
        """The rules that would give it, with their conditions. A variable that it does not bind stays."""
        for n, rule in self.rules:
            if (
                rule.conditions
                and len(rule.conclusions) == 1
                and rule.conclusions[0].is_true == wanted.is_true
            ):
                (name, terms), (own, things) = self._split(rule.conclusions[0].atom), self._split(wanted.atom)
                binding = {term: thing for term, thing in zip(terms, things, strict=False) if term[0] == "?"}
                if name == own and [binding.get(one, one) for one in terms] == things:
                    yield Use(n, binding, tuple(one.under(binding) for one in rule.conditions))

    def _program(self, lines: list[str]) -> Program:
        return Program("\n".join(lines), {"thing": [(n,) for n in range(len(self.things.things))]})

    def _bindings(self, rules: Sequence[Implication], most: int) -> None:
        """A join that yields nothing cannot be stopped, so its size is bounded beforehand."""
        count = sum(math.pow(len(self.things.things), len(one.variables)) for one in rules)
        if count > most:
            raise LimitError(f"the rules have {count:,.0f} bindings, and the limit is {most:,}")

    def _encoded(self, atom: Atom, rule: Implication) -> str:
        name, terms = self._split(atom)
        own = (f"V{rule.variables.index(one)}" if one[0] == "?" else str(self.things(one)) for one in terms)
        return ",".join([str(self._predicates(name)), *own])

    def _split(self, atom: Atom) -> tuple[object, list[str]]:
        """Its predicate and its terms. "Likes Ben" has the term Ben if some rule says "likes ?y"."""
        for pattern in self._patterns:
            if (terms := self._fitted(pattern, atom.words)) is not None:
                return (pattern, atom.bound), [atom.subject, *terms]
        return (atom.words, atom.bound), [atom.subject]

    def _fitted(self, pattern: tuple[str, ...], words: tuple[str, ...]) -> list[str] | None:
        if not (pattern and words):
            return None if pattern or words else []
        if pattern[0] != "_":
            return self._fitted(pattern[1:], words[1:]) if pattern[0] == words[0] else None
        for size in range(1, len(words) + 1):
            is_term = words[:size] in self._named or (size == 1 and is_variable(words[0]))
            if is_term and (rest := self._fitted(pattern[1:], words[size:])) is not None:
                return [
                    words[0] if is_variable(words[0]) else self.things.things[self._named[words[:size]]],
                    *rest,
                ]
        return None


def _pattern(atom: Atom) -> tuple[str, ...]:
    return tuple("_" if is_variable(one) else one for one in atom.words)


def _instance(name: str, at: int, rule: Implication) -> tuple[str, list[str]]:
    own = [f"V{n}" for n in range(len(rule.variables))]
    return f"{name}({','.join([str(at), *own])})", [f"thing({one})" for one in own]


def _compared(given: Atom, wanted: Atom) -> bool | None:
    """What one amount says of another."""
    if not (given.bound and wanted.bound and (both := given.bound.against(wanted.bound))):
        return None
    own, theirs = both
    if theirs.within(own) if given.bound.is_any else own.within(theirs) and not wanted.bound.is_any:
        return True
    return False if not own.meets(theirs) and has_one_value(given.words) else None


def _by_depth(waiting: list[tuple[Literal, Use]]) -> dict[Literal, Use]:
    """The solver's steps, put in an order in which each rests on earlier ones."""
    found: dict[Literal, Use] = {}
    for _ in range(MAX_DEPTH + 1):
        for literal, use in [one for one in waiting if all(own in found for own in one[1].conditions)]:
            found.setdefault(literal, use)
        if not (waiting := [one for one in waiting if one[0] not in found]):
            return found
    raise LimitError(f"a proof would take more than {MAX_DEPTH} rules in a row, which is the limit")
