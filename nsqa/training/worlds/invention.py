"""A world is a heap of episodes. No two share a thing, so an item's label follows from its own episode."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from random import Random
from typing import TypeVar

from nsqa.records import Label
from nsqa.training.worlds.items import InventedBridge, InventedClaim, InventedQuestion, World
from nsqa.training.worlds.lexicon import IS_A, RELATIONS
from nsqa.training.worlds.names import Names, Referent
from nsqa.training.worlds.patterns import Pattern, Patterns
from nsqa.training.worlds.wording import WorldFact, WorldWording

_CLAIMS = {Label.ENTAILMENT: 48, Label.NEUTRAL: 48, Label.CONTRADICTION: 24}
_BRIDGES = {Label.ENTAILMENT: 8, Label.NEUTRAL: 8, Label.CONTRADICTION: 4}
_NEGATED = {Label.ENTAILMENT: Label.CONTRADICTION, Label.CONTRADICTION: Label.ENTAILMENT}
_CHOICES = 4

Needs = tuple[int, ...]
Item = TypeVar("Item", InventedClaim, InventedBridge)


@dataclass(frozen=True)
class _Finding:
    """What follows from some sentences, with the things at its two ends."""

    fact: WorldFact
    needs: Needs
    anchor: Referent
    end: Referent
    link: Referent | None = None


def invent_world(rng: Random) -> World:
    return _Inventor(rng).world()


class _Inventor:
    def __init__(self, rng: Random) -> None:
        self._rng, self._names, self._wording = rng, Names(rng), WorldWording(rng)
        self._patterns = Patterns(rng, self._names, self._wording)
        self._sentences: list[str] = []
        self._questions: list[InventedQuestion] = []
        self._claims: list[InventedClaim] = []
        self._bridges: list[InventedBridge] = []

    def world(self) -> World:
        patterns, rng = self._patterns, self._rng
        short: list[Callable[[], Pattern]] = [patterns.inheritance, patterns.join] * 2
        short += [patterns.join, patterns.rule]
        short += [patterns.transitivity, patterns.containment, patterns.generalisation]
        for _ in range(7):
            self._single_facts()
        for make in short:
            self._chains(make())
        for extensible in (patterns.inheritance, patterns.transitivity, patterns.join):
            self._chains(extensible(long=True))
        for _ in range(2):
            self._family()
        claims = [c for label, count in _CLAIMS.items() for c in self._sample(self._claims, label, count)]
        bridges = [b for label, count in _BRIDGES.items() for b in self._sample(self._bridges, label, count)]
        rng.shuffle(claims)
        rng.shuffle(bridges)
        return World(tuple(self._sentences), tuple(self._questions), tuple(claims), tuple(bridges))

    def _sample(self, items: list[Item], label: Label, count: int) -> list[Item]:
        labelled = list(dict.fromkeys(item for item in items if item.label == label))
        return self._rng.sample(labelled, min(count, len(labelled)))

    def _tell(self, *facts: WorldFact) -> Needs:
        start = len(self._sentences)
        self._sentences += [self._wording.statement(fact) for fact in facts]
        return tuple(range(start, len(self._sentences)))

    def _claim(self, fact: WorldFact, label: Label, needs: Needs, kind: str, negate: float = 0.15) -> None:
        """Claims of every label are now and then negated, so that "not" tells nothing about the label."""
        if not fact.object.quantified and self._rng.random() < negate:
            fact, label = fact.negation(), _NEGATED.get(label, label)
        text = self._wording.statement(fact)
        if text in self._sentences:  # a copy teaches little: try once more
            text = self._wording.statement(fact)
        self._claims.append(InventedClaim(text, label, needs, kind))

    def _single_facts(self) -> None:
        rng, thing = self._rng, self._names.thing
        relation = self._patterns.is_a() if rng.random() < 0.08 else self._patterns.relation(lambda _: True)
        facts = [
            WorldFact(thing(relation.of), relation, thing(relation.to), denied) for denied in self._denials(3)
        ]
        findings = [_Finding(fact, self._tell(fact), fact.subject, fact.object) for fact in facts]
        self._examine(findings, "one fact")
        first, last = findings[0], findings[-1]
        if relation.swapped and relation.of == relation.to:
            for finding in findings[:2]:
                swapped = WorldFact(finding.end, relation, finding.anchor)
                self._claim(swapped, relation.swapped, finding.needs, "roles swapped")
        if relation.subjects == "many":
            stranger = replace(last.fact, subject=self._names.lookalike(last.anchor))
            self._claim(stranger, Label.NEUTRAL, last.needs, "similar name")
        if relation.details:
            text = self._wording.statement(first.fact, rng.choice(relation.details))
            self._claims.append(InventedClaim(text, Label.NEUTRAL, first.needs, "added detail"))
        if relation not in IS_A.values():
            self._second_relation(first, findings[1])
        self._claim(
            WorldFact(thing(relation.of), relation, thing(relation.to)), Label.NEUTRAL, (), "unmentioned", 0.3
        )

    def _second_relation(self, first: _Finding, second: _Finding) -> None:
        relation = first.fact.relation
        others = [r for r in RELATIONS if r.of == relation.of and r.name != relation.name]
        rivals = [r for r in others if r.to == relation.to and r.to.nouns and not r.to.within]
        rivals += [r for r in others if r.to == relation.to and r.to.within and r.of.human]
        if rivals:
            rival = replace(second.fact, relation=self._rng.choice(rivals))
            self._claim(rival, Label.NEUTRAL, second.needs, "other relation")
        if others:
            other = self._rng.choice(rivals or others)
            aside = WorldFact(first.anchor, other, self._names.thing(other.to))
            told = self._rng.random() < 0.5
            label, needs = (Label.ENTAILMENT, self._tell(aside)) if told else (Label.NEUTRAL, ())
            text = self._wording.conjunction(first.fact, aside)
            self._claims.append(InventedClaim(text, label, first.needs + needs, "conjunction"))

    def _denials(self, count: int, *, deniable: bool = True) -> list[bool]:
        return [False] * count + [True] * (deniable and self._rng.random() < 0.6)

    def _chains(self, pattern: Pattern) -> None:
        thing, opening = self._names.thing, pattern.opening
        findings = []
        for denied in self._denials(2 if "long" in pattern.kind else 3, deniable=pattern.deniable):
            anchor, link, end = thing(opening.of), thing(opening.to), thing(pattern.result.to)
            onward = self._patterns.onward(pattern, link, end, denied)
            needs = self._tell(WorldFact(anchor, opening, link), *onward)
            fact = self._patterns.conclusion(pattern, anchor, end, denied)
            findings.append(_Finding(fact, needs, anchor, end, link if pattern.described else None))
        self._examine(findings, pattern.kind)
        first = findings[0]
        if pattern.kind.endswith("transitivity") and opening.swapped:
            swapped = WorldFact(first.end, opening, first.anchor)
            self._claim(swapped, opening.swapped, first.needs, "roles swapped")
        self._loose_end(pattern)

    def _loose_end(self, pattern: Pattern) -> None:
        """A chain without its first fact: a premise can supply that, and a similar fact cannot."""
        names, opening, say = self._names, pattern.opening, self._wording.statement
        link, end = names.thing(opening.to), names.thing(pattern.result.to)
        denied = pattern.deniable and self._rng.random() < 0.25
        needs = self._tell(*self._patterns.onward(pattern, link, end, denied))
        conclude = partial(self._patterns.conclusion, pattern, end=end, denied=denied)

        def miss(anchor: Referent) -> WorldFact:
            other = names.lookalike(link) if self._rng.random() < 0.4 else names.thing(link.sort)
            return WorldFact(anchor, opening, other)

        stray, anchor = names.thing(opening.of), names.thing(opening.of)
        self._claim(conclude(stray), Label.NEUTRAL, self._tell(miss(stray)) + needs, "broken chain")
        premise, hypothesis = WorldFact(anchor, opening, link), conclude(anchor)
        cases = [(premise, hypothesis, Label.ENTAILMENT), (miss(anchor), hypothesis, Label.NEUTRAL)]
        if opening.swapped == Label.NEUTRAL and opening.of == opening.to:
            cases.append((WorldFact(link, opening, anchor), hypothesis, Label.NEUTRAL))
        if not hypothesis.object.quantified:
            cases.append((premise, self._excluded(hypothesis) or hypothesis.negation(), Label.CONTRADICTION))
            if self._rng.random() < 0.3:
                cases.append((miss(anchor), hypothesis.negation(), Label.NEUTRAL))
        self._bridges += [InventedBridge(say(p), say(h), label, needs, pattern.kind) for p, h, label in cases]

    def _excluded(self, fact: WorldFact) -> WorldFact | None:
        """A fact without "not" that cannot hold beside this one."""
        if fact.denied or fact.object.quantified:
            return None
        if fact.object.antonym:
            return replace(fact, object=replace(fact.object, name=fact.object.antonym))
        if fact.relation.opposite:
            return replace(fact, relation=fact.relation.antonym())
        if fact.relation.objects == "one":
            return replace(fact, object=self._names.thing(fact.object.sort))
        return None

    def _examine(self, findings: list[_Finding], kind: str) -> None:
        """Questions and claims about parallel findings, each of which is a near miss for the others."""
        for finding in findings:
            fact, needs, relation = finding.fact, finding.needs, finding.fact.relation
            others = [other for other in findings if other is not finding]
            self._claim(fact, Label.ENTAILMENT, needs, kind, negate=0.5 if fact.denied else 0.15)
            if excluded := self._excluded(fact):
                self._claim(excluded, Label.CONTRADICTION, needs, f"{kind}, excluded", negate=0.2)
            if fact.denied:
                self._claim(fact.negation(), Label.CONTRADICTION, needs, f"{kind}, denied", negate=0)
            else:
                self._ask(finding, others, kind)
            other = self._rng.choice(others)
            if relation.subjects == "many" and (relation.objects == "many" or fact.denied):
                crossed = WorldFact(fact.subject, relation, other.fact.object)
                self._claim(crossed, Label.NEUTRAL, needs + other.needs[-1:], "other object")
            elif relation.subjects == "many" and finding.link is None:
                stranger = replace(fact, subject=self._names.thing(finding.anchor.sort))
                self._claim(stranger, Label.NEUTRAL, needs, "other subject")

    def _ask(self, finding: _Finding, others: list[_Finding], kind: str) -> None:
        fact, link = finding.fact, finding.link
        if link is None and self._rng.random() < 0.4:
            ask, choices = self._wording.subject_question, [f.anchor for f in (finding, *others)]
        else:
            ask, choices = self._wording.object_question, [f.fact.object for f in (finding, *others)]
            if link and link.sort.nouns and fact.object.sort.nouns and self._rng.random() < 0.6:
                choices.insert(1, link)
        while len(choices) < _CHOICES:
            extra = self._names.thing(choices[0].sort)
            choices.append(self._wording.quantified(extra, "a_kind") if choices[0].quantified else extra)
        self._questions.append(InventedQuestion(*ask(fact, choices[:_CHOICES]), finding.needs, kind))

    def _family(self) -> None:
        """What does not follow: a kind's property for its parent or sibling, and "all" from "some"."""
        relation = self._patterns.relation(lambda r: r.of in IS_A and r.of.counted and r.subjects == "many")
        parent, child, sibling, kind = (self._names.thing(relation.of) for _ in range(4))
        is_a, quantified = IS_A[relation.of], self._wording.quantified
        own = WorldFact(child, relation, self._names.thing(relation.to))
        needs = self._tell(own, WorldFact(child, is_a, parent), WorldFact(sibling, is_a, parent))
        self._claim(replace(own, subject=sibling), Label.NEUTRAL, needs, "sibling")
        self._claim(replace(own, subject=quantified(parent, "all")), Label.NEUTRAL, needs[:2], "child", 0)
        self._claim(replace(own, subject=quantified(parent, "some")), Label.ENTAILMENT, needs[:2], "child", 0)
        self._claim(WorldFact(parent, is_a, child), Label.NEUTRAL, needs[1:2], "converse is-a", 0)
        told, claimed = self._rng.sample(["some", "all"], 2)
        fact = WorldFact(quantified(kind, told), relation, self._names.thing(relation.to))
        label = Label.ENTAILMENT if told == "all" else Label.NEUTRAL
        claim = replace(fact, subject=quantified(kind, claimed))
        self._claim(claim, label, self._tell(fact), f"{told} to {claimed}", 0)
