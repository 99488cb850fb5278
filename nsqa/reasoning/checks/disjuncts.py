"""Reasoning by cases: "A" entails "A or B", and "A or B" entails only what both A and B do."""

import re
from collections.abc import Mapping, Sequence

from nsqa.language.clauses import Decomposer
from nsqa.language.negation import ANY_NEGATION
from nsqa.reasoning.judgement import Judge, Judgement, left_open
from nsqa.records import Label, SubFact, overlap

_OR = re.compile(r"(?<= )or(?= )")
_WORD = re.compile(r"\w+")
_LONGEST = 300  # characters; longer sentences are often misparsed
# Beside these, "or" may mean "and" ("can swim or fly", "not hot or cold"), or give another name for a thing.
_NO_CHOICE = re.compile(
    rf"{ANY_NEGATION}|\b(?:can|could|may|might|without|if|unless|when|whether|all|any|every|each|"
    r"than|such|like|called|known|termed|more|less|fewer|that|which|who)\b|[,;:(?]|[.!]\s+\S",
    re.IGNORECASE,
)


def check_disjuncts(
    decomposer: Decomposer, judge: Judge, pairs: Sequence[tuple[str, str]]
) -> list[Judgement]:
    judgements = judge(pairs)
    choosing, splitting = {}, {}
    for index, (judgement, (premise, hypothesis)) in enumerate(zip(judgements, pairs, strict=True)):
        if judgement.label != Label.ENTAILMENT:
            if len(judgement.findings.sub_facts) == 1:
                choosing[index] = hypothesis
        # A hypothesis in other words may well draw on what the alternatives have in common.
        elif not _OR.search(hypothesis) and min(judgement.findings.signals.matcher) == 1:
            splitting[index] = premise
    offered = _alternatives(decomposer, choosing | splitting)
    asked = [
        (judgements[index].findings.passage.text, f"{text}.")
        if index in choosing
        else (f"{text}.", pairs[index][1])
        for index, texts in offered.items()
        for text in texts
    ]
    readings = iter(judge(asked))
    for index, texts in offered.items():
        settle = _by_one_alternative if index in choosing else _in_every_case
        judgements[index] = settle(judgements[index], [(text, next(readings)) for text in texts])
    return judgements


def _by_one_alternative(whole: Judgement, alternatives: Sequence[tuple[str, Judgement]]) -> Judgement:
    for text, reading in alternatives:
        if reading.label == Label.ENTAILMENT:
            found = reading.decision.probabilities
            return whole.reread({0: found}, {0: f'one alternative is enough: "{text}"'}, found)
    return whole


def _in_every_case(whole: Judgement, cases: Sequence[tuple[str, Judgement]]) -> Judgement:
    for case, reading in cases:
        # A case that contradicts it leaves it open, as the other case may be the true one.
        found, note = left_open(reading.decision.probabilities), f'the premise also holds if only "{case}"'
        if rows := [row for row in reading.blamed if reading.findings.signals.matcher[row] < 1]:
            whole = whole.reread(dict.fromkeys(rows, found), dict.fromkeys(rows, note), found)
    return whole


def _alternatives(decomposer: Decomposer, texts: Mapping[int, str]) -> dict[int, list[str]]:
    """The sentences that a plain "or" offers. They are the sub-facts of the text with "and" in its place."""
    sides = {
        index: _OR.split(text)
        for index, text in texts.items()
        if len(text) <= _LONGEST and len(_OR.findall(text)) == 1 and not _NO_CHOICE.search(text)
    }
    joined = ["and".join(both) for both in sides.values()]
    return {
        index: [part.text for part in parts if _lacks_one_side(part, text, len(sides[index][0]))]
        for index, text, parts in zip(sides, joined, decomposer.decompose(joined), strict=True)
    }


def _lacks_one_side(sub_fact: SubFact, text: str, conjunction: int) -> bool:
    """Whether all that the sub-fact leaves out is one stretch of words that starts or ends with the "and"."""
    words = list(_WORD.finditer(text))
    left_out = [index for index, word in enumerate(words) if not overlap([word.span()], sub_fact.spans)]
    return (
        len(left_out) > 1
        and left_out[-1] - left_out[0] == len(left_out) - 1
        and conjunction in (words[left_out[0]].start(), words[left_out[-1]].start())
    )
