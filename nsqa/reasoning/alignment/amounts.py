"""The amounts of a statement must stand in its quotes, by value. A rounded one needs its "about"."""

import math
import re

from text_to_num import alpha2digit

from nsqa.quantities import compare_quantities
from nsqa.quantities.amounts import Amount, relate
from nsqa.quantities.finder import Quantity, find_quantities
from nsqa.quantities.nouns import shared_noun
from nsqa.quantities.units import COUNT, NUMBER, YEAR, conversion
from nsqa.records import Label

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*[⁰¹²³⁴-⁹⁻]*")
YEAR_WORDS = re.compile(r"(?:[a-z]+ )?(?:1\d|20)\d\d")
_BARE = (COUNT, NUMBER, YEAR)
_CONVERTED = 0.01  # "5 miles" is "8 km"


def amount_gaps(statement: str, quotes: str) -> list[str]:
    """Those of the statement's numbers that the quotes neither hold nor imply."""
    written = {number.replace(",", "") for number in _DIGITS.findall(quotes)}
    if not written.issuperset(_DIGITS.findall(statement)):  # "season 4" is "the fourth season"
        written.update(_DIGITS.findall(alpha2digit(quotes, "en", 0)))
    unmet = [one for one in _DIGITS.finditer(statement) if one[0].replace(",", "") not in written]
    claimed = find_quantities(statement)
    given = find_quantities(quotes) if claimed else []
    met = [one for one in claimed if any(_implies(other, one) for other in given)]
    gaps = [one[0] for one in unmet if not any(own.start <= one.start() < own.end for own in met)]
    # The same digits may be of another unit or size: 8 km is not 8 miles. And "the two moons of Mars" may be
    # counted by name, so a number in words fails only against another.
    rivalled = (
        one
        for one in claimed
        if one not in met and one.amount.is_point and one.amount.stated.low != 1 and one.is_clear
        if any(_measure_alike(other, one) for other in given)
    )
    return gaps or [statement[one.start : one.end] for one in rivalled]


def is_ruled_out(statement: str, sentence: str) -> bool:
    """By an amount other than a year: what happened in one year may have happened in another too."""
    return any(
        one.relation is Label.CONTRADICTION and not YEAR_WORDS.fullmatch(statement, *one.span)
        for one in compare_quantities(sentence, statement)
    )


def _measure_alike(given: Quantity, claimed: Quantity) -> bool:
    if given.unit.dimension != claimed.unit.dimension:
        return False
    return given.unit not in _BARE or shared_noun(given.nouns, claimed.nouns) is not None


def _implies(given: Quantity, claimed: Quantity) -> bool:
    if given.unit in _BARE or claimed.unit in _BARE or given.unit == claimed.unit:
        return _follows(given.amount, claimed.amount, 1e-12)
    scale = given.unit.dimension == claimed.unit.dimension and conversion(given.unit, claimed.unit)
    return bool(scale and _follows(given.amount.mapped(*scale), claimed.amount, _CONVERTED))


def _follows(given: Amount, claimed: Amount, tolerance: float) -> bool:
    ends = given.stated.low, given.stated.high
    if any(math.isclose(end, claimed.stated.low, rel_tol=tolerance) for end in ends) and claimed.is_point:
        return True
    is_loose = claimed.is_approximate or given.is_approximate or not claimed.is_point
    return is_loose and relate(given, claimed) is Label.ENTAILMENT
