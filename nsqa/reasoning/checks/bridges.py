"""Stored facts that lead from the premise to a sub-fact: "Zorp is a wug", and "wugs glow", so Zorp glows."""

from collections.abc import Mapping, Sequence
from dataclasses import replace

from nsqa.kb import KnowledgeBase
from nsqa.kb.index.finder import FactFinder
from nsqa.models.aggregator import Decision, gravest
from nsqa.reasoning.evidence import rounded
from nsqa.reasoning.judgement import Judge, Judgement
from nsqa.reasoning.strategies.search.chain_prover import Goal, Outcome, Read, prove_by_chain
from nsqa.reasoning.strategies.search.chains import RARE, link_frequency
from nsqa.reasoning.strategies.search.gathering import steps_for
from nsqa.reasoning.strategies.search.steps import Chain, Step, cite, given_steps, held_terms, terms_of
from nsqa.reasoning.strategies.search.vocabulary import Terms, denies, word_weights
from nsqa.records import Label

_UNIVERSALS = terms_of("all every each any few only most")
_COVERAGE = 0.75
_PREMISE_SHARE = 0.2  # of the sub-fact's weight, that the premise must bring and the facts lack


def check_bridges(
    knowledge: KnowledgeBase, read: Read, least: float, judge: Judge, pairs: Sequence[tuple[str, str]]
) -> list[Judgement]:
    """`least` is the probability that a bridge needs, if that is more than any proof does."""
    judgements, finder = judge(pairs), knowledge.finder()
    goals = {
        (index, row): goal
        for index, judgement in enumerate(judgements)
        for row, label in enumerate(judgement.decision.sub_fact_labels)
        if label != Label.ENTAILMENT
        and row not in judgement.bridges
        and (goal := _goal(judgement, row, finder))
    }
    outcomes = prove_by_chain(list(goals.values()), finder, read)
    for (index, row), outcome in zip(goals, outcomes, strict=True):
        # With a needless premise or needless facts, the prover has cut the chain down to the rest.
        if goals[index, row].admits(outcome.chain) and outcome.probabilities.max() >= least:
            judgements[index] = _bridged(judgements[index], row, outcome)
    return judgements


def _goal(judgement: Judgement, row: int, finder: FactFinder) -> Goal | None:
    """Only where the premise has some of the sub-fact's words, and the base may have the rest."""
    text, premise = judgement.findings.sub_facts[row].text, judgement.findings.passage.text
    weights, stated = word_weights(text, finder), terms_of(premise)
    shares = {term: weight / sum(weights.values()) for term, weight in weights.items()}

    # Where is-a may run backwards, only the check on kinds knows its direction.
    is_turned = denies(premise) or not _UNIVERSALS.isdisjoint(stated | shares.keys())

    def share(terms: Terms) -> float:
        return sum(shares.get(term, 0) for term in terms)

    def admits(chain: Chain) -> bool:
        stored = [step for step in chain if step.facts]
        return (
            0 < len(stored) < len(chain)
            and not (is_turned and any(step.kind for step in stored))
            and share(held_terms(chain)) >= _COVERAGE
            and share(held_terms(chain) - held_terms(stored)) >= _PREMISE_SHARE
            and link_frequency(chain, frozenset(shares), finder.frequency) <= RARE
        )

    lacking = frozenset(term for term in shares.keys() - stated if finder.frequency(term))
    links = [term for term in stated - shares.keys() if 0 < finder.frequency(term) <= RARE]
    if not (lacking and links) or share(stated) < _PREMISE_SHARE or share(stated | lacking) < _COVERAGE:
        return None
    given: list[Step] = [step for step in given_steps(premise) if step.terms & shares.keys()]
    steps = steps_for(finder, text, given) if given else []
    return Goal(text, steps, admits) if _may_cover(steps, frozenset(links), shares) else None


def _may_cover(steps: Sequence[Step], links: Terms, shares: Mapping[str, float]) -> bool:
    """A bound that spares most searches. A bridge has a stored step that one of the rare `links` ties to the
    premise, and at most one more, tied to either."""
    stated = held_terms(step for step in steps if not step.facts)
    lacking = frozenset(shares) - stated
    needed = _COVERAGE - 1e-9 - sum(shares.get(term, 0) for term in stated)
    useful = [(step.terms, step.terms & lacking) for step in steps if not step.terms.isdisjoint(lacking)]
    for first in (step.terms for step in steps if step.facts and not step.terms.isdisjoint(links)):
        ties = (first - shares.keys()) | links
        seconds = {brought for terms, brought in useful if not terms.isdisjoint(ties)} | {frozenset[str]()}
        if any(sum(shares[term] for term in (first & lacking) | brought) >= needed for brought in seconds):
            return True
    return False


def _bridged(judgement: Judgement, row: int, outcome: Outcome) -> Judgement:
    labels, rows = list(judgement.decision.sub_fact_labels), list(judgement.findings.signals.neural.sub_facts)
    labels[row], rows[row] = outcome.label, outcome.probabilities
    probabilities = judgement.decision.probabilities
    if (label := gravest(labels)) != judgement.label:
        own = list(Label).index(label)
        probabilities = min(
            (one for one, its in zip(rows, labels, strict=True) if its == label), key=lambda one: one[own]
        )
    stored = cite((step for step in outcome.chain if step.facts), rounded(outcome.probabilities.max()))
    notes = {index: note for index, note in judgement.notes.items() if index != row}
    notes |= {row: outcome.note} if outcome.note else {}
    revised = judgement.revised(Decision(probabilities, tuple(labels)), rows, notes)
    return replace(revised, bridges={**judgement.bridges, row: stored})
