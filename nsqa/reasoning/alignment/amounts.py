"""The amounts of a statement must stand in its quotes, by value. A rounded one needs its "about"."""

import math
import re

from text_to_num import alpha2digit

from nsqa.language.word_lists import any_of
from nsqa.quantities import compare_quantities
from nsqa.quantities.amounts import Amount, relate
from nsqa.quantities.finder import Quantity, find_quantities
from nsqa.quantities.nouns import shared_noun
from nsqa.quantities.units import COUNT, NUMBER, YEAR, conversion
from nsqa.reasoning.alignment.tokens import WORDS, name_tokens
from nsqa.records import Label

_DIGITS = re.compile(r"\d+(?:[.,]\d+)*[⁰¹²³⁴-⁹⁻]*")
YEAR_WORDS = re.compile(r"(?:[a-z]+ )?(?:1\d|20)\d\d")
_PADDING = re.compile(r",|(?<=\d)\.0+$")
# An item's number, a reference to a passage, the top of a scale, and the length of a summary.
NO_CLAIM = re.compile(
    r"(?i)^\W*(?:step )?\d\d?[.):](?!\d)|\b(?:passage|source|step)s? \d\d?\b(?:(?:,| and| &|, and) \d\b)*"
    r"|(?:(?<=\d)/|(?<=out of ))(?:5|10|100)\b(?![./]?\d)|\b\d+-word summary|\bsummary\b[\w ]*\d words"
)
_IDENTIFIER = re.compile(
    rf"\b({any_of(WORDS.labels)})(?: number)?(?::| is| was)?(?: about)? #?(\d+(?:\.\d+)*)\b(?!,\d)"
)
_PERCENTAGE = re.compile(r"[\d.]+ ?(?:%|per ?cent)")
_SHARE = re.compile(
    r"(?i)%|per ?cent|pct|half|third|quarter|fifth|doubl|\d(?:/| in | (?:out )?of )\d|\b0\.\d"
)
_SMALL_COUNT = re.compile(r"(?<= )\d\d?(?= (?!per)[a-z]|\.$)")
_BARE = (COUNT, NUMBER, YEAR)
_CONVERTED = 0.01  # "5 miles" is "8 km"


def amount_gaps(statement: str, quotes: str) -> list[str]:
    """Those of the statement's numbers that the quotes neither hold nor imply."""
    unmet = _unwritten(list(_DIGITS.finditer(statement)), quotes)
    if unmet:  # "season 4" is "the fourth season", and "type 2" is "type II"
        numerals = " ".join(token.forms[0] for token in name_tokens(quotes))
        unmet = _unwritten(unmet, f"{numerals} {alpha2digit(quotes, 'en', 0)}")
    claimed = find_quantities(statement)
    given = find_quantities(quotes) if claimed else []
    met = [
        one for one in claimed if any(_implies(other, one) for other in given) or _bounds(one, given, quotes)
    ]
    gaps = [one[0] for one in unmet if not any(own.start <= one.start() < own.end for own in met)]
    # The same digits may be of another unit or size: 8 km is not 8 miles. And "the two moons of Mars" may be
    # counted by name, so a number in words fails only against another.
    rivalled = (
        one
        for one in claimed
        if one not in met and one.amount.is_point and one.amount.stated.low != 1 and one.is_clear
        if statement[one.start : one.end] not in quotes and any(_measure_alike(other, one) for other in given)
    )
    invented = _PERCENTAGE.findall(statement) if not _SHARE.search(quotes) else []
    return (
        gaps
        or invented
        or _other_identifiers(statement, quotes)
        or [statement[one.start : one.end] for one in rivalled]
    )


def loose(statement: str, quotes: str) -> set[str]:
    """The gaps that the rule on values settles: bounds, and small counts, which may be worked out."""
    bounds = (statement[one.start : one.end] for one in find_quantities(statement) if not one.amount.is_point)
    found = {one for text in bounds for one in (text, *_DIGITS.findall(text), *_PERCENTAGE.findall(text))}
    return found.union(_SMALL_COUNT.findall(statement) if find_quantities(quotes) else ())


def _unwritten(numbers: list[re.Match[str]], text: str) -> list[re.Match[str]]:
    written = {_PADDING.sub("", number) for number in _DIGITS.findall(text)}
    return [one for one in numbers if _PADDING.sub("", one[0]) not in written]


def _other_identifiers(statement: str, quotes: str) -> list[str]:
    """As "port 8000" is, where the only port is 8080. No "about" helps."""
    given = _IDENTIFIER.findall(quotes.lower())
    return [
        f"{label} {value}"
        for label, value in _IDENTIFIER.findall(statement.lower())
        if label in dict(given) and not re.search(rf"(?<![\d.]){re.escape(value)}(?!\.?\d)", quotes)
    ]


def is_ruled_out(statement: str, sentence: str) -> bool:
    """By an amount other than a year: what happened in one year may have happened in another too."""
    return bool(_other_identifiers(statement, sentence)) or any(
        one.relation is Label.CONTRADICTION and not YEAR_WORDS.fullmatch(statement, *one.span)
        for one in compare_quantities(sentence, statement)
    )


def _bounds(claimed: Quantity, given: list[Quantity], quotes: str) -> bool:
    """As "under 3.5" does the number of "3.4/10", where the quotes have no like quantity to go by."""
    low, high = claimed.amount.stated.low, claimed.amount.stated.high
    numbers = (float(one) for one in re.findall(r"\d+(?:\.\d+)?", quotes.replace(",", "")))
    is_open = not claimed.amount.is_point and not any(_measure_alike(one, claimed) for one in given)
    return is_open and any(low <= one <= high and (one < 2 * low or 2 * one > high) for one in numbers)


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
