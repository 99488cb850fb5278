"""What the writers of the invented world's items share."""

import random
from collections.abc import Callable
from dataclasses import dataclass

from nsqa.records import Claim, Pair, Question
from pipelines.benchmarks.invented.world import EvaluationWorld, Relation, StatedLink, Thing

_ATTEMPTS = 2_000


@dataclass(frozen=True)
class Item:
    record: Pair | Claim | Question
    right: frozenset[str]
    """The labels, or the names, that count as right. With none, it is right not to know."""
    needs: frozenset[int]
    variation: str
    kind: str = ""


Test = Callable[[StatedLink], bool]


class Writer:
    def __init__(self, world: EvaluationWorld, seed: str) -> None:
        self._world, self._rng = world, random.Random(seed)
        self._seen: set[object] = set()

    def _fresh(self, write: Callable[..., list[Item]], *arguments: object) -> list[Item]:
        """`write` gives nothing when its draw does not fit."""
        for _ in range(_ATTEMPTS):
            items = write(*arguments)
            texts = {one.record.stem if isinstance(one.record, Question) else one.record for one in items}
            if items and self._seen.isdisjoint(texts):
                self._seen |= texts
                return items
        raise ValueError(f"the world is too small for so many items like {arguments[0]!r}")

    def _draw(self, test: Test, *, negated: bool = False) -> StatedLink:
        """Relations are equally likely, however many links each has."""
        for links in self._rng.sample(list(self._world.links.values()), len(self._world.links)):
            if fitting := [link for link in links if link.negated == negated and test(link)]:
                return self._rng.choice(fitting)
        raise ValueError("the wordings have no relation for this kind of item")

    def _words(self, link: StatedLink) -> Relation:
        return self._world.wordings.relations[link.relation]

    def _lines(self, *links: StatedLink) -> frozenset[int]:
        return frozenset(self._world.lines[text] for link in links for text in link.sentences)

    def _unrelated(self, link: StatedLink) -> Thing:
        """A peer's object, of which the world says nothing that bears on this subject."""
        near = {other for thing in link.things - {link.o} for other in self._world.neighbours[thing]}
        return self._rng.choice(
            [peer.o for peer in self._world.peers(link) if peer.o not in near | link.things]
        )
