"""What no reading settles may follow from a chain of tuples.

A tuple has lost its passage's context. So a chain only proposes its passages' sentences, which are then read.
A chain of tuples that have no passage must align with its statement.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

import numpy as np

from nsqa.models.neural import Floats
from nsqa.reasoning.alignment.names import is_coined
from nsqa.reasoning.derivation import Derivation, Method, rounded
from nsqa.reasoning.reading.library import Library
from nsqa.reasoning.reading.step import confirmed
from nsqa.reasoning.sources import Sources
from nsqa.reasoning.statements import Statement
from nsqa.reasoning.strategies.judge import Pairs, judge_of
from nsqa.reasoning.strategies.search.chain_prover import Goal, prove_by_chain
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.steps import Chain, as_premise, as_sentences, cite
from nsqa.reasoning.strategies.vetoes import aligned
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
    found, chains = list(readings), dict[int, Chain]()
    for n, outcome in zip(goals, prove_by_chain(list(goals.values()), finder, sources.read), strict=True):
        chain, chances, text = outcome.chain, outcome.probabilities, goals[n].text
        if chain:
            quotes = (
                one for step in chain for fact in step.facts for one in sources.library.quoting(fact, text)
            )
            found[n] = Derivation(
                text,
                chances,
                Method.CHAIN,
                cite(chain, rounded(chances.max())),
                note=outcome.note,
                lookup=outcome.coverage,
                excerpt=as_premise(chain),
                quotes=tuple(quotes),
            )
            chains |= {n: chain} if any(step.is_from_passage or step.given for step in chain) else {}
        elif outcome.note or not readings[n].excerpt:
            found[n] = replace(
                found[n],
                probabilities=chances,
                note=outcome.note,
                lookup=outcome.coverage,
                is_disputed=bool(outcome.note),
            )
    bare = [n for n in goals if found[n].by == Method.CHAIN and n not in chains]
    for n, checked in zip(bare, aligned([found[n] for n in bare], sources.library.parser), strict=True):
        found[n] = checked
    jobs = {n: (statements[n], found[n]) for n in chains}
    for n, reading in _confirmed(jobs, chains, sources.library).items():
        if reading.label != found[n].label:
            note = readings[n].note or (reading.note if reading.label == Label.NEUTRAL else None)
            found[n] = replace(readings[n], note=note)
    return found


def _confirmed(
    jobs: Mapping[int, tuple[Statement, Derivation]], chains: Mapping[int, Chain], library: Library
) -> dict[int, Derivation]:
    """The verifier cannot follow is-a paths or coined nouns. There it confirms each fact alone.

    The chain then stands for its reading, and is held to the same alignment.
    """
    verdicts = {
        n: proof.label
        for n, (statement, proof) in jobs.items()
        if any(step.kind for step in chains[n])
        or any(
            one.islower() and is_coined(one)
            for one in re.findall(r"\w+", f"{statement.text} {proof.excerpt}")
        )
    }
    facts = [
        (n, fact) for n in verdicts for step in chains[n] for fact in step.facts if fact.passage is not None
    ]
    alone = [
        (Statement(as_sentences([fact.text])), Derivation("", quotes=tuple(library.quoting(fact, fact.text))))
        for _, fact in facts
    ]
    for (n, _), reading in zip(facts, confirmed(alone, library), strict=True):
        if reading.label != Label.ENTAILMENT:
            verdicts[n] = Label.NEUTRAL
    found: dict[int, Derivation] = {}
    for verdict in (None, *Label):
        own = [n for n in jobs if verdicts.get(n) == verdict]
        judge = judge_of(partial(_sure_of, verdict)) if verdict else None
        found |= zip(own, confirmed([jobs[n] for n in own], library, judge), strict=True)
    return found


def _sure_of(verdict: Label, pairs: Pairs) -> Floats:
    return np.array([[one == verdict for one in Label]] * len(pairs), np.float32)


def _is_admitted(statement: Statement, reading: Derivation, steps: Chain) -> bool:
    """A lone tuple cannot overrule the reading of its own sentence."""
    step, *others = steps
    is_read = step.given or (
        step.is_from_passage and (not statement.by_reading or step.facts[0].sentence in reading.excerpt)
    )
    return bool(others or len(step.facts) > 1 or not is_read)
