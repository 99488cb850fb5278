"""The facts that the scorer reads for each choice, and the steps from which a claim may be proved."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from nsqa.kb.index.finder import FactFinder
from nsqa.models.neural import Floats
from nsqa.models.selector import relevance
from nsqa.reasoning.strategies.search.chains import best_chains, link_frequency
from nsqa.reasoning.strategies.search.features import last_sentence_terms, own_terms, step_features
from nsqa.reasoning.strategies.search.soundness import Soundness, is_detached
from nsqa.reasoning.strategies.search.step_pool import StepPool, distinct
from nsqa.reasoning.strategies.search.steps import Chain, Step, as_premise, held_terms, kind_in, terms_of
from nsqa.reasoning.strategies.search.vocabulary import (
    NEGLIGIBLE,
    Terms,
    coined_terms,
    unmatched,
    word_weights,
)
from nsqa.reasoning.thresholds import RARE

_ON_QUESTION, _ON_CHOICE, _NEAREST = 20, 25, 10
_OPENINGS, _CHAINS = 5, 20
_SELECTED, _WORDS = 3, 50
_REPETITION = 0.7  # a fact with this share of its words in an earlier one says little more
_COVERAGE = 0.6  # of the words of the asking sentence and the choice, as far as the base knows them
_TIGHTNESS = 0.75  # the share of a chain's gain that its steps and loose ends must leave


@dataclass(frozen=True, slots=True)
class ChoiceFacts:
    steps: Chain = ()
    relevance: float = 0.0
    """The selector's score for the choice, over all facts retrieved."""
    detached: bool = False
    """Whether question and choice both have coined names, and the steps do not lead from one to the other."""


def posed(question: str, choice: str, reading: ChoiceFacts) -> tuple[str, str]:
    """What the scorer reads to rank a choice. The question stands as asked, so no conversion can spoil it."""
    return as_premise(reading.steps), f"{question} {choice}"


def retrieved(pool: StepPool, question: str, choices: Sequence[str]) -> list[Step]:
    """Facts on the question, and for each choice those that join it to the question."""
    on_question = pool.finder.matching(terms_of(question))
    steps = pool.best(on_question, _ON_QUESTION) + pool.nearest(question, _NEAREST)
    for choice, terms in zip(choices, own_terms(question, choices), strict=True):
        steps += pool.best(pool.finder.matching(terms).joined(on_question), _ON_CHOICE)
        steps += pool.nearest(f"{question} {choice}", _NEAREST)
    return distinct(steps)


def readings(
    finder: FactFinder | None, selector: Mapping[str, Floats], question: str, choices: Sequence[str]
) -> list[ChoiceFacts]:
    if finder is None or not (steps := retrieved(pool := StepPool(finder), question, choices)):
        return [ChoiceFacts()] * len(choices)
    asked = terms_of(question)
    scores = relevance(selector, step_features(steps, question, choices, finder.rarity))
    on_question, focus = finder.matching(asked), last_sentence_terms(question)
    openings = distinct([*steps[:_OPENINGS], *pool.anchored(asked, on_question)])
    offered = own_terms(question, choices)
    everything = asked.union(*offered)
    inherited = pool.inherited(question, everything, finder.matching(everything))
    found = []
    for choice, own, row in zip(choices, offered, scores, strict=True):
        ranked = [steps[index] for index in np.argsort(-row, kind="stable")[:10]]
        on_choice, wanted = finder.matching(own), asked | own
        joining = pool.best(on_choice.joined(on_question), _ON_CHOICE)
        ends = distinct([*openings, *joining[:_OPENINGS], *pool.anchored(own, on_choice)])
        links = [
            *pool.linked(ends, wanted, on_choice),
            *pool.inherited(choice, wanted, on_question),
            *pool.leading_to(own, [step.text for step in steps[:_OPENINGS]]),
        ]
        weights = word_weights(f"{question} {choice}", finder)
        weights = {term: weights.get(term, NEGLIGIBLE) for term in wanted}
        chains = best_chains(distinct([*ends, *joining, *inherited, *links]), weights, finder.rarity, _CHAINS)
        is_argument = Soundness(f"{question} {choice}").is_argument
        chain = _bridge((one for one in chains if is_argument(one[1])), weights, own, focus, finder)
        chain = chain or _direct(joining, coined_terms(question), coined_terms(choice))
        read = _filled(chain, ranked)
        found.append(ChoiceFacts(read, float(np.logaddexp.reduce(row)), is_detached(question, choice, read)))
    return found


def steps_for(finder: FactFinder, text: str, given: Sequence[Step] = ()) -> list[Step]:
    """All that may bear on a statement, nearest first. `given` are sentences that chains may start from."""
    return StatementSteps(finder, text).beside(given)


class StatementSteps:
    """What bears on a statement by itself, looked up once for all the premises that it is judged by."""

    def __init__(self, finder: FactFinder, text: str) -> None:
        self._pool = pool = StepPool(finder)
        self._wanted = wanted = terms_of(text)
        self._matching = matching = finder.matching(wanted)
        best = pool.best(matching, _ON_CHOICE)
        self._ends = [*best[:_OPENINGS], *pool.anchored(wanted, matching)]
        self._near = [*best, *pool.nearest(text, _NEAREST)]
        self._inherited = pool.inherited(text, wanted, matching)
        self._leading = pool.leading_to(wanted, [step.text for step in best[:_OPENINGS]])

    def beside(self, given: Sequence[Step]) -> list[Step]:
        pool, ends = self._pool.fork(), distinct([*given, *self._ends])
        steps = [*given, *self._near, *ends, *pool.linked(ends, self._wanted, self._matching)]
        steps += self._inherited
        for step in given:
            steps += pool.inherited(step.text, self._wanted, self._matching)
        return distinct(steps + self._leading)


def steps_around(finder: FactFinder, question: str, given: Sequence[Step]) -> list[Step]:
    """For an open question: the tuples on it that have no passage, and what is said of its things' kinds."""
    pool, asked = StepPool(finder), finder.matching(terms_of(question))
    above = (path for concept in finder.concepts(question)[:1] for path in finder.above(concept)[:_OPENINGS])
    kinds = [*(path.terms for path in above), *(kind.upper for one in given if (kind := kind_in(one.text)))]
    inherited = [one for terms in kinds for one in pool.best(finder.matching(terms).joined(asked), _OPENINGS)]
    inherited += (one for terms in kinds for one in pool.best(finder.matching(terms), _OPENINGS))
    direct = (one for one in steps_for(finder, question, given) if one.facts and not one.is_from_passage)
    return distinct([*direct, *inherited])


def _bridge(
    chains: Iterable[tuple[float, Chain]],
    weights: Mapping[str, float],
    offered: Terms,
    focus: Terms,
    finder: FactFinder,
) -> Chain:
    """The chain that leads from the question to the choice, if there is one that no lone fact beats.

    Common words link facts by chance, so a chain on those must also say little else, and leave little out.
    """
    wanted = frozenset(weights)
    needed = _COVERAGE * sum(weights[term] for term in focus | offered if finder.frequency(term))
    for worth, chain in chains:
        held = wanted & held_terms(chain)
        link, gain = link_frequency(chain, wanted, finder.frequency), sum(weights[term] for term in held)
        if held.isdisjoint(offered) or held <= offered or link == math.inf:
            continue
        if len(chain) == len(chain[0].facts) == 1:
            break
        if link <= RARE or (gain >= needed and worth >= _TIGHTNESS * gain):
            return chain
    return ()


def _direct(steps: Iterable[Step], asked: Terms, offered: Terms) -> Chain:
    """The first fact that has coined names of both question and choice, which the selector may overlook."""
    sides = (asked, offered - asked)
    return next(((one,) for one in steps if all(unmatched(side, one.terms) != side for side in sides)), ())


def _filled(chain: Chain, ranked: Sequence[Step]) -> Chain:
    """The chain, and the selector's best facts as far as there is room; at least its very best."""
    steps = list(chain)
    for rank, step in enumerate(ranked):
        words = sum(len(one.text.split()) for one in (*steps, step))
        repeats = any(len(step.terms & one.terms) >= _REPETITION * len(step.terms) for one in steps)
        has_room = len(steps) < _SELECTED + bool(chain) and words <= _WORDS and not repeats
        is_new = not any(step.facts[0] in one.facts for one in steps)
        if is_new and (has_room or not rank):
            steps.append(step)
    return tuple(steps)
