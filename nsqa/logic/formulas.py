"""What a sentence says, in the logic's terms.

A term that opens with "?" stands for everything, one that opens with "!" for something, and any other
for the thing of that name. "Every wug is shy" is If(?x: be wug, ?x: be shy).
"""

import math
from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import chain, product
from typing import Any, NamedTuple

from nsqa.logic.checker.rules import SCALES, term_words
from nsqa.logic.solver import LimitError
from nsqa.quantities.amounts import Interval

AMOUNT = "#"
"""The word that stands for an atom's bound."""
DATE = "date"
"""The unit of a day, which is the number YYYYMMDD."""
MAX_CLAUSES = 256
"""For one sentence. Each "or" may double them."""

Binding = Mapping[str, str]


@dataclass(frozen=True, slots=True)
class Bound:
    """The values that an amount or a date may have."""

    low: float
    high: float
    unit: str
    is_open: bool = False
    is_any: bool = False
    """Whether it speaks of each of them, as a permission does, and not of one."""
    said: str = field(default="", compare=False)

    def against(self, other: "Bound") -> tuple[Interval, Interval] | None:
        """Both in one unit, if there is one."""
        (kind, size), (other_kind, other_size) = (
            SCALES.get(one.unit, (one.unit, 1)) for one in (self, other)
        )
        own = Interval(self.low * size, self.high * size, self.is_open)
        theirs = Interval(other.low * other_size, other.high * other_size, other.is_open)
        return (own, theirs) if kind == other_kind else None


@dataclass(frozen=True, slots=True)
class Atom:
    subject: str
    words: tuple[str, ...]
    """Its verb, or its auxiliary, and the rest, in their plain forms. Variables may stand among them."""
    bound: Bound | None = None
    said: str = field(default="", compare=False)
    """The same as English, after an auxiliary: "is a wug", "does like the lion"."""

    @property
    def variables(self) -> list[str]:
        return [one for one in (self.subject, *self.words) if is_variable(one)]


@dataclass(frozen=True, slots=True)
class Compound:
    joint: str
    """One of "and", "or", "not" and "if"."""
    parts: tuple["Formula", ...]


Formula = Atom | Compound


class Literal(NamedTuple):
    atom: Atom
    is_true: bool = True

    @property
    def opposite(self) -> "Literal":
        return Literal(self.atom, not self.is_true)

    @property
    def formula(self) -> Formula:
        return self.atom if self.is_true else negation(self.atom)

    def under(self, binding: Binding) -> "Literal":
        return Literal(_substituted(self.atom, binding), self.is_true)


class Implication(NamedTuple):
    """Where all of its conditions hold, one of its conclusions does."""

    conditions: tuple[Literal, ...]
    conclusions: tuple[Literal, ...]

    @property
    def variables(self) -> list[str]:
        return sorted({one for own in chain(*self) for one in own.atom.variables if one[0] == "?"})


def is_variable(term: str) -> bool:
    return term[0] in "?!" and term[1:2].isalpha()


def joined(joint: str, parts: Iterable[Formula]) -> Formula:
    own = (one.parts if isinstance(one, Compound) and one.joint == joint else (one,) for one in parts)
    flat = tuple(dict.fromkeys(chain(*own)))
    return flat[0] if len(flat) == 1 else Compound(joint, flat)


def conditional(conditions: Iterable[Formula], conclusion: Formula) -> Formula:
    own = list(conditions)
    return Compound("if", (joined("and", own), conclusion)) if own else conclusion


def negation(formula: Formula) -> Formula:
    """Of each binding. Compare `denial`."""
    is_negation = isinstance(formula, Compound) and formula.joint == "not"
    return formula.parts[0] if isinstance(formula, Compound) and is_negation else Compound("not", (formula,))


def denial(formula: Formula) -> Formula:
    """Of the whole: what is not true of everything is false of something."""
    swapped = {one: {"?": "!", "!": "?"}[one[0]] + one[1:] for one in variables(formula)}
    return negation(substituted(formula, swapped))


def atoms(formula: Formula) -> Iterator[Atom]:
    if isinstance(formula, Atom):
        yield formula
    else:
        for part in formula.parts:
            yield from atoms(part)


def variables(formula: Formula) -> list[str]:
    return sorted({one for atom in atoms(formula) for one in atom.variables})


def mapped(formula: Formula, change: Callable[[Atom], Formula]) -> Formula:
    if isinstance(formula, Atom):
        return change(formula)
    return Compound(formula.joint, tuple(mapped(one, change) for one in formula.parts))


def substituted(formula: Formula, binding: Binding) -> Formula:
    return mapped(formula, lambda atom: _substituted(atom, binding))


def _substituted(atom: Atom, binding: Binding) -> Atom:
    words = chain(*(term_words(binding[one]) if one in binding else [one] for one in atom.words))
    said = " ".join(binding.get(one, one) for one in atom.said.split())
    return replace(atom, subject=binding.get(atom.subject, atom.subject), words=tuple(words), said=said)


def implications(formula: Formula, is_true: bool = True) -> list[Implication]:
    """Together they say what it does. Each keeps the direction in which it was written."""
    if isinstance(formula, Atom):
        return [Implication((), (Literal(formula, is_true),))]
    if formula.joint == "not":
        return implications(formula.parts[0], not is_true)
    if formula.joint == "if":
        condition, conclusion = formula.parts
        if not is_true:
            return implications(condition) + implications(conclusion, False)
        ways = [
            Implication((*one.conditions, *(own.opposite for own in one.conclusions)), ())
            for one in implications(condition, False)
        ]
        return _crossed([ways, implications(conclusion)])
    each = [implications(one, is_true) for one in formula.parts]
    return list(chain(*each)) if (formula.joint == "and") == is_true else _crossed(each)


def _crossed(each: list[list[Implication]]) -> list[Implication]:
    if math.prod(map(len, each)) > MAX_CLAUSES:
        raise LimitError(f"a sentence has more than {MAX_CLAUSES} cases, which is the limit")
    return [
        Implication(*(tuple(dict.fromkeys(chain(*side))) for side in zip(*own, strict=True)))
        for own in product(*each)
    ]


def literals(formula: Formula) -> list[Literal]:
    """If it is nothing but literals that all hold, those."""
    own = implications(formula)
    is_plain = all(not one.conditions and len(one.conclusions) == 1 for one in own)
    return [one.conclusions[0] for one in own] if is_plain else []


def formula_data(formula: Formula) -> dict[str, Any]:
    """As the checker reads it."""
    if isinstance(formula, Compound):
        return {formula.joint: [formula_data(one) for one in formula.parts]}
    data: dict[str, Any] = {"subject": formula.subject, "words": " ".join(formula.words)}
    if bound := formula.bound:
        ends = [None if math.isinf(end) else end for end in (bound.low, bound.high)]
        data["bound"] = {"ends": ends, "unit": bound.unit, "open": bound.is_open, "any": bound.is_any}
        data["bound"]["said"] = bound.said
    return data
