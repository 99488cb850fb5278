"""Where the rows of one pass do not add up to NSnet's verdict, the failed ones are read again alone.

In one pass, shared words can drown a false sub-fact, and its fault can rub off on a true one.
"""

from collections.abc import Sequence

from nsqa.models.aggregator import Decision, gravest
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
    found = [one.findings for one in judgements]
    alone = judge([(found[n].passage.text, f"{found[n].sub_facts[row].text}.") for n, row in failed])
    readings: dict[int, dict[int, Judgement]] = {}
    for (index, row), reading in zip(failed, alone, strict=True):
        readings.setdefault(index, {})[row] = reading
    for index, one in enumerate(judgements):
        if not one.adds_up:  # a lone sub-fact is the statement, and has just been read alone
            is_lone = len(one.findings.sub_facts) == 1
            judgements[index] = _following(one, {0: one} if is_lone else readings.get(index, {}))
    return judgements


def _without_disputes(one: Judgement) -> Judgement:
    """A contradiction needs both readings: the sub-fact's and the statement's. Else the sub-fact is open."""
    labels = one.decision.sub_fact_labels
    if one.label != Label.NEUTRAL or Label.CONTRADICTION not in labels:
        return one
    disputed = [row for row, label in enumerate(labels) if label == Label.CONTRADICTION]
    left = tuple(Label.NEUTRAL if row in disputed else label for row, label in enumerate(labels))
    notes = dict.fromkeys(disputed, "it looks contradicted, but the statement does not")
    return Judgement(one.findings, Decision(one.decision.probabilities, left), notes)


def _following(whole: Judgement, readings: dict[int, Judgement]) -> Judgement:
    labels, rows = list(whole.decision.sub_fact_labels), list(whole.findings.signals.neural.sub_facts)
    for row, reading in readings.items():
        labels[row], rows[row] = reading.label, reading.decision.probabilities
    stands = gravest([*labels, whole.label]) == whole.label
    decision = Decision(whole.decision.probabilities if stands else deciding(rows), tuple(labels))
    return whole.revised(decision, rows, dict.fromkeys(readings, "as NSnet reads it by itself"))
