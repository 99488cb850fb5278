"""The proofs that an inquiry has: forwards, by cases, and of a conflict."""

from nsqa.logic.checker.rules import DENIED
from nsqa.logic.english.wording import worded
from nsqa.logic.formulas import (
    Compound,
    conditional,
    denial,
    literals,
    negation,
    variables,
)
from nsqa.logic.theory import LAW, Use
from nsqa.reasoning.rules.inquiry import Inquiry
from nsqa.reasoning.rules.proofs import ProofDraft
from nsqa.records import Label


def forwards(inquiry: Inquiry) -> dict[Label, ProofDraft]:
    """The proofs of the goal and of its denial that follow the rules from their conditions."""
    derived, found = inquiry.theory.derived, {}
    own = [] if variables(inquiry.goal) else literals(inquiry.goal)
    if own and all(one in derived for one in own):
        found[Label.ENTAILMENT] = inquiry.draft().forwards(inquiry.text, inquiry.goal, own)
    if denied := [one.opposite for one in own if one.opposite in derived]:
        found[Label.CONTRADICTION] = inquiry.draft().forwards(
            DENIED + inquiry.text, denial(inquiry.goal), denied[:1]
        )
    return found


def by_cases(inquiry: Inquiry) -> dict[Label, ProofDraft]:
    """Nothing follows from premises that cannot all hold. "No wug is shy" denies "Every wug is shy"."""
    found, goal = {}, inquiry.goal
    wanted = [
        (Label.ENTAILMENT, inquiry.text, goal),
        (Label.CONTRADICTION, DENIED + inquiry.text, denial(goal)),
    ]
    if isinstance(goal, Compound) and goal.joint == "if" and variables(goal)[:1] == ["?x"]:
        wanted.append(
            (Label.CONTRADICTION, DENIED + inquiry.text, conditional(goal.parts[:1], negation(goal.parts[1])))
        )
    for label, text, conclusion in wanted:
        uses = inquiry.theory_with(denial(conclusion)).refutation() if label not in found else None
        if uses and all(one.formula != len(inquiry.premises) for one in uses):
            return {}
        if uses and (_has_cases(inquiry) or all(_is_reversible(inquiry, one) for one in uses)):
            found[label] = inquiry.draft().by_cases(text, conclusion, uses)
    return found


def conflict(inquiry: Inquiry, proof: ProofDraft) -> list[ProofDraft]:
    """The proofs of a literal and its opposite, where the proof rests on one or leads to one."""
    derived, concluded = (
        inquiry.theory.derived,
        set(literals(inquiry.goal)) | set(literals(denial(inquiry.goal))),
    )
    for literal in (one for one in derived if one.is_true and one.opposite in derived):
        both = [
            inquiry.draft().forwards(f"{worded(one)}.", one.formula, [one])
            for one in (literal, literal.opposite)
        ]
        is_used = {literal, literal.opposite} & proof.literals.keys()
        if is_used or any(concluded & one.literals.keys() for one in both):
            return both
    return []


def _has_cases(inquiry: Inquiry) -> bool:
    """Whether it is a puzzle: a premise leaves a choice open, or the goal is no plain fact."""
    is_plain = bool(literals(inquiry.goal)) and not variables(inquiry.goal)
    return not is_plain or any(one.conclusions[1:] for _, one in inquiry.theory.rules)


def _is_reversible(inquiry: Inquiry, use: Use) -> bool:
    """A rule of several conditions is a procedure, which tells nothing of why its conclusion fails."""
    own = (one for n, one in inquiry.theory.rules if n == use.formula != LAW)
    return all(not one.conditions[1:] or inquiry.premises[use.formula].is_requirement for one in own)
