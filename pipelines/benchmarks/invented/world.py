"""A seeded world of invented names, told in plain sentences. It shares nothing with training's worlds.

Each relation pairs its subjects and objects one to one, and the families of kinds are disjoint trees.
So a question has one right answer, and one set of sentences that shows it.

The wordings are in dev.toml and test.toml. Debug on the first, and never read the second.
"""

import random
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import pairwise
from pathlib import Path
from typing import Literal

from nsqa.formats.settings import Settings, read_settings
from nsqa.language.morphology import noun_lemma

SPLITS = ("dev", "test")
IS_A = "is-a"

_THINGS_OF_A_TYPE = 10
_LONGEST_PATH = 4
# A family, as each position's parent: 0 is the real category, 1 its invented head, and 3 and 5 are siblings.
_PARENTS = {1: 0, 2: 1, 3: 1, 4: 2, 5: 2, 6: 4, 7: 6}
_HEAD, _LEAF = 1, 3
# Every name opens and ends so that its article is "a" and its plural adds "s".
_ONSETS = "b br d dr f fl g gl gr j k kr l m n p pl pr r sk sn t thr tr v w z".split()  # noqa: SIM905
_MIDDLES = "b d g k l lb ld lv m mb n nd nk p r rb rv sk t v z".split()  # noqa: SIM905
_ENDINGS = "b ck f k l m n nt p r rn t".split()  # noqa: SIM905


class Relation(Settings):
    """Templates over {s} and {o}: {s:a} gives "a wug", and {s:pl} "wugs"."""

    between: tuple[str, ...] = ()
    """The types of subject and object. With a third, the relation is a transitive part-of."""
    say: tuple[str, ...]
    ask: tuple[str, ...]
    """Each is "question | answer"."""
    rephrase: tuple[str, ...] = ()
    """Questions in words that `say` does not use."""
    describe: tuple[str, ...] = ()
    """Noun phrases for one end, by the other."""
    deny: tuple[str, ...] = ()
    """Only for a relation in which one object does not rule out another."""
    whether: tuple[str, ...] = ()
    such: tuple[str, ...] = ()
    """Relative clauses that fit the subject."""


class Families(Settings):
    """They give two types: NAME, each family's head, and "NAME leaf", a kind with none below it."""

    categories: tuple[str, ...]
    scenes: tuple[str, ...]
    """Sentences that end in {x}, none of which implies another."""


class Wordings(Settings):
    things: dict[str, Literal["proper", "common"] | tuple[str, ...]]
    """For each type, how its invented names are written, or a list of real words."""
    families: dict[str, Families]
    relations: dict[str, Relation]


class Thing(str):
    def __format__(self, form: str) -> str:
        return {"": "%s", "a": "a %s", "pl": "%ss"}[form] % str(self)


class NeededLines(Enum):
    STATED = auto()
    PATH = auto()
    """Two or more is-a links."""
    INHERITED = auto()
    PART_OF = auto()


@dataclass(frozen=True)
class StatedLink:
    """Something that holds in the world, or with `negated` does not, and the sentences that show it."""

    relation: str
    s: Thing
    o: Thing
    slot: tuple[object, ...]
    """Links of one relation and slot are peers: alike in all but their things."""
    sentences: tuple[str, ...]
    things: frozenset[Thing]
    basis: NeededLines = NeededLines.STATED
    negated: bool = False

    def end(self, side: str) -> Thing:
        return self.s if side == "s" else self.o

    def then(self, other: "StatedLink", basis: NeededLines) -> "StatedLink":
        """From this link's subject to the object of `other`, which starts where this one ends."""
        sentences, things = self.sentences + other.sentences, self.things | other.things
        slot = (*self.slot, *other.slot)
        return replace(other, s=self.s, slot=slot, sentences=sentences, things=things, basis=basis)


def sentence(template: str, **things: Thing) -> str:
    text = template.format(**things)
    return text[0].upper() + text[1:]


class EvaluationWorld:
    def __init__(self, split: str, seed: int = 0) -> None:
        self.wordings = read_settings(Wordings, Path(__file__).with_name(f"{split}.toml"))
        self._rng = random.Random(f"world {split} {seed}")
        self._names = _names(self._rng)
        self.stated: list[StatedLink] = []
        self.types = {name: self._things(form) for name, form in self.wordings.things.items()}
        self.domain: dict[Thing, str] = {}
        for domain, families in self.wordings.families.items():
            trees = [self._family(domain, category) for category in families.categories]
            self.types[domain] = [tree[_HEAD] for tree in trees]
            self.types[f"{domain} leaf"] = [tree[_LEAF] for tree in trees]
        self.parent = {link.s: link.o for link in self.stated}
        for name, relation in self.wordings.relations.items():
            self._relate(name, relation)
        self._rng.shuffle(self.stated)
        self.lines = {link.sentences[0]: line for line, link in enumerate(self.stated, 1)}
        self.neighbours: dict[Thing, set[Thing]] = defaultdict(set)
        for link in self.stated:
            self.neighbours[link.s].add(link.o)
            self.neighbours[link.o].add(link.s)
        self.links: dict[str, list[StatedLink]] = {name: [] for name in self.wordings.relations}
        for link in (*self.stated, *self._derived()):
            self.links[link.relation].append(link)

    @property
    def text(self) -> str:
        return "".join(f"{line}\n" for line in self.lines)

    def peers(self, link: StatedLink) -> list[StatedLink]:
        return [one for one in self.links[link.relation] if one.slot == link.slot and one != link]

    def lines_near(self, lines: Iterable[int]) -> set[int]:
        """All lines that name a thing of these lines."""
        things = {thing for line in lines for thing in self.stated[line - 1].things}
        return {line for line, link in enumerate(self.stated, 1) if link.things & things}

    def _things(self, form: str | Sequence[str]) -> list[Thing]:
        if not isinstance(form, str):
            return list(map(Thing, form))
        names = (next(self._names) for _ in range(_THINGS_OF_A_TYPE))
        return [Thing(name.title() if form == "proper" else name) for name in names]

    def _family(self, domain: str, category: str) -> list[Thing]:
        tree = [Thing(category), *(Thing(next(self._names)) for _ in _PARENTS)]
        self.domain.update(dict.fromkeys(tree, domain))
        for position, parent in _PARENTS.items():
            self._state(IS_A, tree[position], tree[parent], (domain, position))
        return tree

    def _relate(self, name: str, relation: Relation) -> None:
        """One thing of each type stays out of the relation, for questions that have no answer."""
        if name == IS_A:
            return
        size = min(len(self.types[kind]) for kind in relation.between) - 1
        layers = [self._rng.sample(self.types[kind], size) for kind in relation.between]
        if relation.between[0] == relation.between[1]:
            layers[1] = [*layers[0][1:], layers[0][0]]  # a ring: nothing is paired with itself
        for layer, (subjects, objects) in enumerate(pairwise(layers)):
            for s, o in zip(subjects, objects, strict=True):
                self._state(name, s, o, (layer,))
        for index in range(0, size, 3) if relation.deny else ():
            self._state(name, layers[0][index], layers[1][(index + 1) % size], ("denied",), negated=True)

    def _state(self, name: str, s: Thing, o: Thing, slot: tuple[object, ...], negated: bool = False) -> None:
        relation = self.wordings.relations[name]
        text = sentence(self._rng.choice(relation.deny if negated else relation.say), s=s, o=o)
        self.stated.append(StatedLink(name, s, o, slot, (text,), frozenset((s, o)), negated=negated))

    def _derived(self) -> Iterator[StatedLink]:
        above = {link.s: link for link in self.stated if link.relation == IS_A}
        others = [link for link in self.stated if link.relation != IS_A]
        paths = list(above.values())
        for path in paths:  # it grows as it is read
            if path.o in above and len(path.sentences) < _LONGEST_PATH:
                paths.append(path.then(above[path.o], NeededLines.PATH))
                yield paths[-1]
            yield from (path.then(link, NeededLines.INHERITED) for link in others if link.s == path.o)
        parts = [link for link in others if len(self.wordings.relations[link.relation].between) > 2]
        for part in parts:
            wholes = (link for link in parts if (link.relation, link.s) == (part.relation, part.o))
            yield from (part.then(whole, NeededLines.PART_OF) for whole in wholes)


def _names(rng: random.Random) -> Iterator[str]:
    """No two share their first four letters, so that no stemmer can merge them."""
    openings = set()
    while True:
        name = "".join(map(rng.choice, (_ONSETS, "aeiou", _MIDDLES, "aiou", _ENDINGS)))
        if name[:4] not in openings and noun_lemma(name) is None:
            openings.add(name[:4])
            yield name
