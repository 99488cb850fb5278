"""A word that is not English means nothing to the neural module, which guesses all the same.

It takes "She keeps a dramim" to entail "She keeps a rodent", and to contradict "She keeps a mip". Only
stored facts can tell, so such a verdict is withdrawn, for later checks to settle.
"""

from collections.abc import Sequence
from difflib import get_close_matches

from nsqa.reasoning.judgement import Judge, Judgement
from nsqa.reasoning.strategies.search.steps import terms_of
from nsqa.reasoning.strategies.search.vocabulary import FILLERS, coined_terms, denies, unmatched
from nsqa.records import Label

_MISSPELT = 0.85


def check_coinages(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    return list(map(_checked, judge(pairs), (hypothesis for _, hypothesis in pairs)))


def _checked(judgement: Judgement, hypothesis: str) -> Judgement:
    premise = judgement.findings.passage.text
    if not coined_terms(f"{premise} {hypothesis}"):
        return judgement
    stated, claimed = terms_of(premise), terms_of(hypothesis)
    new = {
        one
        for one in unmatched(claimed, stated) - FILLERS
        if not get_close_matches(one, stated, 1, _MISSPELT)
    }
    if not new:
        return judgement
    dropped = unmatched(stated, claimed) - FILLERS
    # With only a coined word to go on, all that is new is a guess at its meaning.
    is_guess = bool(dropped) and dropped <= coined_terms(premise)
    unknown = new if is_guess else new & coined_terms(hypothesis)
    may_contradict = not is_guess and denies(premise) == denies(hypothesis)  # by a rival value
    doubted = {Label.ENTAILMENT} if may_contradict else {Label.ENTAILMENT, Label.CONTRADICTION}
    notes = {
        row: "the premise does not say what its coined word means" if is_guess else "the premise lacks a name"
        for row, (part, label) in enumerate(
            zip(judgement.findings.sub_facts, judgement.decision.sub_fact_labels, strict=True)
        )
        if (label if judgement.adds_up else judgement.label) in doubted and unknown & terms_of(part.text)
    }
    return judgement.withdrawn(notes) if notes else judgement
