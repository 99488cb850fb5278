"""Chains of up to three steps that together cover a statement's words.

A chain earns the weight of each wanted word that it holds. It pays for each step, and for each loose end:
a word of its own that no second step takes up. So "zorbs eat flim" and "flim grows in Quon" make a good
chain for "zorbs, Quon", and a fact about some other plant of Quon does not.
"""

import math
from collections.abc import Callable, Mapping, Sequence
from itertools import combinations

import numpy as np

from nsqa.models.neural import Floats
from nsqa.reasoning.strategies.search.soundness import shared_things
from nsqa.reasoning.strategies.search.steps import Chain, Step, StepTable, terms_of
from nsqa.reasoning.strategies.search.vocabulary import FILLERS, Terms
from nsqa.reasoning.thresholds import RARE

_LOOSE_END, _STEP = 0.15, 0.05
_OPENINGS, _BEAM = 40, 24  # how many steps may be paired, and how many pairs get a third


def best_chains(
    steps: Sequence[Step], wanted: Mapping[str, float], rarity: Callable[[str], float], count: int
) -> list[tuple[float, Chain]]:
    """The best `count` chains of each length, with their worth, best first. No step of one is idle."""
    if not steps or not wanted:
        return []
    table = StepTable(steps, rarity, frozenset(wanted))
    is_wanted = table.marks(wanted.keys() - FILLERS)
    gains = np.array([wanted.get(term, 0) for term in table.columns], np.float32) * is_wanted
    costs = _LOOSE_END * table.rarities * (1 - table.marks(table.columns.keys() & (FILLERS | wanted.keys())))
    holds = table.holds
    alone = holds @ (gains - costs) - _STEP
    alone[holds @ is_wanted == 0] = -np.inf
    found: dict[tuple[int, ...], float] = {(row,): alone[row] for row in _best(alone, count)}

    # Openings are chosen by gain: the loose ends of a lone step are what a second step is for.
    rows = np.array(_best(alone + 0.8 * holds @ costs, _OPENINGS), int)
    shared = (holds[rows] * (2 * costs - gains)) @ holds.T  # (openings, steps)
    pairs = alone[rows, None] + alone + shared
    both, own = (holds[rows] * is_wanted) @ holds.T, holds @ is_wanted
    pairs[(both == own[rows, None]) | (both == own)] = -np.inf
    beam: dict[tuple[int, ...], float] = {}
    for index in _best(pairs.ravel(), 2 * _BEAM):
        first, second = divmod(index, len(steps))
        beam.setdefault(tuple(sorted((int(rows[first]), second))), pairs[first, second])
    found |= list(beam.items())[:count]

    triples: dict[tuple[int, ...], float] = {}
    kept = list(beam)[:_BEAM]
    for pair, added in zip(
        kept, _thirds(holds, holds[np.array(kept, int).reshape(-1, 2)], gains, costs), strict=True
    ):
        triples |= {tuple(sorted((*pair, row))): beam[pair] + added[row] for row in _best(added, 2)}
    found |= sorted(triples.items(), key=lambda item: -item[1])[:count]
    ranked = sorted(found.items(), key=lambda item: -item[1])
    return [(float(worth), tuple(steps[row] for row in chain)) for chain, worth in ranked]


def _thirds(holds: Floats, pairs: Floats, gains: Floats, costs: Floats) -> Floats:
    """(pairs, steps): what a step adds. It must bring a wanted word, or join two steps that were apart."""

    def in_steps(marks: Floats) -> Floats:
        return (marks.reshape(-1, len(gains)) @ holds.T).reshape(*marks.shape[:-1], len(holds))

    held = pairs.sum(1)
    added = in_steps((gains - costs) * (held == 0) + costs * (held == 1)) - _STEP
    lone = pairs * (held == 1)[:, np.newaxis]
    loose, own = lone * (costs > 0), lone * (gains > 0)
    joins = (in_steps(loose) > 0).all(1) & (in_steps(costs * (held == 2)) == 0)
    brings = in_steps(gains * (held == 0)) > 0
    displaces = (in_steps(own) == own.sum(2, keepdims=True)).any(1)
    added[~(joins | brings) | displaces] = -np.inf
    return added


def _best(worth: Floats, count: int) -> list[int]:
    contenders = np.flatnonzero(np.isfinite(worth))
    if len(contenders) > count:
        contenders = contenders[worth[contenders] >= np.partition(worth[contenders], -count)[-count]]
    return contenders[np.argsort(-worth[contenders], kind="stable")[:count]].tolist()  # type: ignore[no-any-return]


def link_frequency(chain: Chain, wanted: Terms, frequency: Callable[[str], int]) -> float:
    """How many facts hold the commonest word on which the chain hangs together; infinite if it does not.

    Steps hang together by a rare word, or by all of one's subject or object.
    """

    def link(one: Step, other: Step) -> float:
        shared = shared_things(one, other) - wanted
        rarest = min(map(frequency, shared), default=math.inf)
        slots = (terms_of(slot) for step in (one, other) for slot in (step.slots.subject, step.slots.object))
        return rarest if rarest <= RARE or any(slot and slot <= shared for slot in slots) else math.inf

    return max(sorted(link(*pair) for pair in combinations(chain, 2))[: len(chain) - 1], default=0)
