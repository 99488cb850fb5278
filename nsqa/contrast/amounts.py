"""Exact values, bounds and ranges: how they are written, and which follows from which.

This shares nothing with nsqa.quantities, because the pairs made here are used to test that.
"""

from dataclasses import dataclass
from fractions import Fraction
from math import inf

from nsqa.contrast.lexicon import read_data
from nsqa.contrast.pairs import CONTRADICTED, ENTAILED, UNSUPPORTED, Labels
from nsqa.language.word_lists import entries

_DATA = read_data("amounts")
NUMBER_WORDS = {word: Fraction(value) for word, value in _DATA["words"].items()}
FRACTIONS: dict[str, int] = _DATA["fractions"]
WORDINGS: dict[str, list[str]] = _DATA["relations"]
_SPELLED = {value: word for word, value in NUMBER_WORDS.items()}
_HAIR = Fraction(1, 10**30)


@dataclass(frozen=True, slots=True)
class WrittenUnit:
    """A value in this unit is `value * size + zero` in the first unit of its dimension."""

    name: str
    dimension: str
    size: Fraction = Fraction(1)
    zero: Fraction = Fraction(0)

    def convert(self, value: Fraction, unit: "WrittenUnit") -> Fraction:
        return (value * self.size + self.zero - unit.zero) / unit.size


COUNT = WrittenUnit("", "count")
UNITS = {
    name: WrittenUnit(name, dimension, Fraction(unit["size"]), Fraction(unit.get("zero", 0)))
    for dimension, units in _DATA["units"].items()
    for unit in units
    for name in entries(unit["names"])
}


@dataclass(frozen=True, slots=True)
class WrittenAmount:
    relation: str
    """One of `=`, `>`, `>=`, `<`, `<=` and `between`."""
    values: tuple[Fraction, ...]
    unit: WrittenUnit

    def written(self, wording: str = "{}", *, spelled: bool = False) -> str:
        in_words = spelled and all(value in _SPELLED for value in self.values)
        numbers = wording.format(*(_SPELLED[value] if in_words else digits(value) for value in self.values))
        return numbers + (self.unit.name if self.unit.name in ("", "%") else f" {self.unit.name}")

    def bounds(self) -> tuple[Fraction | float, Fraction | float]:
        """The least and the greatest value allowed. More than three dogs are four or more."""
        gap = 1 if self.unit == COUNT else _HAIR
        low, high = (value * self.unit.size + self.unit.zero for value in (self.values[0], self.values[-1]))
        return (
            -inf if "<" in self.relation else low + gap * (self.relation == ">"),
            inf if ">" in self.relation else high - gap * (self.relation == "<"),
        )


def compare(stated: WrittenAmount, claimed: WrittenAmount) -> Labels:
    (low, high), (least, most) = stated.bounds(), claimed.bounds()
    if least <= low and high <= most:
        return ENTAILED
    return CONTRADICTED if high < least or most < low else UNSUPPORTED


def is_short(value: Fraction) -> bool:
    """Whether the value can be written exactly in a few digits."""
    return (value * 1000).denominator == 1 and 0 < value < 10**8


def digits(value: Fraction) -> str:
    return f"{float(value):{',' if value >= 10_000 else ''}.3f}".rstrip("0").rstrip(".")
