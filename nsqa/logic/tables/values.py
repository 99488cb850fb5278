"""What a cell says, exactly: an amount with its unit, a date, or a yes or no."""

import re
from calendar import monthrange
from collections import Counter
from collections.abc import Sequence
from datetime import date
from decimal import Decimal
from typing import NamedTuple

from nsqa.quantities.numerals import find_numerals
from nsqa.quantities.units import Unit, conversion, read_unit


class Number(NamedTuple):
    size: Decimal
    unit: Unit | None = None


class Period(NamedTuple):
    """A day, a month or a year. Without a year, it lies in `NO_YEAR`."""

    first: date
    last: date
    second: int = 0
    """Of the day. It only orders the moments of one day."""


Value = Number | Period | bool

DIGITS = 80
"""The precision at which sums are exact."""
NO_YEAR = 4  # a leap year
CLOCK = Unit("clock", "clock")
"""Of "1:59:38.4", in its last part. Whether that is a second or a minute is not known."""
MONTHS = "january february march april may june july august september october november december".split()  # noqa: SIM905

_BLANKS = frozenset({"", "-", "--", "–", "—", "n/a", "n.a.", "na", "none", "null", "nan"})
_TRUTHS = dict.fromkeys(("yes", "y", "true", "✓", "✔"), True) | dict.fromkeys(("no", "n", "false"), False)
_SCALES = {"k": 3, "thousand": 3, "m": 6, "mn": 6, "million": 6, "b": 9, "bn": 9, "billion": 9}
_MONEY = r"[A-Z]{0,2}\$|[€£¥₹₩₽₺₪]|USD|EUR|GBP|JPY|CHF|CAD|AUD|NZD|CNY|INR|SEK|NOK|DKK|PLN|BRL|MXN|ZAR|SGD"
_AMOUNT = re.compile(
    rf"(?P<sign>[-−–+]?)(?P<money>{_MONEY})? ?(?P<inner>[-−]?)"
    r"(?P<digits>\.?\d(?:[\d.,]*\d)?(?:[ ']\d{3}\b)*(?:[.,]\d+)?)"
    r"(?:st|nd|rd|th|\.)?(?: ?(?P<scale>(?i:k|thousand|mn?|million|bn?|billion))\b)? ?(?P<rest>.*)"
)
_DIGITS = {
    False: re.compile(r"(?:[1-9]\d{0,2}(?:(?:,\d\d)*(?:[, ']\d{3})+)|0|[1-9]\d{0,27})?(?:\.\d{1,20})?"),
    True: re.compile(r"(?:[1-9]\d{0,2}(?:[. ']\d{3})+|0|[1-9]\d{0,27})(?:,\d{1,20})?"),
}
_COMMA_DECIMAL = re.compile(r"\D*\d[\d. ]*,\d{1,2}\D*")
_CLOCK = re.compile(r"(\d{1,3}(?::[0-5]\d){1,2}(?:\.\d+)?)(?: ?([ap])\.?m\.?)?", re.IGNORECASE)
_ASIDE = re.compile(r"(?<=\S)(?: ?\[\w{1,6}\]|[*†‡]+| \([^()]*\))+$")
_MONTH = rf"(?P<month>{'|'.join(f'{one[:3]}(?:{one[3:]})?' for one in MONTHS)}|sept)\.?"
_DAY, _YEAR = r"(?P<day>\d\d?)(?:st|nd|rd|th)?", r"(?P<year>[12]\d{3})"
_DATES = [
    re.compile(rf"(?:(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*\.?,? )?{form}(?:(?:,? |t)(?P<time>\d\d?:.*?)z?)?")
    for form in (
        rf"{_YEAR}[-/.](?P<month>\d\d?)[-/.]{_DAY}",
        rf"(?P<one>\d\d?)(?P<gap>[-/.])(?P<other>\d\d?)(?P=gap)(?:{_YEAR}|(?<=/)(?P<short>\d\d))",
        rf"{_DAY}(?: of |[ -]){_MONTH}(?:(?:,? |-){_YEAR}|-(?P<short>\d\d))?",
        rf"{_MONTH}(?: {_DAY})?(?:(?:,? |-| of ){_YEAR})?",
        rf"{_YEAR}-(?P<month>0[1-9]|1[0-2])",
        rf"q(?P<quarter>[1-4])(?: (?:of )?{_YEAR})?",
    )
]
_DECADE = re.compile(r"((?:1\d|20)\d0)['’]?s")
_SAMPLE = 100  # cells, which show that a long column is text
_PIVOT = 69  # POSIX's: "68" is 2068, and "69" is 1969
_HEADER_UNIT = re.compile(
    r"[(\[](?:in )?([^()\[\]]+)[)\]]|\b(?:in )?((?i:years|months|days|hours)|USD|EUR|GBP)\b|([%$€£])"
)
_HEADER_SCALE = re.compile(r"(?i)\b(thousand|million|billion)s?\b|[$€£] ?(k|mn?|bn?)\b|\(\W?(000)s?\)")


def is_blank(cell: str) -> bool:
    """Whether it gives no value. "TBD" is not blank: it has a value that nobody knows."""
    return cell.strip().lower() in _BLANKS


def read_value(text: str, *, day_first: bool | None = None, decimal_comma: bool = False) -> Value | None:
    """The value that is the whole text. 03/04/2020 has none, unless `day_first` says how to read it."""
    text = _ASIDE.sub("", " ".join(text.split()))
    if (truth := _TRUTHS.get(text.lower())) is not None:
        return truth
    if decade := _DECADE.fullmatch(text):  # "the 1900s" may be a century
        first = int(decade[1])
        return Period(date(first, 1, 1), date(first + 9, 12, 31)) if first % 100 else None
    return _amount(text, decimal_comma) or _period(text.lower(), day_first) or _clock(text) or _spelled(text)


def compare(value: Value | None, other: Value | None) -> int | None:
    """-1, 0 or 1; None if they cannot be compared. A date is equal to a month or a year that holds it."""
    if isinstance(value, Number) and isinstance(other, Number):
        size = size_in(other, value.unit)
        return None if size is None else (value.size > size) - (value.size < size)
    if isinstance(value, bool) and isinstance(other, bool):
        return value - other
    own, theirs = as_period(value), as_period(other)
    if not (own and theirs) or own.first.year == NO_YEAR != theirs.first.year:
        return None
    first, last = own.first, own.last
    if theirs.first.year == NO_YEAR:
        first, last = first.replace(NO_YEAR), last.replace(NO_YEAR)
    if theirs.first <= first and last <= theirs.last:
        return 0
    return -1 if last < theirs.first else 1 if first > theirs.last else None


def size_in(number: Number, unit: Unit | None) -> Decimal | None:
    """A bare number is taken to be in that unit. One currency is never turned into another."""
    if number.unit == unit or CLOCK not in (number.unit, unit) and None in (number.unit, unit):  # noqa: RUF021
        return number.size
    if not (number.unit and unit and number.unit.dimension == unit.dimension):
        return None
    if (linear := conversion(number.unit, unit)) is None:
        return None
    return Decimal(f"{float(number.size) * linear[0] + linear[1]:.12g}")  # without the float's error


def is_percentage(value: Value | None) -> bool:
    return isinstance(value, Number) and value.unit is not None and value.unit.name == "percent"


def scale_of(value: Value) -> str:
    """Values of one scale have an order: lengths have, but not a day and the year that holds it."""
    if isinstance(value, Period):
        return f"{value.first.year == NO_YEAR} {round((value.last - value.first).days / 30)}"
    if isinstance(value, bool) or not value.unit:
        return ""
    return value.unit.name if "/" in value.unit.dimension else value.unit.dimension


def rounded_mean(total: Decimal, count: int) -> Decimal:
    """Exact if it ends within six places. Otherwise it has two, or else four digits."""
    mean = total / count
    return mean if mean == round(mean, 6) else round(mean, max(2, 3 - mean.adjusted()))


def as_period(value: Value | None) -> Period | None:
    """A bare number of four digits may be a year."""
    if isinstance(value, Number) and not value.unit and 1000 <= value.size < 3000 and value.size % 1 == 0:
        return Period(date(int(value.size), 1, 1), date(int(value.size), 12, 31))
    return value if isinstance(value, Period) else None


def read_column(header: str, cells: Sequence[str]) -> list[Value | None]:
    """The values of a column's distinct cells, all of one type. If most are text, none has a value.

    The cells settle together whether the day or the month comes first, and what a comma means. A bare number
    gets the unit and the scale that the header names, or the one unit that the other cells have.
    """
    filled = [cell for cell in cells if not is_blank(cell)]
    if len(sample := filled[:: len(filled) // _SAMPLE + 1]) < len(filled) and _is_text(sample):
        return [None] * len(cells)
    dates = [found for cell in filled if (found := _DATES[1].fullmatch(cell.lower()))]
    orders = {int(one["one"]) > 12 for one in dates if max(int(one["one"]), int(one["other"])) > 12}
    day_first = orders.pop() if len(orders) == 1 else None
    comma = any(_COMMA_DECIMAL.fullmatch(cell) for cell in filled if "," in cell)
    values = [read_value(cell, day_first=day_first, decimal_comma=comma) for cell in cells]
    if any(isinstance(one, Period) for one in values):
        values = [as_period(one) or one for one in values]
    kinds = Counter(type(one) for one in values if one is not None)
    if not kinds or 2 * max(kinds.values()) < len(filled):
        return [None] * len(cells)
    kind = kinds.most_common(1)[0][0]
    values = [one if type(one) is kind else None for one in values]
    units = {one.unit for one in values if isinstance(one, Number) and one.unit}
    unit = _header_unit(header) or (min(units, key=str) if len(units) == 1 and CLOCK not in units else None)
    named = _HEADER_SCALE.search(header)
    scale = 10 ** _SCALES.get(named[named.lastindex or 0].lower(), 3) if named else 1
    if scale == 1 and any(
        _is_scaled(cell) for cell in filled if cell[-1].isalpha() and re.match(_MONEY, cell)
    ):
        is_bare = [cell[:1].isdigit() and not _is_scaled(cell) for cell in cells]  # "1.5" beside "$1.2M"
        values = [None if bare else one for bare, one in zip(is_bare, values, strict=True)]
    return [
        Number(one.size * (1 if scale > 1 and _is_scaled(cell) else scale), one.unit or unit)
        if isinstance(one, Number)
        else one
        for cell, one in zip(cells, values, strict=True)
    ]


def written_like(size: Decimal, cell: str, unit: Unit | None) -> str:
    """With the currency sign or the unit of a cell: "$4,200" after "$1,200"."""
    found = _AMOUNT.fullmatch(_ASIDE.sub("", cell).strip("()"))
    money, rest = (found["money"] or "", found["rest"]) if found else ("", "")
    if found and found["scale"] == "m" and not money and not rest:
        rest = "m"
    is_grouped = bool(money) or "," in cell or abs(size) >= 10_000
    digits = f"{abs(size):{',' * is_grouped}f}"
    gap = " " * (bool(rest) and rest != "%")
    return f"{'-' * (size < 0)}{money}{' ' * money.isalpha()}{digits}{gap}{rest if unit else ''}".strip()


def _is_text(cells: Sequence[str]) -> bool:
    return all(read_value(cell, day_first=True) is None and not cell[0].isdigit() for cell in cells)


def _is_scaled(cell: str) -> bool:
    return bool((found := _AMOUNT.fullmatch(cell)) and found["scale"])


def _header_unit(header: str) -> Unit | None:
    for found in _HEADER_UNIT.finditer(header.replace("_", " ")) if header else ():
        if unit := _known_unit(found[found.lastindex or 0]):
            return unit
    return None


def _known_unit(words: str) -> Unit | None:
    if (found := read_unit(words, 0)) and found[1] == len(words.rstrip(".")):
        return found[0]
    return Unit(words, words) if re.fullmatch(_MONEY, words) else None


def _amount(text: str, decimal_comma: bool) -> Number | None:
    is_debit = text[:1] + text[-1:] == "()"  # as accountants write a negative amount
    found = _AMOUNT.fullmatch(text[1:-1] if is_debit else text)
    if not found or not _DIGITS[decimal_comma].fullmatch(digits := found["digits"]):
        return None
    money, scale, rest = found["money"], found["scale"] or "", found["rest"]
    if scale.lower() in ("m", "b") and not (money or _known_unit(rest)) and scale != "M":
        scale, rest = "", text[found.start("scale") :]  # metres, or a label such as "4B"
    unit = _known_unit(rest) if rest else None
    if rest and not unit:  # a thing that is counted, as in "3 boxes"
        if money or not re.fullmatch("[a-z]{3,}", rest) or _period(rest, None) or f" {rest}" not in text:
            return None
        unit = Unit(name := re.sub("(?<=[xh])es$|s$", "", rest), name)
    if money and unit and unit.dimension == "time":
        return None
    digits = re.sub("[. ']", "", digits).replace(",", ".") if decimal_comma else re.sub("[, ']", "", digits)
    size = Decimal(digits) * 10 ** _SCALES.get(scale.lower(), 0) if scale else Decimal(digits)
    is_negative = is_debit or found["inner"] or found["sign"] not in "+"
    return Number(-size if is_negative else size, unit or (_known_unit(money) if money else None))


def _spelled(text: str) -> Number | None:
    """As in "three years"."""
    numeral = next(find_numerals(text), None) if len(text) < 40 and not text[:1].isdigit() else None
    if not numeral or numeral.start or not text[0].isalpha():
        return None
    unit = _known_unit(rest) if (rest := text[numeral.end :].strip()) else None
    return None if rest and not unit else Number(Decimal(f"{numeral.value:.15g}"), unit)


def _clock(text: str) -> Number | None:
    if not (found := _CLOCK.fullmatch(text)):
        return None
    parts = list(map(Decimal, found[1].split(":")))
    if found[2]:
        parts[0] = parts[0] % 12 + 12 * (found[2].lower() == "p")
    return Number(sum((part * 60**at for at, part in enumerate(reversed(parts))), Decimal()), CLOCK)


def _period(text: str, day_first: bool | None) -> Period | None:
    found = next(filter(None, (form.fullmatch(text) for form in _DATES)), None)
    if not found:
        return None
    parts = {name: part for name, part in found.groupdict().items() if part}
    year = int(parts.get("year", NO_YEAR))
    if "short" in parts:
        year = int(parts["short"]) + (1900 if int(parts["short"]) >= _PIVOT else 2000)
    if "quarter" in parts:
        end = 3 * int(parts["quarter"])
        return Period(date(year, end - 2, 1), date(year, end, monthrange(year, end)[1]))
    if "one" in parts:
        one, other = int(parts["one"]), int(parts["other"])
        if day_first is None and one != other and max(one, other) <= 12:
            return None
        is_day_first = one > 12 if day_first is None else day_first
        parts["day"], parts["month"] = map(str, (one, other) if is_day_first else (other, one))
    name = parts["month"]
    month = int(name) if name.isdigit() else [one[:3] for one in MONTHS].index(name[:3]) + 1
    time = _clock(parts.get("time", "0:00"))
    if time is None:
        return None
    second = int(time.size) * (60 if parts.get("time", "").count(":") == 1 else 1)
    try:
        if "day" in parts:
            return Period(day := date(year, month, int(parts["day"])), day, second)
        return Period(date(year, month, 1), date(year, month, monthrange(year, month)[1]))
    except ValueError:
        return None
