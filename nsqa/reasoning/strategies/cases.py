"""Reasoning by cases: "A" entails "A or B", and "A or B" entails only what both A and B do."""

import re
from collections.abc import Mapping

from nsqa.language.clauses import Decomposer
from nsqa.language.negation import ANY_NEGATION
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.strategies.judge import Judge, Pairs, as_read, left_open
from nsqa.reasoning.strategies.search.steps import terms_of
from nsqa.reasoning.thresholds import LONGEST_CHOICE
from nsqa.records import Label, SubFact, overlap

_OR = re.compile(r"(?<= )or(?= )")
_WORD = re.compile(r"\w+")
# Beside these, "or" may mean "and" ("can swim or fly", "not hot or cold"), or give another name for a thing.
_NO_CHOICE = re.compile(
    rf"{ANY_NEGATION}|\b(?:can|could|may|might|without|if|unless|when|whether|all|any|every|each|"
    r"than|such|like|called|known|termed|more|less|fewer|that|which|who)\b|[,;:(?]|[.!]\s+\S",
    re.IGNORECASE,
)


def by_cases(decomposer: Decomposer, judge: Judge, pairs: Pairs) -> list[Derivation]:
    found, pairs = as_read(judge, pairs)
    choosing, splitting = {}, {}
    for n, (one, (premise, hypothesis)) in enumerate(zip(found, pairs, strict=True)):
        if one.label != Label.ENTAILMENT:
            if len(one.conjuncts) == 1:
                choosing[n] = hypothesis
        # A hypothesis in other words may well draw on what the alternatives have in common.
        elif (
            _OR.search(premise)
            and not _OR.search(hypothesis)
            and all(_says(premise, row) for row in one.conjuncts)
        ):
            splitting[n] = premise
    offered = [
        (n, text) for n, own in _alternatives(decomposer, choosing | splitting).items() for text in own
    ]
    asked = [(pairs[n][0], f"{text}.") if n in choosing else (f"{text}.", pairs[n][1]) for n, text in offered]
    for (n, text), reading in zip(offered, judge(asked), strict=True):
        found[n] = (_by_alternative if n in choosing else _in_case)(found[n], text, reading)
    return found


def _by_alternative(whole: Derivation, alternative: str, reading: Derivation) -> Derivation:
    if whole.label == Label.ENTAILMENT or reading.label != Label.ENTAILMENT:
        return whole
    note = f'one alternative is enough: "{alternative}"'
    return whole.revised(
        {0: whole.conjuncts[0].settled(reading.probabilities, Method.CASES, note, reading.cited)}
    )


def _in_case(whole: Derivation, case: str, reading: Derivation) -> Derivation:
    """A case that contradicts it leaves it open, as the other case may be the true one."""
    chances, note = left_open(reading.probabilities), f'the premise also holds if only "{case}"'
    rows = {
        at: row.settled(chances, Method.CASES, note, row.evidence)
        for at, (row, own) in enumerate(zip(whole.conjuncts, reading.conjuncts, strict=True))
        if (own.label != Label.ENTAILMENT or not reading.adds_up) and not _says(case, row)
    }
    return whole.revised(rows, may_rise=False)


def _says(text: str, row: Derivation) -> bool:
    return terms_of(row.text) <= terms_of(text)


def _alternatives(decomposer: Decomposer, texts: Mapping[int, str]) -> dict[int, list[str]]:
    """The sentences that a plain "or" offers. They are the sub-facts of the text with "and" in its place."""
    sides = {
        index: _OR.split(text)
        for index, text in texts.items()
        if len(text) <= LONGEST_CHOICE and len(_OR.findall(text)) == 1 and not _NO_CHOICE.search(text)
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
