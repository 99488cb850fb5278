"""Under "no", entailment runs backwards: "there is no tree" entails "there is no oak", and not the reverse.

Neural models mostly miss that. So two such denials are judged by contraposition: the first entails the
second if what the second denies entails what the first denies.
"""

import re

from nsqa.language.negation import ANY_NEGATION
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.strategies.judge import Judge, Pairs, left_open
from nsqa.records import Evidence, Label

_DENIAL = re.compile(
    r"\s*(?P<there>there (?:is|are|was|were) )?no (?P<rest>(?!one\b|\w+ than\b).*)", re.I | re.S
)
# A second operator or clause may lie outside the denial, or turn its direction again.
_NOT_PLAIN = re.compile(
    rf"{ANY_NEGATION}|\b(?:without|only|all|every|any\w*|ever|if|unless|except|but|because|so|"
    r"than|and|or|can|may|must)\b|[,;:?]|[.!]\s+\S",
    re.IGNORECASE,
)


def by_contraposition(judge: Judge, pairs: Pairs) -> list[Derivation]:
    found = judge(pairs)
    turned = {
        n: (cause, effect)
        for n, (premise, hypothesis) in enumerate(pairs)
        if (effect := _denied(premise)) and (cause := _denied(hypothesis))
    }
    for (n, (cause, effect)), reading in zip(turned.items(), judge(list(turned.values())), strict=True):
        holds = reading.label == Label.ENTAILMENT
        if holds != (found[n].label == Label.ENTAILMENT):
            note = f'turned round, "{cause}" {"implies" if holds else "does not imply"} "{effect}"'
            # Two denials can always be true together.
            chances = reading.probabilities if holds else left_open(reading.probabilities)
            cited = [Evidence(pairs[n][0].strip(), 0, None)]
            rows = (row.settled(chances, Method.CONTRAPOSITION, note, cited) for row in found[n].conjuncts)
            found[n] = found[n].revised(dict(enumerate(rows)))
    return found


def _denied(text: str) -> str | None:
    """What a plain denial denies: "Some oak is here" for "No oak is here"."""
    found = _DENIAL.fullmatch(text.rstrip())
    if not found or _NOT_PLAIN.search(found["rest"]):
        return None
    return f"{found['there']}some {found['rest']}" if found["there"] else f"Some {found['rest']}"
