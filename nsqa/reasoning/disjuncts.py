"""Reasoning by cases: "A" entails "A or B", and "A or B" entails only what both A and B do."""

import re
from collections.abc import Sequence

from nsqa.models.aggregator import Decision
from nsqa.reasoning.judgement import Judge, Judgement, left_open
from nsqa.records import Label, SubFact, overlap

_OR = re.compile(r"(?<= )or(?= )")
_WORD = re.compile(r"\w+")
_LONGEST = 300  # characters; longer sentences are often misparsed
# Beside these, "or" may mean "and" ("can swim or fly", "not hot or cold"), or give another name for a thing.
_NO_CHOICE = re.compile(
    r"\b(?:can|cannot|could|may|might|not|no|never|nor|without|if|unless|when|whether|all|any|every|each|"
    r"than|such|like|called|known|termed|more|less|fewer|that|which|who)\b|n['’]t|[,;:(?]|[.!]\s+\S",
    re.IGNORECASE,
)


def check_disjuncts(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    judgements = judge(pairs)
    for index, (premise, hypothesis) in enumerate(pairs):
        judgement = judgements[index]
        if judgement.label != Label.ENTAILMENT:
            if len(judgement.findings.sub_facts) == 1:
                judgements[index] = _by_one_alternative(judge, judgement, hypothesis)
        # A hypothesis in other words may well draw on what the alternatives have in common.
        elif not _OR.search(hypothesis) and min(judgement.findings.signals.matcher) == 1:
            judgements[index] = _in_every_case(judge, judgement, premise, hypothesis)
    return judgements


def _by_one_alternative(judge: Judge, whole: Judgement, hypothesis: str) -> Judgement:
    alternatives = _alternatives(judge, hypothesis)
    readings = judge([(whole.findings.passage.text, f"{text}.") for text in alternatives])
    for text, reading in zip(alternatives, readings, strict=True):
        if reading.label == Label.ENTAILMENT:
            probabilities = reading.decision.probabilities
            note = f'one alternative is enough: "{text}"'
            return whole.revised(Decision(probabilities, (Label.ENTAILMENT,)), [probabilities], {0: note})
    return whole


def _in_every_case(judge: Judge, whole: Judgement, premise: str, hypothesis: str) -> Judgement:
    cases = _alternatives(judge, premise)
    labels, rows = list(whole.decision.sub_fact_labels), list(whole.findings.signals.neural.sub_facts)
    probabilities, notes = whole.decision.probabilities, {}
    for case, reading in zip(cases, judge([(f"{case}.", hypothesis) for case in cases]), strict=True):
        for row, label in enumerate(reading.decision.sub_fact_labels):
            if label != Label.ENTAILMENT and reading.findings.signals.matcher[row] < 1:
                # A case that contradicts it leaves it open, as the other case may be the true one.
                probabilities = left_open(reading.decision.probabilities)
                labels[row], rows[row] = Label.NEUTRAL, probabilities
                notes[row] = f'the premise also holds if only "{case}"'
    return whole.revised(Decision(probabilities, tuple(labels)), rows, notes) if notes else whole


def _alternatives(judge: Judge, text: str) -> list[str]:
    """The sentences that a plain "or" offers. They are the sub-facts of the text with "and" in its place."""
    if len(text) > _LONGEST or len(_OR.findall(text)) != 1 or _NO_CHOICE.search(text):
        return []
    before, after = _OR.split(text)
    [joined] = judge([(text, f"{before}and{after}")])
    sub_facts = joined.findings.sub_facts
    return [part.text for part in sub_facts if _lacks_one_side(part, f"{before}and{after}", len(before))]


def _lacks_one_side(sub_fact: SubFact, text: str, conjunction: int) -> bool:
    """Whether all that the sub-fact leaves out is one stretch of words that starts or ends with the "and"."""
    words = list(_WORD.finditer(text))
    left_out = [index for index, word in enumerate(words) if not overlap([word.span()], sub_fact.spans)]
    return (
        len(left_out) > 1
        and left_out[-1] - left_out[0] == len(left_out) - 1
        and conjunction in (words[left_out[0]].start(), words[left_out[-1]].start())
    )
