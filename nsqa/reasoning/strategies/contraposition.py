"""Under "no" or "not", entailment runs backwards: "no tree" entails "no oak", and not the reverse.

Neural models mostly miss that. So two such denials are judged by contraposition: the first entails the
second if what the second denies entails what the first denies.
"""

import re
from itertools import takewhile
from operator import eq

from nsqa.language.negation import ANY_NEGATION
from nsqa.language.words import content_words
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.passages import split_premise
from nsqa.reasoning.strategies.judge import Judge, Pairs, left_open
from nsqa.records import Evidence, Label

_DENIAL = re.compile(
    r"(?P<lead>.*?)(?:\bno (?!one\b|longer\b|\w+ than\b)(?P<no>)| not |(?<!ca)(?<!wo)n['’]t )(?P<rest>.*)",
    re.I | re.S,
)
_EXISTS = re.compile(r"there (?:is|are|was|were) ", re.IGNORECASE)
_DEFINITE = {"the", "this", "that", "these", "those", "my", "your", "his", "her", "its", "our", "their"}
# A second operator or clause may lie outside the denial, or turn its direction again.
_NOT_PLAIN = re.compile(
    rf"{ANY_NEGATION}|\b(?:without|only|all|every|any\w*|ever|if|unless|except|but|because|so|"
    r"than|and|or|can|may|must|few)\b|[,;:?]|[.!]\s+\S",
    re.IGNORECASE,
)


def by_contraposition(judge: Judge, pairs: Pairs) -> list[Derivation]:
    found = judge(pairs)
    turned = {n: own for n, pair in enumerate(pairs) if (own := _turned(*pair))}
    for (n, (cause, effect)), reading in zip(turned.items(), judge(list(turned.values())), strict=True):
        holds = reading.label == Label.ENTAILMENT
        is_alone = len(split_premise(pairs[n][0])) == 1  # another sentence may take it back
        if holds != (found[n].label == Label.ENTAILMENT) and (is_alone or not holds):
            note = f'turned round, "{cause}" {"implies" if holds else "does not imply"} "{effect}"'
            # Two denials can always be true together.
            chances = reading.probabilities if holds else left_open(reading.probabilities)
            cited = [Evidence(pairs[n][0].strip(), 0, None)]
            rows = (row.settled(chances, Method.CONTRAPOSITION, note, cited) for row in found[n].conjuncts)
            found[n] = found[n].revised(dict(enumerate(rows)))
    return found


def _turned(premise: str, hypothesis: str) -> tuple[str, str] | None:
    """What the hypothesis denies, and what the premise's one denial that opens alike does."""
    if not (own := _denial(hypothesis)):
        return None
    denials = (_denial(one.rpartition(": ")[2]) for one in split_premise(premise))
    alike = [one for one in denials if one and _opening(one) == _opening(own)]
    if len(alike) != 1:
        return None
    words = own["rest"].split()
    theirs = alike[0]["rest"].split()
    if _opening(own) and not _DEFINITE.isdisjoint(theirs[: sum(takewhile(bool, map(eq, words, theirs))) + 1]):
        return None  # "did not see the poodle" runs forwards, to "the dog"
    lacking = set(content_words(hypothesis)).difference(content_words(alike[0][0]))
    return (_denied(own), _denied(alike[0])) if lacking.isdisjoint(content_words(premise)) else None


def _denial(text: str) -> re.Match[str] | None:
    found = _DENIAL.fullmatch(text.strip())
    return found if found and not _NOT_PLAIN.search(f"{found['lead']} {found['rest']}") else None


def _opening(denial: re.Match[str]) -> str:
    return _EXISTS.sub("", denial["lead"]).lower()


def _denied(denial: re.Match[str]) -> str:
    """ "Some oak is here" for "No oak is here", and "Tom did buy roses" for "Tom did not buy roses"."""
    word = " " if denial["no"] is None else "some " if denial["lead"] else "Some "
    return f"{denial['lead']}{word}{denial['rest']}"
