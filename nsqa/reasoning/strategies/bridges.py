"""Stored facts that lead from the premise to a sub-fact: "Zorp is a wug", and "wugs glow", so Zorp glows."""

from collections.abc import Callable, Mapping, Sequence
from functools import lru_cache, partial

from nsqa.kb.index.finder import FactFinder
from nsqa.reasoning.derivation import Derivation, Method, rounded
from nsqa.reasoning.strategies.judge import Read
from nsqa.reasoning.strategies.search.chain_prover import Goal, prove_by_chain
from nsqa.reasoning.strategies.search.chains import link_frequency
from nsqa.reasoning.strategies.search.gathering import StatementSteps
from nsqa.reasoning.strategies.search.soundness import strays
from nsqa.reasoning.strategies.search.steps import Chain, Step, cite, given_steps, held_terms, terms_of
from nsqa.reasoning.strategies.search.vocabulary import Terms, denies, word_weights
from nsqa.reasoning.thresholds import BRIDGE_COVERAGE, PREMISE_SHARE, RARE
from nsqa.records import Label

_UNIVERSALS = terms_of("all every each any few only most")
_KEPT = 64  # statements; in a large base, each holds many postings


def bridged(
    found: Sequence[Derivation], finder: FactFinder, read: Read, least: float = 0.0
) -> list[Derivation]:
    """Each sentence, with those of its rows settled that its `excerpt` does not entail and a bridge reaches.

    `least` is the probability that a bridge needs, if that is more than any chain does.
    """
    found, steps_on = list(found), lru_cache(_KEPT)(partial(StatementSteps, finder))
    goals = {
        (n, at): goal
        for n, one in enumerate(found)
        for at, row in enumerate(one.conjuncts)
        if row.label != Label.ENTAILMENT
        and not (row.rests_on_facts or row.by == Method.IS_A)
        and (goal := _goal(row.text, one.excerpt, finder, steps_on))
    }
    for (n, at), outcome in zip(goals, prove_by_chain(list(goals.values()), finder, read), strict=True):
        # With a needless premise or needless facts, the prover has cut the chain down to the rest.
        if goals[n, at].admits(outcome.chain) and (sure := outcome.probabilities.max()) >= least:
            cited = cite(sorted(outcome.chain, key=lambda step: bool(step.facts)), rounded(sure))
            row = found[n].conjuncts[at].settled(outcome.probabilities, Method.CHAIN, outcome.note, cited)
            found[n] = found[n].revised({at: row})
    return found


def _goal(
    text: str, premise: str, finder: FactFinder, steps_on: Callable[[str], StatementSteps]
) -> Goal | None:
    """Only where the premise has some of the sub-fact's words, and the base may have the rest."""
    weights, stated = word_weights(text, finder), terms_of(premise)
    shares = {term: weight / sum(weights.values()) for term, weight in weights.items()}

    # Where is-a may run backwards, only the is-a rule knows its direction.
    is_turned = denies(premise) or not _UNIVERSALS.isdisjoint(stated | shares.keys())

    def share(terms: Terms) -> float:
        return sum(shares.get(term, 0) for term in terms)

    def admits(chain: Chain) -> bool:
        stored = [step for step in chain if step.facts]
        return (
            0 < len(stored) < len(chain)
            and not (is_turned and any(step.kind for step in stored))
            and share(held_terms(chain)) >= BRIDGE_COVERAGE
            and share(held_terms(chain) - held_terms(stored)) >= PREMISE_SHARE
            and link_frequency(chain, frozenset(shares), finder.frequency) <= RARE
            and not any(strays(step, held_terms(set(chain) - {step}).union(shares)) for step in stored)
        )

    lacking = frozenset(term for term in shares.keys() - stated if finder.frequency(term))
    links = [term for term in stated - shares.keys() if 0 < finder.frequency(term) <= RARE]
    if not (lacking and links) or share(stated) < PREMISE_SHARE or share(stated | lacking) < BRIDGE_COVERAGE:
        return None
    given: list[Step] = [step for step in given_steps(premise) if step.terms & shares.keys()]
    steps = steps_on(text).beside(given) if given else []
    return Goal(text, steps, admits) if _may_cover(steps, frozenset(links), shares) else None


def _may_cover(steps: Sequence[Step], links: Terms, shares: Mapping[str, float]) -> bool:
    """A bound that spares most searches. A bridge has a stored step that one of the rare `links` ties to the
    premise, and at most one more, tied to either."""
    stated = held_terms(step for step in steps if not step.facts)
    lacking = frozenset(shares) - stated
    needed = BRIDGE_COVERAGE - 1e-9 - sum(shares.get(term, 0) for term in stated)
    useful = [(step.terms, step.terms & lacking) for step in steps if not step.terms.isdisjoint(lacking)]
    for first in (step.terms for step in steps if step.facts and not step.terms.isdisjoint(links)):
        ties = (first - shares.keys()) | links
        seconds = {brought for terms, brought in useful if not terms.isdisjoint(ties)} | {frozenset[str]()}
        if any(sum(shares[term] for term in (first & lacking) | brought) >= needed for brought in seconds):
            return True
    return False
