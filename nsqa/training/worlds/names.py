"""Things and their names, of which no two in a world are the same."""

import re
from dataclasses import dataclass, replace
from random import Random
from string import ascii_uppercase

from nsqa.language import morphology
from nsqa.training.worlds.lexicon import PHRASES, Sort

_ATTEMPTS = 30


@dataclass(frozen=True)
class Referent:
    """A thing, or a phrase that stands for one."""

    name: str
    sort: Sort
    counted: bool = False
    antonym: str = ""
    several: bool = False  # the name is itself a plural phrase
    quantified: bool = False  # moving it to the other end of a sentence would change the meaning

    def phrase(self, *, plural: bool = True) -> str:
        if not self.counted:
            return self.name
        return morphology.plural(self.name) if plural else morphology.indefinite(self.name)


class Names:
    def __init__(self, rng: Random) -> None:
        self._rng = rng
        self._used: set[str] = set()
        self._coined: list[str] = []

    def thing(self, sort: Sort) -> Referent:
        """A thing that nothing has been said of. A sort that runs out of ordinary names gets coined ones."""
        unused = [name for name in sort.names if name not in self._used]
        if unused and (not sort.shapes or self._rng.random() < 0.5):
            listed = self._rng.choice(unused)
            self._used.add(listed)
            sides = listed.split("/")
            self._rng.shuffle(sides)
            return Referent(sides[0], sort, sort.counted, antonym="".join(sides[1:]))
        for shape in self._rng.choices(sort.shapes, k=_ATTEMPTS) if sort.shapes else ():
            name = re.sub(r"\{(.+?)\}", self._part, shape)
            # "5 kg" and "5 kilograms" are one value, and "Ann" may be "Ann Dax".
            keys = {name, *re.findall(r"\d+", name), *set(name.split()).intersection(PHRASES["first_names"])}
            keys = {f"{sort.name} {key}" if key.isdigit() else key for key in keys}
            if self._used.isdisjoint(keys):
                self._used |= keys
                return Referent(name, sort, sort.counted)
        return Referent(self._word(), sort, sort.counted)

    def lookalike(self, term: Referent) -> Referent:
        """Another thing, whose name differs in one sound if it has a coined word."""
        word = next((word for word in reversed(self._coined) if word in term.name.lower()), "")
        twin = word and self._rng.choice(PHRASES["onsets"]) + re.sub("^(qu|[^aeiou]*)", "", word)
        if not twin or twin in self._coined:
            return self.thing(term.sort)
        self._coined.append(twin)
        name = term.name.replace(word, twin).replace(word.capitalize(), twin.capitalize())
        return replace(term, name=name) if name != term.name else self.thing(term.sort)

    def _part(self, slot: re.Match[str]) -> str:
        match slot[1]:
            case "w":
                return self._word()
            case "W":
                return self._word().capitalize()
            case "F":
                return self._rng.choice(PHRASES["first_names"])
            case "C":
                return f"{''.join(self._rng.sample(ascii_uppercase, 2))}-{self._rng.randint(2, 999)}"
        return str(self._rng.randint(*map(int, slot[1].split("-"))))

    def _word(self) -> str:
        while True:
            shape = self._rng.choice(PHRASES["words"])
            word = re.sub(r"\{(\w+)\}", lambda slot: self._rng.choice(PHRASES[f"{slot[1]}s"]), shape)
            # Most words of three or four letters are English ones.
            if len(word) > 4 and word not in self._coined:
                self._coined.append(word)
                return word
