"""The patterns of inference. Each makes any number of chains that differ only in their things."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from random import Random

from nsqa.training.worlds.lexicon import IS_A, RELATIONS, SORTS, WITHIN, WorldRelation
from nsqa.training.worlds.names import Names, Referent
from nsqa.training.worlds.wording import WorldFact, WorldWording


@dataclass(frozen=True)
class Pattern:
    """An anchor, `opening`, a link, and from there the `steps` to an end, yield "anchor `result` end"."""

    kind: str
    opening: WorldRelation
    steps: list[WorldRelation]
    result: WorldRelation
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

    def onward(self, pattern: Pattern, link: Referent, end: Referent, denied: bool) -> list[WorldFact]:
        """The facts that lead from the link to the end."""
        line = [link, *(self._names.thing(link.sort) for _ in pattern.steps[1:]), end]
        if pattern.kind == "rule":
            condition = WorldFact(Referent("", pattern.opening.of), pattern.opening, link)
            line[0] = self._wording.rule_subject(condition)
        *middle, last = map(WorldFact, line, pattern.steps, line[1:])
        return [*middle, replace(last, denied=denied)]

    def conclusion(self, pattern: Pattern, anchor: Referent, end: Referent, denied: bool) -> WorldFact:
        if pattern.described:
            link = Referent("", pattern.opening.to)
            anchor = self._wording.description(WorldFact(anchor, pattern.opening, link))
        if pattern.kind == "generalisation":
            end = self._wording.quantified(end, "a_kind")
        return WorldFact(anchor, pattern.result, end, denied)

    def inheritance(self, *, long: bool = False) -> Pattern:
        """Wugs are daxes, and daxes eat rice."""
        relation = self.relation(lambda r: r.of in IS_A and r.of != SORTS["pet"] and r.subjects == "many")
        is_a = IS_A[relation.of]
        individual = relation.of == SORTS["creature"] and self._rng.random() < 0.3
        opening = IS_A[SORTS["pet"]] if individual else is_a
        if long:
            return Pattern("long inheritance", opening, [is_a, relation], relation)
        return Pattern("inheritance", opening, [relation], relation)

    def generalisation(self) -> Pattern:
        """Wugs eat daxes, and daxes are feps: wugs eat a kind of fep."""
        relation = self.relation(
            lambda r: r.to in IS_A and r.to.counted and r.objects == "many" and not r.transitive
        )
        return Pattern("generalisation", relation, [IS_A[relation.to]], relation, deniable=False)

    def transitivity(self, *, long: bool = False) -> Pattern:
        is_a = self._rng.random() < 0.4
        relation = self.is_a() if is_a else self.relation(lambda r: r.transitive)
        kind, steps = ("long transitivity", 2) if long else ("transitivity", 1)
        return Pattern(kind, relation, [relation] * steps, relation, deniable=is_a)

    def containment(self) -> Pattern:
        """Ann was born in a town, which lies in a country."""
        relation = self.relation(lambda r: r.widens and r.to in WITHIN)
        within = WITHIN[relation.to]
        wider = WorldRelation(relation.name, relation.of, within.to, relation.says, objects="unclear")
        return Pattern("containment", relation, [within], wider, deniable=False)

    def join(self, *, long: bool = False) -> Pattern:
        """Wugs eat daxes, and daxes grow in Quon: the plant that wugs eat grows in Quon."""
        first = self.relation(
            lambda r: r.of.invented and r.to.invented and (r.to.counted if long else r.to.name != "region"),
            either_way=True,
        )
        second = self.relation(
            lambda r: r.of == first.to and r.name != first.name and (r.subjects == "many" or not long),
            either_way=True,
        )
        kind, steps = ("long join", [IS_A[first.to], second]) if long else ("join", [second])
        return Pattern(kind, first, steps, second, described=True)

    def rule(self) -> Pattern:
        """Wugs can glow, and anything that can glow is warm."""
        sort = SORTS[self._rng.choice(("creature", "plant", "machine", "mineral", "person", "drug", "firm"))]
        condition = self.relation(lambda r: r.of == sort and r.subjects == "many")
        result = self.relation(lambda r: r.of == sort and r.subjects == "many" and r.name != condition.name)
        return Pattern("rule", condition, [result], result)

    def is_a(self) -> WorldRelation:
        return self._rng.choice([relation for relation in IS_A.values() if relation.of == relation.to])
