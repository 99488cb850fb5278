"""Numbers, ranges and units are compared by value.

A model cannot be trusted with arithmetic, and the arithmetic cannot tell what a number is about.
So the model reads the hypothesis with the premise's quantities put in. Where that is entailed, the two
texts speak of the same thing, and the values decide.
"""

from collections.abc import Sequence
from dataclasses import replace

from nsqa.models.aggregator import gravest
from nsqa.models.neural import Floats
from nsqa.quantities import Comparison, compare_quantities
from nsqa.reasoning.derivation import Derivation, Method
from nsqa.reasoning.strategies.judge import Judge, Pairs, as_read
from nsqa.reasoning.thresholds import VALUE_DOUBT
from nsqa.records import Evidence, Label

_VERBS = {Label.ENTAILMENT: "implies", Label.NEUTRAL: "does not settle", Label.CONTRADICTION: "rules out"}


def by_value(judge: Judge, pairs: Pairs, *, may_deny: bool = True) -> list[Derivation]:
    """Among many quotes, an amount that differs is often of another thing. There it may only agree."""
    found, pairs = as_read(judge, pairs)
    compared = {n: own for n, pair in enumerate(pairs) if (own := compare_quantities(*pair))}
    if not may_deny:
        compared = {
            n: own for n, own in compared.items() if {one.relation for one in own} == {Label.ENTAILMENT}
        }
    seconds = judge([(pairs[n][0], with_amounts(pairs[n][1], own)) for n, own in compared.items()])
    for (n, own), second in zip(compared.items(), seconds, strict=True):
        found[n] = by_comparison(found[n], second, own)
    return found


def with_amounts(hypothesis: str, comparisons: Sequence[Comparison]) -> str:
    for comparison in reversed(comparisons):
        start, end = comparison.span
        hypothesis = hypothesis[:start] + comparison.wording + hypothesis[end:]
    return hypothesis


def by_comparison(first: Derivation, second: Derivation, comparisons: Sequence[Comparison]) -> Derivation:
    """`first` judged the hypothesis as written, and `second` with the premise's quantities."""
    readings, is_entailed = second.conjuncts, second.label == Label.ENTAILMENT
    if len(readings) != len(first.conjuncts):
        if not is_entailed:
            return first  # the rewriting broke the parse, so the fault cannot be placed
        readings = (second,) * len(first.conjuncts)
    rows, valued = [], {}
    for at, (row, reading) in enumerate(zip(first.conjuncts, readings, strict=True)):
        rows.append(row.settled(reading.probabilities, reading.by, reading.note, reading.cited))
        own = [one for one in comparisons if row.touches(one.span)]
        if own and reading.label == Label.ENTAILMENT:
            moved = _moved(
                (second if is_entailed else reading).probabilities, gravest(one.relation for one in own)
            )
            cited = [*reading.cited, *(Evidence(one.sentence, 0, None) for one in own)]
            valued[at] = row.settled(
                moved, Method.VALUES, "; ".join(_note(one, first.text) for one in own), cited
            )
    if all(one.relation == Label.ENTAILMENT for one in comparisons):
        if first.label == Label.ENTAILMENT and not is_entailed:
            return first  # only the new wording can have done that
    elif not valued:
        return first  # the numbers are about different things
    reworded = replace(second, text=first.text, parts=tuple(rows) if first.parts else ())
    return reworded.revised(valued, may_rise=False)


def _moved(probabilities: Floats, label: Label) -> Floats:
    """The chance of entailment, which is the chance that both speak of one thing, goes to `label`."""
    moved = probabilities.copy()
    moved[0] = 0
    moved[list(Label).index(label)] += probabilities[0]
    return moved if label == Label.ENTAILMENT else (1 - VALUE_DOUBT) * moved + VALUE_DOUBT / len(Label)


def _note(comparison: Comparison, hypothesis: str) -> str:
    stated = hypothesis[slice(*comparison.span)]
    return f'by value, "{comparison.wording}" {_VERBS[comparison.relation]} "{stated}"'
