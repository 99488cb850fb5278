"""Numbers, ranges and units are compared by value.

The neural module cannot be trusted with arithmetic, and the arithmetic cannot tell what a number is about.
So the module reads the hypothesis with the premise's quantities put in. Where that is entailed, the two
texts speak of the same thing, and the values decide.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace

from nsqa.models.aggregator import Decision, gravest, likeliest
from nsqa.models.neural import Floats
from nsqa.quantities import Comparison, compare_quantities
from nsqa.reasoning.judgement import Judge, Judgement
from nsqa.records import Label, overlap

_DOUBT = 0.03  # two values that differ can both be true in ways that the rules do not know
_VERBS = {
    Label.ENTAILMENT: "implies",
    Label.NEUTRAL: "does not settle",
    Label.CONTRADICTION: "rules out",
}


def check_values(judge: Judge, pairs: Sequence[tuple[str, str]]) -> list[Judgement]:
    judgements = judge(pairs)
    compared = {
        index: comparisons
        for index, (_, hypothesis) in enumerate(pairs)
        if (comparisons := compare_quantities(judgements[index].findings.passage.text, hypothesis))
    }
    rewritten = judge(
        [
            (judgements[index].findings.passage.text, _rewrite(pairs[index][1], comparisons))
            for index, comparisons in compared.items()
        ]
    )
    for (index, comparisons), second in zip(compared.items(), rewritten, strict=True):
        judgements[index] = _by_value(judgements[index], second, comparisons, pairs[index][1])
    return judgements


def by_value(read: Callable[[Sequence[tuple[str, str]]], Floats], pairs: Sequence[tuple[str, str]]) -> Floats:
    """The same rule, for a reader that gives only each pair's probabilities."""
    rows = read(pairs)
    compared = {index: found for index, pair in enumerate(pairs) if (found := compare_quantities(*pair))}
    rewritten = read(
        [(pairs[index][0], _rewrite(pairs[index][1], found)) for index, found in compared.items()]
    )
    for (index, comparisons), row in zip(compared.items(), rewritten, strict=True):
        if likeliest(row) == Label.ENTAILMENT:
            rows[index] = _moved(row, gravest(comparison.relation for comparison in comparisons))
    return rows


def _rewrite(hypothesis: str, comparisons: Sequence[Comparison]) -> str:
    for comparison in reversed(comparisons):
        start, end = comparison.span
        hypothesis = hypothesis[:start] + comparison.wording + hypothesis[end:]
    return hypothesis


def _by_value(
    first: Judgement, second: Judgement, comparisons: Sequence[Comparison], hypothesis: str
) -> Judgement:
    """`first` judged the hypothesis as written, and `second` with the premise's quantities."""
    sub_facts = first.findings.sub_facts
    probabilities = second.decision.probabilities
    rows, labels, notes = [probabilities] * len(sub_facts), [second.label] * len(sub_facts), {}
    if len(second.findings.sub_facts) == len(sub_facts):
        rows, labels = list(second.findings.signals.neural.sub_facts), list(second.decision.sub_fact_labels)
        notes = dict(second.notes)
    elif second.label != Label.ENTAILMENT:
        return first  # the rewriting broke the parse, so the fault cannot be placed

    settled, cited = False, list(first.findings.passage.sentences)
    for index, sub_fact in enumerate(sub_facts):
        own = [comparison for comparison in comparisons if overlap([comparison.span], sub_fact.spans)]
        if own and labels[index] == Label.ENTAILMENT:
            settled, labels[index] = True, gravest(comparison.relation for comparison in own)
            reading = second.decision.probabilities if second.label == Label.ENTAILMENT else rows[index]
            rows[index] = _moved(reading, labels[index])
            cited[index] = tuple(dict.fromkeys([*cited[index], *(comparison.sentence for comparison in own)]))
            notes[index] = "; ".join(_note(comparison, hypothesis) for comparison in own)
            if gravest([labels[index], likeliest(probabilities)]) != likeliest(probabilities):
                probabilities = rows[index]
    values_agree = all(comparison.relation == Label.ENTAILMENT for comparison in comparisons)
    if not settled and not values_agree:
        return first  # the numbers are about different things
    if values_agree and first.label == Label.ENTAILMENT != second.label:
        return first  # only the new wording can have done that
    findings = replace(first.findings, passage=replace(first.findings.passage, sentences=tuple(cited)))
    return replace(first, findings=findings).revised(Decision(probabilities, tuple(labels)), rows, notes)


def _moved(probabilities: Floats, label: Label) -> Floats:
    """The chance of entailment, which is the chance that both speak of one thing, goes to `label`."""
    moved = probabilities.copy()
    moved[0] = 0
    moved[list(Label).index(label)] += probabilities[0]
    return moved if label == Label.ENTAILMENT else (1 - _DOUBT) * moved + _DOUBT / len(Label)


def _note(comparison: Comparison, hypothesis: str) -> str:
    stated = hypothesis[slice(*comparison.span)]
    return f'by value, "{comparison.wording}" {_VERBS[comparison.relation]} "{stated}"'
