"""The patterns of inference. Each makes any number of chains that differ only in their things."""

import itertools
from collections.abc import Callable
from dataclasses import dataclass
from random import Random

from nsqa.training.worlds.lexicon import IS_A, RELATIONS, SORTS, WITHIN, Sort, WorldRelation
from nsqa.training.worlds.names import Names, Referent
from nsqa.training.worlds.wording import WorldFact, WorldWording


@dataclass(frozen=True)
class Pattern:
    """The fact `anchor opening link` and the facts `onward(link, end)` yield `conclude(anchor, end)`."""

    kind: str
    opening: WorldRelation
    end: Sort
    onward: Callable[[Referent, Referent], list[WorldFact]]
    conclude: Callable[[Referent, Referent], WorldFact]
    deniable: bool = True  # denying the last fact denies the conclusion
    described: bool = False  # the conclusion is about the link, described by way of the anchor


class Patterns:
    def __init__(self, rng: Random, names: Names, wording: WorldWording) -> None:
        self._rng, self._names, self._wording = rng, names, wording

    def relation(self, fits: Callable[[WorldRelation], object], *, either_way: bool = False) -> WorldRelation:
        """Each name is equally likely, however many sorts it takes."""
        inverses = [r.inverse() for r in RELATIONS if either_way and r.converse and r.to.invented]
        fitting = [relation for relation in RELATIONS + inverses if fits(relation)]
        name = self._rng.choice(sorted({relation.name for relation in fitting}))
        return self._rng.choice([relation for relation in fitting if relation.name == name])

    def inheritance(self, steps: int = 1) -> Pattern:
        """Wugs are daxes, and daxes eat rice."""
        relation = self.relation(lambda r: r.of in IS_A and r.of != SORTS["pet"] and r.subjects == "many")
        is_a = IS_A[relation.of]

        def onward(link: Referent, end: Referent) -> list[WorldFact]:
            line = [link, *(self._names.thing(link.sort) for _ in range(steps - 1))]
            general = line[-1]
            return [
                *(WorldFact(a, is_a, b) for a, b in itertools.pairwise(line)),
                WorldFact(general, relation, end),
            ]

        individual = relation.of == SORTS["creature"] and self._rng.random() < 0.3
        opening = IS_A[SORTS["pet"]] if individual else is_a
        kind = "inheritance" if steps == 1 else "long inheritance"
        return Pattern(
            kind, opening, relation.to, onward, lambda anchor, end: WorldFact(anchor, relation, end)
        )

    def generalisation(self) -> Pattern:
        """Wugs eat daxes, and daxes are feps: wugs eat a kind of fep."""
        relation = self.relation(
            lambda r: r.to in IS_A and r.to.counted and r.objects == "many" and not r.transitive
        )
        return Pattern(
            "generalisation",
            relation,
            relation.to,
            lambda link, end: [WorldFact(link, IS_A[relation.to], end)],
            lambda anchor, end: WorldFact(anchor, relation, self._wording.quantified(end, "a_kind")),
            deniable=False,
        )

    def transitivity(self, steps: int = 1) -> Pattern:
        is_a = self._rng.random() < 0.4
        relation = self.is_a() if is_a else self.relation(lambda r: r.transitive)

        def onward(link: Referent, end: Referent) -> list[WorldFact]:
            line = [link, *(self._names.thing(link.sort) for _ in range(steps - 1)), end]
            return [WorldFact(a, relation, b) for a, b in itertools.pairwise(line)]

        kind = "transitivity" if steps == 1 else "long transitivity"
        return Pattern(
            kind,
            relation,
            relation.to,
            onward,
            lambda anchor, end: WorldFact(anchor, relation, end),
            deniable=is_a,
        )

    def containment(self) -> Pattern:
        """Ann was born in a town, which lies in a country."""
        relation = self.relation(lambda r: r.widens and r.to in WITHIN)
        within = WITHIN[relation.to]
        wider = WorldRelation(relation.name, relation.of, within.to, relation.says, objects="unclear")
        return Pattern(
            "containment",
            relation,
            within.to,
            lambda link, end: [WorldFact(link, within, end)],
            lambda anchor, end: WorldFact(anchor, wider, end),
            deniable=False,
        )

    def join(self, *, inherited: bool = False) -> Pattern:
        """Wugs eat daxes, and daxes grow in Quon: the plant that wugs eat grows in Quon."""
        first = self.relation(
            lambda r: (
                r.of.invented and r.to.invented and r.to.name != "region" and (r.to.counted or not inherited)
            ),
            either_way=True,
        )
        second = self.relation(
            lambda r: r.of == first.to and r.name != first.name and (r.subjects == "many" or not inherited),
            either_way=True,
        )

        def onward(link: Referent, end: Referent) -> list[WorldFact]:
            if not inherited:
                return [WorldFact(link, second, end)]
            parent = self._names.thing(link.sort)
            return [WorldFact(link, IS_A[link.sort], parent), WorldFact(parent, second, end)]

        def conclude(anchor: Referent, end: Referent) -> WorldFact:
            return WorldFact(
                self._wording.description(WorldFact(anchor, first, Referent("", first.to))), second, end
            )

        return Pattern(
            "long join" if inherited else "join", first, second.to, onward, conclude, described=True
        )

    def rule(self) -> Pattern:
        """Wugs can glow, and anything that can glow is warm."""
        sort = SORTS[self._rng.choice(("creature", "plant", "machine", "mineral", "person", "drug", "firm"))]
        condition = self.relation(lambda r: r.of == sort and r.subjects == "many")
        result = self.relation(lambda r: r.of == sort and r.subjects == "many" and r.name != condition.name)

        def onward(link: Referent, end: Referent) -> list[WorldFact]:
            return [
                WorldFact(
                    self._wording.rule_subject(WorldFact(Referent("", sort), condition, link)), result, end
                )
            ]

        return Pattern(
            "rule", condition, result.to, onward, lambda anchor, end: WorldFact(anchor, result, end)
        )

    def is_a(self) -> WorldRelation:
        return self._rng.choice([relation for relation in IS_A.values() if relation.of == relation.to])
