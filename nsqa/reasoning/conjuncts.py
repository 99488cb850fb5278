"""A hypothesis with one unsupported conjunct is not entailed.

Many shared words can drown the few that the premise lacks. So where the matcher finds a conjunct's own
words missing, that conjunct must be entailed by itself.
"""

import re
from collections.abc import Iterator, Sequence

from nsqa.kb.words import content_words
from nsqa.models.aggregator import Decision
from nsqa.reasoning.judgement import Judge, Judgement, gravest
from nsqa.records import Label

_CONJUNCTION = re.compile(r"\b(?:and|but|yet|as well as)\b|[;&]", re.IGNORECASE)


def check_conjuncts(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    judgements = judge(pairs)
    suspects = [
        (index, row)
        for index, (judgement, (_, hypothesis)) in enumerate(zip(judgements, pairs, strict=True))
        if judgement.label == Label.ENTAILMENT and _CONJUNCTION.search(hypothesis)
        for row in _unmatched(judgement)
    ]
    findings = [judgement.findings for judgement in judgements]
    alone = judge(
        [(findings[index].passage.text, f"{findings[index].sub_facts[row].text}.") for index, row in suspects]
    )
    for (index, row), second in zip(suspects, alone, strict=True):
        if second.label != Label.ENTAILMENT:
            judgements[index] = _failed(judgements[index], row, second)
    return judgements


def _unmatched(judgement: Judgement) -> Iterator[int]:
    """The sub-facts with a word of their own, which no other has, that the premise lacks."""
    premise = set(content_words(judgement.findings.passage.text))
    words = [set(content_words(sub_fact.text)) for sub_fact in judgement.findings.sub_facts]
    for row in range(len(words) if len(words) > 1 else 0):
        if words[row].difference(premise, *words[:row], *words[row + 1 :]):
            yield row


def _failed(whole: Judgement, row: int, alone: Judgement) -> Judgement:
    labels, rows = list(whole.decision.sub_fact_labels), list(whole.findings.signals.neural.sub_facts)
    labels[row], rows[row] = alone.label, alone.decision.probabilities
    probabilities = whole.decision.probabilities if gravest(labels) == whole.label else rows[row]
    notes = {**whole.notes, row: "read by itself, it does not follow from the premise"}
    return whole.revised(Decision(probabilities, tuple(labels)), rows, notes)
