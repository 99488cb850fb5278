"""Where an inquiry has no proof: which conditions are open, and whether a model could add anything."""

from collections.abc import Iterator

from nsqa.language.morphology import is_known
from nsqa.language.words import content_words
from nsqa.logic.english.tokens import WORDS
from nsqa.logic.formulas import (
    Atom,
    Literal,
    atoms,
    literals,
    variables,
)
from nsqa.logic.theory import LAW, Use
from nsqa.reasoning.rules.gathering import terms_of
from nsqa.reasoning.rules.inquiry import Inquiry


def unmet(inquiry: Inquiry) -> tuple[list[Use], list[Literal], list[Literal]]:
    """The rules that conclude the goal; the open conditions of the nearest; and those that fail."""
    derived, wanted = inquiry.theory.derived, [] if variables(inquiry.goal) else literals(inquiry.goal)
    bearing, lacking, failed = list[Use](), list[Literal](), list[Literal]()
    for literal in (one for one in wanted if one not in derived):
        near = [] if literal.atom.words in inquiry.ruled_words else inquiry.near_conclusions(literal.atom)
        ways = [one for own in (literal, *near) for one in _ways(inquiry, own)]
        bearing += [*ways, *_ways(inquiry, literal.opposite)]
        failed += (own.opposite for one in ways for own in one.conditions if own.opposite in derived)
        possible = (
            one.conditions for one in ways if not any(own.opposite in derived for own in one.conditions)
        )
        left = [[own for own in one if own not in derived] for one in possible]
        lacking += (own for one in sorted(filter(None, left), key=len)[:1] for own in one)
        lacking += (
            _usual(one.atom)
            for one in near
            if _is_hedged(one.atom) and one in derived and one.is_true == literal.is_true
        )
    return bearing, lacking, failed


def _ways(inquiry: Inquiry, literal: Literal) -> Iterator[Use]:
    for use in inquiry.theory.concluding(literal):
        if use.formula == LAW or inquiry.premises[use.formula].is_judged:
            yield from (
                one
                for one in inquiry.theory.concluding(use.conditions[0])
                if one.formula != LAW and not inquiry.premises[one.formula].is_judged
            )
        else:
            yield use


def is_closed(inquiry: Inquiry) -> bool:
    """Whether a model could add nothing: the rules have the goal's words, and took all on its subject."""
    name = set(content_words(" ".join(inquiry.subjects)))
    is_ruled = all(one.words in inquiry.ruled_words for one in atoms(inquiry.goal))
    wanted = frozenset[str]().union(*map(terms_of, atoms(inquiry.goal)))
    is_noted = any(one.passage.columns and wanted & one.terms for one in inquiry.gathered)
    is_exhausted = (
        is_ruled and name and wanted and not is_noted and not any(name & one.terms for one in inquiry.unused)
    )
    kinds = (one.words[1] for one in inquiry.ruled if one.words[0] == "be" and len(one.words) == 2)
    is_coined = any(one.isalpha() and not is_known(one) for one in kinds) and all(
        one.formula for one in inquiry.gathered
    )
    if is_coined and all(
        one.words[0] == "be" and len(one.words) == 2 and not one.bound for one in atoms(inquiry.goal)
    ):
        return True
    is_compound = inquiry.is_whole and not literals(inquiry.goal) and not variables(inquiry.goal)
    return (
        inquiry.is_formal
        or is_compound
        or bool(
            is_exhausted
            and (
                inquiry.is_whole
                or not any(one.mentions(own) for one in inquiry.rules for own in inquiry.subjects)
            )
        )
    )


def _is_hedged(atom: Atom) -> bool:
    return not WORDS.hedges.isdisjoint(atom.words)


def _usual(atom: Atom) -> Literal:
    return Literal(Atom(atom.subject, ("be", "exception"), said="is an exception"), False)
