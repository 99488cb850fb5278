"""Pairs that only a stored fact can bridge, each with a negative in the same words."""

from collections.abc import Iterator
from itertools import cycle

from nsqa.records import Label, Pair
from pipelines.benchmarks.invented.world import IS_A, NeededLines, Thing
from pipelines.benchmarks.invented.writer import Item, Writer


class PairWriter(Writer):
    def pairs(self) -> Iterator[Item]:
        """Each entailed pair, then its negative."""
        for fault in cycle(("wrong kind", "sibling", "reverse", "unrelated premise")):
            yield from self._fresh(self._substitution, fault)
            yield from self._fresh(self._property_pair, fault)

    def _substitution(self, fault: str) -> list[Item]:
        link = self._draw(lambda link: link.relation == IS_A)
        parent = self._world.parent
        siblings = [kind for kind in parent if kind != link.o and parent[kind] == parent.get(link.o)]
        if fault == "sibling" and not siblings:
            return []
        wrong = siblings[0] if fault == "sibling" else self._rng.choice(self._world.peers(link)).o
        return self._matched("is-a", fault, link.s, f"{link.o:a}", f"{wrong:a}", self._lines(link))

    def _property_pair(self, fault: str) -> list[Item]:
        link = self._draw(lambda link: bool(self._words(link).such) and link.basis == NeededLines.STATED)
        clause, kind, needs, head = self._rng.choice(self._words(link).such), link.s, [link], "something"
        kinds = [one for one in self._world.stated if one.relation == IS_A]
        above = next(one for one in kinds if one.s == link.s)
        below = [one for one in kinds if one.o == link.s]
        if (way := self._rng.choice(("plain", "plain", "above", "below"))) == "above":
            head, needs = f"{above.o:a}", [link, above]
        elif way == "below" and below:
            kind, needs = below[0].s, [link, below[0]]
        right, wrong = (f"{head} {clause.format(o=one)}" for one in (link.o, self._unrelated(link)))
        if fault != "sibling":
            return self._matched("property", fault, kind, right, wrong, self._lines(*needs))
        siblings = [one.s for one in kinds if one.o == above.o and one != above]
        if not siblings:
            return []
        return self._matched("property", fault, kind, right, right, self._lines(*needs), siblings[0])

    def _matched(
        self,
        way: str,
        fault: str,
        kind: Thing,
        right: str,
        wrong: str,
        needs: frozenset[int],
        other: str = "",
    ) -> list[Item]:
        """A scene with `kind` entails the same with `right`; not so with `other`, or with `wrong`."""
        scene, elsewhere = self._rng.sample(self._world.wordings.families[self._world.domain[kind]].scenes, 2)
        premise, hypothesis = scene.format(x=f"{kind:a}"), scene.format(x=right)
        negative = {
            "reverse": (hypothesis, premise),
            "unrelated premise": (elsewhere.format(x=f"{kind:a}"), hypothesis),
        }.get(fault, (scene.format(x=f"{other or kind:a}"), scene.format(x=wrong)))
        unentailed = frozenset((Label.NEUTRAL, Label.CONTRADICTION))
        return [
            Item(Pair("", premise, hypothesis), frozenset([Label.ENTAILMENT]), needs, f"{way}: entailed"),
            Item(Pair("", *negative), unentailed, frozenset(), f"{way}: {fault}"),
        ]
