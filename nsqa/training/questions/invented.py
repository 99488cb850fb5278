"""Exercises on invented things, whose answers are in the facts and nowhere else."""

import random
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from nsqa.kb import KnowledgeBase
from nsqa.kb.index.finder import FactFinder
from nsqa.models.neural import Floats
from nsqa.reasoning.strategies.search.chains import best_chains
from nsqa.reasoning.strategies.search.gathering import readings, steps_for
from nsqa.reasoning.strategies.search.steps import Chain, as_premise
from nsqa.reasoning.strategies.search.vocabulary import word_weights
from nsqa.records import Label
from nsqa.runtime.progress import progress
from nsqa.training.entailment.examples import LabelledPair
from nsqa.training.questions.exercises import Exercise, Keyed, ranking
from nsqa.training.worlds import InventedClaim, World, invent_world

_QUESTIONS, _CLAIMS = 30, 80  # taken from each world
_WEAKENED = 0.4  # the share of chains that also come with a step left out


def invented_exercises(
    worlds: int, selector: Mapping[str, Floats], rivals: int, rng: random.Random
) -> tuple[list[Exercise], list[LabelledPair]]:
    """Each world becomes a real base, so that the scorer reads what the search would hand it."""
    questions: list[Exercise] = []
    claims: list[LabelledPair] = []
    for _ in progress("Inventing worlds", range(worlds), unit="world"):
        world = invent_world(rng)
        with _built(world) as finder:
            for one in rng.sample(world.questions, min(_QUESTIONS, len(world.questions))):
                found = readings(finder, selector, one.stem, one.choices)
                if _lines(found[0].steps).issuperset(one.needs):
                    questions.append(ranking(Keyed(one.stem, one.choices), found, rivals))
            for claim in rng.sample(world.claims, min(_CLAIMS, len(world.claims))):
                claims += _claim_examples(world, claim, finder, rng)
        for bridge in world.bridges[::2]:
            premise = " ".join([bridge.premise, *(world.sentences[line] for line in bridge.needs)])
            claims.append(LabelledPair(premise, bridge.hypothesis, bridge.label))
    return questions, claims


@contextmanager
def _built(world: World) -> Iterator[FactFinder]:
    with TemporaryDirectory() as folder:
        file = Path(folder, "world.txt")
        file.write_text("\n".join(world.sentences) + "\n", "utf-8")
        yield KnowledgeBase.build(file, Path(folder, "base")).finder()


def _claim_examples(
    world: World, claim: InventedClaim, finder: FactFinder, rng: random.Random
) -> Iterator[LabelledPair]:
    steps = steps_for(finder, claim.text)
    chains = [chain for _, chain in best_chains(steps, word_weights(claim.text, finder), finder.rarity, 2)]
    written = " ".join(world.sentences[line] for line in rng.sample(claim.needs, len(claim.needs)))
    if claim.label == Label.NEUTRAL:
        tempting = as_premise(chains[0]) if chains and (not written or rng.random() < 0.5) else written
        yield LabelledPair(tempting, claim.text, claim.label)
        return
    chain = next((one for one in chains if _lines(one) == set(claim.needs)), ())
    yield LabelledPair(as_premise(rng.sample(chain, len(chain))) or written, claim.text, claim.label)
    if len(chain) > 1 and rng.random() < _WEAKENED:
        weakened = tuple(rng.sample(chain, len(chain) - 1))
        if _lines(weakened) != set(claim.needs):
            yield LabelledPair(as_premise(weakened), claim.text, Label.NEUTRAL)


def _lines(steps: Chain) -> set[int]:
    return {fact.source.line - 1 for step in steps for fact in step.facts}
