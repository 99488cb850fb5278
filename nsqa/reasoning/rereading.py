"""Where the rows of one pass do not add up to NSnet's verdict, the failed ones are read again alone.

In one pass, shared words can drown a false sub-fact, and its fault can rub off on a true one.
"""

from collections.abc import Sequence

from nsqa.models.aggregator import Decision, likeliest
from nsqa.models.neural import Floats
from nsqa.reasoning.judgement import Judge, Judgement
from nsqa.reasoning.statements import deciding
from nsqa.records import Label


def reread_rows(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    """The verdict follows a reading that is graver than it."""
    judgements = list(map(_without_disputes, judge(pairs)))
    failed = [
        (index, row)
        for index, one in enumerate(judgements)
        if not one.adds_up and len(one.findings.sub_facts) > 1
        for row, label in enumerate(one.decision.sub_fact_labels)
        if label != Label.ENTAILMENT
    ]
    readings = read_alone(judge, judgements, failed)
    for index, one in enumerate(judgements):
        if not one.adds_up:  # a lone sub-fact is the statement, and has just been read alone
            own = {0: one.decision.probabilities} if len(one.findings.sub_facts) == 1 else readings[index]
            verdict = deciding([*own.values(), one.decision.probabilities])
            verdict = one.decision.probabilities if likeliest(verdict) == one.label else verdict
            judgements[index] = one.reread(own, dict.fromkeys(own, "as NSnet reads it by itself"), verdict)
    return judgements


def read_alone(
    judge: Judge, judgements: Sequence[Judgement], rows: Sequence[tuple[int, int]]
) -> list[dict[int, Floats]]:
    """For each judgement, the probabilities of those of its sub-facts that `rows` name as (index, row)."""
    found, readings = [one.findings for one in judgements], [dict[int, Floats]() for _ in judgements]
    alone = judge([(found[n].passage.text, f"{found[n].sub_facts[row].text}.") for n, row in rows])
    for (index, row), reading in zip(rows, alone, strict=True):
        readings[index][row] = reading.decision.probabilities
    return readings


def _without_disputes(one: Judgement) -> Judgement:
    """A contradiction needs both readings: the sub-fact's and the statement's. Else the sub-fact is open."""
    labels = one.decision.sub_fact_labels
    if one.label != Label.NEUTRAL or Label.CONTRADICTION not in labels:
        return one
    disputed = [row for row, label in enumerate(labels) if label == Label.CONTRADICTION]
    left = tuple(Label.NEUTRAL if row in disputed else label for row, label in enumerate(labels))
    notes = dict.fromkeys(disputed, "it looks contradicted, but the statement does not")
    return Judgement(one.findings, Decision(one.decision.probabilities, left), notes)
