"""What no reading settles may follow from a chain of tuples.

A tuple has lost its passage's context. So a chain only proposes its passages' sentences, which are then read.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from nsqa.reasoning.derivation import Derivation, Method, rounded
from nsqa.reasoning.reading.step import confirmed
from nsqa.reasoning.sources import Sources
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.search.chain_prover import Goal, prove_by_chain
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.steps import Chain, as_premise, cite
from nsqa.records import Label


def by_chains(
    statements: Sequence[Statement], readings: list[Derivation], sources: Sources
) -> list[Derivation]:
    """A premise is not among the sources here: stored facts only bridge from it."""
    if (finder := sources.finder) is None:
        return readings
    goals = {}
    for n, one in enumerate(statements):
        if readings[n].is_open and one.by_chain and not one.is_premise:
            given = sources.given(one.context, one.setting, one.query)
            steps = steps_for(finder, one.text, given) if one.steps is None else (*given, *one.steps)
            goals[n] = Goal(
                one.text, steps, partial(_is_admitted, one, readings[n]), one.refutable, one.as_stored
            )
    found, unconfirmed = list(readings), []
    for n, outcome in zip(goals, prove_by_chain(list(goals.values()), finder, sources.read), strict=True):
        if outcome.chain:
            facts = [fact for step in outcome.chain for fact in step.facts]
            found[n] = Derivation(
                goals[n].text,
                outcome.probabilities,
                Method.CHAIN,
                cite(outcome.chain, rounded(outcome.probabilities.max())),
                note=outcome.note,
                lookup=outcome.coverage,
                excerpt=as_premise(outcome.chain),
                quotes=tuple(one for fact in facts for one in sources.library.quoting(fact)),
            )
            unconfirmed += [n] * any(step.is_from_passage or step.given for step in outcome.chain)
        elif outcome.note or not readings[n].excerpt:
            found[n] = replace(
                found[n],
                probabilities=outcome.probabilities,
                note=outcome.note,
                lookup=outcome.coverage,
                is_disputed=bool(outcome.note),
            )
    checked = confirmed([(statements[n], found[n]) for n in unconfirmed], sources.library)
    for n, reading in zip(unconfirmed, checked, strict=True):
        if reading.label != found[n].label:
            note = readings[n].note or (reading.note if reading.label == Label.NEUTRAL else None)
            found[n] = replace(readings[n], note=note)
    return found


def _is_admitted(statement: Statement, reading: Derivation, steps: Chain) -> bool:
    """A lone tuple cannot overrule the reading of its own sentence."""
    step, *others = steps
    is_read = step.given or (
        step.is_from_passage and (not statement.by_reading or step.facts[0].sentence in reading.excerpt)
    )
    return bool(others or len(step.facts) > 1 or not is_read)
