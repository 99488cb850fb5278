"""Whether a proof fails under the new amounts of its rules. One that holds under both old and new stands."""

import math
from collections.abc import Sequence
from dataclasses import replace

from nsqa.language.words import all_words
from nsqa.logic.english.caveats import Amendment
from nsqa.logic.english.tokens import WORDS, tokens_of
from nsqa.logic.formulas import Atom, Bound, Formula, Implication, implications
from nsqa.reasoning.rules.premises import Premise

_OF_OLD = frozenset({"instead", "rather", "not", "formerly", "previously"})


def is_adjusted(used: Sequence[Premise], amendment: Amendment) -> bool:
    """By "The minimum was raised to 7 years". A grant with no amount stands, unless it gains a threshold."""
    ruled = {own: own.bound for one in used if one.is_rule for own in one.atoms if own.bound}
    new = _new_amount(amendment.to)
    rules = (own for one in used if one.is_rule for own in one.implications)
    is_grant = any(own.is_true for one in rules for own in one.conclusions)
    is_threshold = is_grant and not WORDS.thresholds.isdisjoint(all_words(amendment.what))
    if not new or not (meant := [one for one, bound in ruled.items() if bound.against(new)]):
        return is_threshold or (bool(ruled) and not (new and new.unit))
    return not all(_holds(used, one, _moved(ruled[one], new)) for one in meant)


def is_restated(used: Sequence[Premise], newer: Formula) -> bool:
    """By a rule in the same words, with other amounts."""
    older = (own for one in used if one.is_rule for own in one.implications)
    pairs = ((_atoms(old), _atoms(new)) for old in older for new in implications(newer))
    return any(
        theirs.bound and not _holds(used, ours, theirs.bound)
        for old, new in pairs
        if [one.words for one in old] == [one.words for one in new]
        for ours, theirs in zip(old, new, strict=True)
    )


def _new_amount(text: str) -> Bound | None:
    """Of "instead of 5 years, they need 7 years", the second."""
    words = tokens_of(text)
    found = (one.bound for at, one in enumerate(words) if _OF_OLD.isdisjoint(words[max(at - 2, 0) : at]))
    return next(filter(None, found), None)


def _atoms(rule: Implication) -> list[Atom]:
    return [one.atom for one in (*rule.conditions, *rule.conclusions)]


def _moved(old: Bound, new: Bound) -> Bound:
    """ "At least 5 years", raised to "7 years", is at least 7 years."""
    if new.low != new.high:
        return new
    low, high = (end if math.isinf(end) else new.low for end in (old.low, old.high))
    return replace(old, low=low, high=high, unit=new.unit)


def _holds(used: Sequence[Premise], atom: Atom, new: Bound) -> bool:
    """Whether the rule has that amount already, or all the facts that met its condition meet this too."""
    if (both := atom.bound and atom.bound.against(new)) and both[0] == both[1]:
        return True
    facts = [own for one in used if not one.is_rule for own in one.atoms if own.words == atom.words]
    pairs = (one.bound and one.bound.against(new) for one in facts)
    return bool(facts) and all(one and one[0].within(one[1]) for one in pairs)
