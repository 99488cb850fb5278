"""Under "no", entailment runs backwards: "there is no tree" entails "there is no oak", and not the reverse.

Neural models mostly miss that. So two such denials are judged by contraposition: the first entails the
second if what the second denies entails what the first denies.
"""

import re
from collections.abc import Sequence

from nsqa.language.negation import ANY_NEGATION
from nsqa.reasoning.judgement import Judge, Judgement, left_open
from nsqa.records import Label

_DENIAL = re.compile(
    r"\s*(?P<there>there (?:is|are|was|were) )?no (?P<rest>(?!one\b|\w+ than\b).*)", re.I | re.S
)
# A second operator or clause may lie outside the denial, or turn its direction again.
_NOT_PLAIN = re.compile(
    rf"{ANY_NEGATION}|\b(?:without|only|all|every|any\w*|ever|if|unless|except|but|because|so|"
    r"than|and|or|can|may|must)\b|[,;:?]|[.!]\s+\S",
    re.IGNORECASE,
)


def check_denials(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    judgements = judge(pairs)
    turned = {
        index: (second, first)
        for index, (premise, hypothesis) in enumerate(pairs)
        if (first := _denied(premise)) and (second := _denied(hypothesis))
    }
    for (index, pair), reading in zip(turned.items(), judge(list(turned.values())), strict=True):
        if (reading.label == Label.ENTAILMENT) != (judgements[index].label == Label.ENTAILMENT):
            judgements[index] = _by_contraposition(judgements[index], reading, *pair)
    return judgements


def _denied(text: str) -> str | None:
    """What a plain denial denies: "Some oak is here" for "No oak is here"."""
    found = _DENIAL.fullmatch(text)
    if not found or _NOT_PLAIN.search(found["rest"]):
        return None
    return f"{found['there']}some {found['rest']}" if found["there"] else f"Some {found['rest']}"


def _by_contraposition(whole: Judgement, reading: Judgement, cause: str, effect: str) -> Judgement:
    found, verb = reading.decision.probabilities, "implies"
    if reading.label != Label.ENTAILMENT:  # two denials can always be true together
        found, verb = left_open(found), "does not imply"
    rows = range(len(whole.findings.sub_facts))
    notes = dict.fromkeys(rows, f'turned round, "{cause.strip()}" {verb} "{effect.strip()}"')
    return whole.reread(dict.fromkeys(rows, found), notes, found)
