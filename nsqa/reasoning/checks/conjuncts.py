"""A hypothesis with one unsupported conjunct is not entailed, and that conjunct alone takes the blame.

In one pass over the whole, many shared words can drown the few that the premise lacks, and one part's
fault can rub off on another. Where the matcher points to either, the sub-fact is read by itself.
"""

import re
from collections.abc import Sequence

from nsqa.language.words import content_words
from nsqa.models.aggregator import likeliest
from nsqa.models.neural import Floats
from nsqa.reasoning.judgement import Judge, Judgement
from nsqa.reasoning.rereading import read_alone
from nsqa.records import Label

_CONJUNCTION = re.compile(r"\b(?:and|but|yet|as well as)\b|[;&]", re.IGNORECASE)
_RULED_OUT = 0.1  # out of its sentence, a supported conjunct is often doubted; it is seldom ruled out


def check_conjuncts(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    judgements = judge(pairs)
    suspects = [
        (index, row)
        for index, (judgement, (_, hypothesis)) in enumerate(zip(judgements, pairs, strict=True))
        if _CONJUNCTION.search(hypothesis)
        for row in (_unmatched if judgement.label == Label.ENTAILMENT else _perhaps_blameless)(judgement)
    ]
    for index, readings in enumerate(read_alone(judge, judgements, suspects)):
        for row, reading in readings.items():
            judgements[index] = _reread(judgements[index], row, reading)
    return judgements


def _unmatched(judgement: Judgement) -> list[int]:
    """The sub-facts whose evidence has none of the words that set them apart from some other, in any form."""
    findings = judgement.findings
    words = [set(content_words(sub_fact.text)) for sub_fact in findings.sub_facts]
    return [
        row
        for row, sentences in enumerate(findings.passage.sentences)
        if any(_are_absent(words[row] - other, " ".join(sentences)) for other in words)
    ]


def _are_absent(words: set[str], text: str) -> bool:
    roots = tuple(word[: max(3, len(word) - 1)] for word in words)  # "base" is in "basic", of another stem
    return bool(roots) and not any(word.startswith(roots) for word in content_words(text))


def _perhaps_blameless(judgement: Judgement) -> list[int]:
    """Of several failed sub-facts, those that are called contradicted or whose words are all there."""
    labels, matcher = judgement.decision.sub_fact_labels, judgement.findings.signals.matcher
    failed = [row for row, label in enumerate(labels) if label != Label.ENTAILMENT]
    return [
        row for row in failed if len(failed) > 1 and (labels[row] == Label.CONTRADICTION or matcher[row] == 1)
    ]


def _reread(whole: Judgement, row: int, alone: Floats) -> Judgement:
    if whole.decision.sub_fact_labels[row] == Label.ENTAILMENT:
        note = "read by itself, it does not follow from the premise"
        verdict = whole.decision.probabilities if likeliest(alone) == whole.label else alone
        return whole.reread({row: alone}, {row: note}, verdict) if alone[0] < _RULED_OUT else whole
    note = "read by itself, it follows from the premise"
    cleared = whole.reread({row: alone}, {row: note}, whole.decision.probabilities)
    return cleared if likeliest(alone) == Label.ENTAILMENT and cleared.adds_up else whole
