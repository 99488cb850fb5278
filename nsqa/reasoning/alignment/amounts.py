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
from nsqa.reasoning.alignment.tokens import WORDS, has_any, name_tokens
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
_COMPOUND = re.compile(r"(?<!ty)-")  # "eight-hour", but not "twenty-one"
_CASE = re.compile(r"(?i)(?:.* (?:for|on) )?an? ")
_DAYS = re.compile(r"(?i)\b(within )?((\w+)[ -](?:(working|business)[ -]|calendar[ -])?days?)\b")
_BARE = (COUNT, NUMBER, YEAR)
_CONVERTED = 0.01  # "5 miles" is "8 km"


def amount_gaps(statement: str, quotes: str) -> list[str]:
    """Those of the statement's numbers that the quotes neither hold nor imply."""
    unmet = _unwritten(list(_DIGITS.finditer(statement)), quotes)
    if unmet:  # "season 4" is "the fourth season", and "type 2" is "type II"
        numerals = " ".join(token.forms[0] for token in name_tokens(quotes))
        unmet = _unwritten(unmet, f"{numerals} {alpha2digit(_COMPOUND.sub(' ', quotes), 'en', 0)}")
    claimed = find_quantities(statement)
    given = find_quantities(quotes) if claimed else []
    met = [one for one in claimed if _is_met(one, statement, given, quotes)]
    gaps = [one[0] for one in unmet if not any(own.start <= one.start() < own.end for own in met)]
    # The same digits may be of another unit or size: 8 km is not 8 miles. And "the two moons of Mars" may be
    # counted by name, so a number in words fails only against another.
    rivalled = (
        one
        for one in claimed
        if one not in met and one.amount.is_point and one.is_clear
        if one.amount.stated.low != 1 or statement[one.start].isdigit()
        if statement[one.start : one.end] not in quotes and any(_measure_alike(other, one) for other in given)
    )
    signed = [] if has_any(statement, "falls") else given  # "fell 3%" is a change of -3%
    unsigned = (one for one in claimed if one not in met and any(_is_opposite(own, one) for own in signed))
    invented = _PERCENTAGE.findall(statement) if not _SHARE.search(quotes) else []
    return (
        gaps
        or invented
        or _other_identifiers(statement, quotes)
        or _other_days(statement, quotes)
        or [statement[one.start : one.end] for one in (*rivalled, *unsigned)]
    )


def loose(statement: str, quotes: str) -> set[str]:
    """The gaps that the rule on values settles: bounds, and small counts, which may be worked out."""
    bounds = (statement[one.start : one.end] for one in find_quantities(statement) if not one.amount.is_point)
    found = {one for text in bounds for one in (text, *_DIGITS.findall(text), *_PERCENTAGE.findall(text))}
    return found.union(_SMALL_COUNT.findall(statement) if find_quantities(quotes) else ())


def is_compared(name: str, statement: str, quotes: str) -> bool:
    """Whether it is part of a measure that is compared by value, as the "GB" of "2 GB" is with "2,000 MB"."""
    own = (one for one in find_quantities(statement) if f" {name}" in f" {statement[one.start : one.end]}")
    dimensions = {one.unit.dimension for one in own if one.unit not in _BARE}
    return bool(dimensions) and any(one.unit.dimension in dimensions for one in find_quantities(quotes))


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


def _other_days(statement: str, quotes: str) -> list[str]:
    """Working days are days too, but a deadline in them is a later one."""
    given = {(number, bool(working)) for _, _, number, working in _DAYS.findall(quotes)}
    return [
        written
        for within, written, number, working in _DAYS.findall(statement)
        if (within or working) and (number, not working) in given and (number, bool(working)) not in given
    ]


def _is_opposite(given: Quantity, claimed: Quantity) -> bool:
    """No count is negative: the dash before one is a bullet."""
    is_alike = given.unit == claimed.unit != COUNT and given.amount.is_point and claimed.amount.is_point
    return is_alike and given.amount.stated.low == -claimed.amount.stated.low


def is_ruled_out(statement: str, sentence: str) -> bool:
    """By an amount other than a year: what happened in one year may have happened in another too."""
    return bool(_other_identifiers(statement, sentence)) or any(
        one.relation is Label.CONTRADICTION and not YEAR_WORDS.fullmatch(statement, *one.span)
        for one in compare_quantities(sentence, statement)
    )


def _is_met(claimed: Quantity, statement: str, given: list[Quantity], quotes: str) -> bool:
    """A bound goes by like quantities. With none, any near number will do: "under 3.5" for "3.4/10"."""
    alike = [one for one in given if _measure_alike(one, claimed)]
    if claimed.amount.is_point:  # "a $70 order" is a case of "orders over $50"
        limits = [
            one for one in alike if not one.amount.is_point and _CASE.fullmatch(statement, 0, claimed.start)
        ]
        return any(_implies(one, claimed) for one in given) or any(_implies(claimed, one) for one in limits)
    low, high = claimed.amount.stated.low, claimed.amount.stated.high
    numbers = [] if alike else map(float, re.findall(r"\d+(?:\.\d+)?", quotes.replace(",", "")))
    is_near = any(low <= one <= high and (one < 2 * low or 2 * one > high) for one in numbers)
    return is_near or any(_implies(one, claimed) for one in (claimed.unit not in _BARE and alike) or given)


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
