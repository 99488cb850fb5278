"""The values that a quantity allows, and what one amount says of another."""

import math
from dataclasses import dataclass, replace
from decimal import Decimal
from enum import StrEnum

from nsqa.quantities.numerals import Numeral
from nsqa.quantities.units import COUNT, NUMBER, YEAR, Unit
from nsqa.records import Label

# How far a value may be from a written one, as a share of it: surely the same, and perhaps the same.
_LAST_DIGIT = (0.04, 0.10)  # 3.1 is "3", and 1.4 is not "1"
_TRAILING_ZEROS = (0.01, 0.05)  # 299,792 is "300,000"
_FRACTION = (0.02, 0.10)
_ABOUT = (0.10, 0.25)
_ABOUT_YEARS = (5.0, 50.0)  # in years


class Form(StrEnum):
    PLAIN = "plain"
    EXACT = "exact"
    ABOUT = "about"
    NEARLY = "nearly"
    ABOVE = "above"
    AT_LEAST = "at_least"
    BELOW = "below"
    AT_MOST = "at_most"
    UP_TO = "up_to"
    """At most, with the hint that the bound is reached."""
    RANGE = "range"


def _same(one: float, other: float) -> bool:
    return math.isclose(one, other, rel_tol=1e-12)


@dataclass(frozen=True, slots=True)
class Interval:
    low: float
    high: float
    is_open: bool = False
    """Whether the ends are left out."""

    def within(self, other: "Interval") -> bool:
        may_touch = self.is_open or not other.is_open
        return all(
            (may_touch or math.isinf(outer)) if _same(inner, outer) else inner < outer
            for inner, outer in ((self.high, other.high), (-self.low, -other.low))
        )

    def below(self, other: "Interval") -> bool:
        return (self.is_open or other.is_open) if _same(self.high, other.low) else self.high < other.low

    def meets(self, other: "Interval") -> bool:
        return not self.below(other) and not other.below(self)

    def mapped(self, factor: float, offset: float) -> "Interval":
        # Rounding after an offset makes 32 F exactly 0 C, which no relative tolerance would.
        ends = (end * factor + offset for end in (self.low, self.high))
        low, high = (round(end, 7) if offset else end for end in ends)
        return Interval(low, high, self.is_open)


@dataclass(frozen=True, slots=True)
class Amount:
    form: Form
    stated: Interval
    rounded: Interval
    """The values that it surely stands for."""
    loose: Interval
    """The values that it might stand for."""

    @property
    def is_point(self) -> bool:
        return self.form in (Form.PLAIN, Form.EXACT, Form.ABOUT, Form.NEARLY)

    @property
    def is_approximate(self) -> bool:
        return self.form in (Form.ABOUT, Form.NEARLY)

    def mapped(self, factor: float, offset: float) -> "Amount":
        intervals = (self.stated, self.rounded, self.loose)
        return Amount(self.form, *(interval.mapped(factor, offset) for interval in intervals))


def amount_of(numeral: Numeral, form: Form, unit: Unit) -> Amount:
    value = numeral.value
    if form in (Form.PLAIN, Form.EXACT, Form.ABOUT, Form.NEARLY):
        sure, possible = _slack(numeral, form, unit)
        rounded = Interval(value - sure, value if form is Form.NEARLY else value + sure)
        return Amount(form, Interval(value, value), rounded, Interval(value - possible, value + possible))
    is_lower, is_open = form in (Form.ABOVE, Form.AT_LEAST), form in (Form.ABOVE, Form.BELOW)
    signed = value <= 0 or unit in (NUMBER, YEAR) or unit.dimension == "temperature"
    loose = Interval(value, math.inf) if is_lower else Interval(-math.inf, value)
    stated = replace(loose, is_open=is_open)
    if is_open and unit in (COUNT, YEAR) and numeral.step == 1 and value.is_integer():
        stated = Interval(loose.low + 1, loose.high - 1)  # more than 2 moons are at least 3
        loose = stated if unit == YEAR or value % 10 else loose  # "over 100" is often retold as "100"
    if not is_lower and not signed and not stated.is_open:
        stated = replace(stated, low=0.0)
    return Amount(form, stated, stated, loose)


def range_of(low: Numeral, high: Numeral, form: Form, unit: Unit) -> Amount:
    """`form` is that of the ends: "about 5 to 10"."""
    first, last = amount_of(low, form, unit), amount_of(high, form, unit)
    stated = Interval(low.value, high.value)
    rounded = Interval(first.rounded.low, last.rounded.high) if first.is_approximate else stated
    return Amount(Form.RANGE, stated, rounded, Interval(first.loose.low, last.loose.high))


def _slack(numeral: Numeral, form: Form, unit: Unit) -> tuple[float, float]:
    size, half_step = abs(numeral.value), numeral.step / 2
    # What the last digit other than 0 is worth.
    place = max(numeral.step, 10.0 ** int(Decimal(f"{size:.15g}").normalize().as_tuple().exponent))
    if form in (Form.ABOUT, Form.NEARLY):
        if unit == YEAR:
            return _ABOUT_YEARS
        sure = size * _ABOUT[0] if numeral.is_fraction else min(size * _ABOUT[0], 2.5 * place)
        least = 2 * numeral.step if unit.dimension == "temperature" else 0.0  # "about 0 C"
        return max(sure, least / 2), max(size * _ABOUT[1], half_step * 2, least)
    if form is Form.EXACT or unit == YEAR or (unit == COUNT and size < 100 and numeral.step == 1):
        return 0.0, 0.0
    if numeral.is_fraction:
        return size * _FRACTION[0], size * _FRACTION[1]
    sure, possible = half_step, 0.99 * numeral.step  # writers also round up, or cut digits off
    if unit.dimension != "temperature":  # whose zero is arbitrary, so that a share of it means nothing
        sure, possible = min(sure, size * _LAST_DIGIT[0]), min(possible, size * _LAST_DIGIT[1])
    if size >= 1000:
        sure = max(sure, min(place / 2, size * _TRAILING_ZEROS[0]))
    return sure, max(possible, min(place / 2, size * _TRAILING_ZEROS[1]))


def are_equal(premise: Amount, hypothesis: Amount) -> bool:
    """Whether one can stand for the other anywhere, even under negation."""
    if premise.is_point and hypothesis.is_point:
        return (
            premise.form is hypothesis.form
            and premise.stated.within(hypothesis.rounded)
            and (not premise.is_approximate or premise.stated.within(hypothesis.stated))
        )
    return premise.stated.within(hypothesis.stated) and hypothesis.stated.within(premise.stated)


def relate(premise: Amount, hypothesis: Amount) -> Label | None:
    """What a value says of an unequal one in the same unit. None if rounding leaves it in doubt."""
    if hypothesis.is_point:
        return (_points if premise.is_point else _interval_to_point)(premise, hypothesis)
    return (_point_to_interval if premise.is_point else _intervals)(premise, hypothesis)


def _points(premise: Amount, hypothesis: Amount) -> Label | None:
    if premise.stated.within(hypothesis.rounded):
        return Label.NEUTRAL if premise.is_approximate and hypothesis.form is Form.EXACT else Label.ENTAILMENT
    meant = premise.loose if premise.is_approximate else premise.rounded
    is_close = meant.meets(hypothesis.stated) or premise.stated.meets(hypothesis.loose)
    return None if is_close else Label.CONTRADICTION


def _point_to_interval(premise: Amount, hypothesis: Amount) -> Label | None:
    meant = premise.rounded if premise.is_approximate else premise.stated
    if meant.within(hypothesis.rounded):
        return Label.ENTAILMENT
    allowed = hypothesis.loose if hypothesis.form is Form.RANGE else hypothesis.stated
    return None if meant.meets(allowed) else Label.CONTRADICTION


def _interval_to_point(premise: Amount, hypothesis: Amount) -> Label | None:
    if not premise.loose.meets(hypothesis.loose if hypothesis.is_approximate else hypothesis.rounded):
        return Label.CONTRADICTION
    # "At least three" and "three to five" are often retold as "three".
    inside = hypothesis.stated.within(replace(premise.stated, is_open=True))
    return Label.NEUTRAL if inside and not hypothesis.is_approximate else None


def _intervals(premise: Amount, hypothesis: Amount) -> Label | None:
    if premise.form is hypothesis.form is Form.UP_TO:
        return None  # "up to 100" is within "up to 200", but does not say that 200 is reached
    given, claimed = premise.stated, hypothesis.rounded
    if given.within(claimed):
        return Label.ENTAILMENT
    if not given.meets(claimed):
        return Label.CONTRADICTION
    # "over 1.6 km" against "over 1 mile"; or "under 5 kg", whose floor of 0 is not written.
    low_fits = (
        given.low >= claimed.low or claimed.low == 0 or math.isclose(given.low, claimed.low, rel_tol=0.02)
    )
    high_fits = given.high <= claimed.high or math.isclose(given.high, claimed.high, rel_tol=0.02)
    return None if low_fits and high_fits else Label.NEUTRAL
