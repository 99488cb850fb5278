"""A word that is not English means nothing to a model, which guesses all the same.

It takes "She keeps a dramim" to entail "She keeps a rodent", and to contradict "She keeps a mip". Only
stored facts can tell, so such a verdict is withdrawn, for later rules to settle.
"""

from difflib import get_close_matches

from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.strategies.judge import Judge, Pairs, as_read, withdrawn
from nsqa.reasoning.strategies.search.steps import terms_of
from nsqa.reasoning.strategies.search.vocabulary import FILLERS, coined_terms, denies, unmatched
from nsqa.reasoning.thresholds import MISSPELT
from nsqa.records import Label


def without_guesses(judge: Judge, pairs: Pairs) -> list[Derivation]:
    return [_checked(one, *pair) for one, pair in zip(*as_read(judge, pairs), strict=True)]


def _checked(found: Derivation, premise: str, hypothesis: str) -> Derivation:
    if not coined_terms(f"{premise} {hypothesis}"):
        return found
    stated, claimed = terms_of(premise), terms_of(hypothesis)
    unstated = unmatched(claimed, stated) - FILLERS
    new = {one for one in unstated if not get_close_matches(one, stated, 1, MISSPELT)}
    dropped = unmatched(stated, claimed) - FILLERS
    # With only a coined word to go on, all that is new is a guess at its meaning.
    is_guess = bool(dropped) and dropped <= coined_terms(premise)
    unknown = new if is_guess else new & coined_terms(hypothesis)
    may_contradict = not is_guess and denies(premise) == denies(hypothesis)  # by a rival value
    doubted = {Label.ENTAILMENT} if may_contradict else {Label.ENTAILMENT, Label.CONTRADICTION}
    note = "the premise does not say what its coined word means" if is_guess else "the premise lacks a name"
    notes = {
        at: note
        for at, row in enumerate(found.conjuncts)
        if (row if found.adds_up else found).label in doubted and unknown & terms_of(row.text)
    }
    return withdrawn(found, Method.ALIGNMENT, notes)
