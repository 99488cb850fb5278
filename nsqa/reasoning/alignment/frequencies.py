"""How often a thing happens agrees by value: "every six months" is "twice a year"."""

import math
import re
from collections.abc import Iterator
from typing import NamedTuple

from text_to_num import alpha2digit

_DAYS = {
    "hour": 1 / 24,
    "day": 1,
    "week": 7,
    "fortnight": 14,
    "month": 365 / 12,
    "quarter": 365 / 4,
    "year": 365,
}
_ADVERBS = {f"{unit}ly": days for unit, days in _DAYS.items()} | {"daily": 1, "annually": 365}
_TIMES = {"once": "1", "twice": "2", "other": "2"}
_FREQUENCY = re.compile(
    r"(?i)\b(?:(once|twice|\w+(?= times))(?: times)?[ -])?"
    rf"(?:(?(1)(?:an?|per|each|every)|(?:each|every))(?: (\w+))? ({'|'.join(_DAYS)})s?"
    rf"|({'|'.join(_ADVERBS)}))\b"
)
_BOUND = re.compile(r"(?:least|most|than|to|or|about|around|roughly|almost|nearly|not) $")


class _Frequency(NamedTuple):
    written: str
    times: float | None
    """None in "every day", which does not say how many times."""
    days: float
    is_exact: bool
    """Whether it has a number, and no "at least" or the like."""

    def shows(self, claimed: "_Frequency") -> bool:
        is_same = math.isclose((self.times or 1) / self.days, (claimed.times or 1) / claimed.days)
        return is_same or (claimed.times is None and math.isclose(self.days, claimed.days))


def _frequencies(text: str) -> Iterator[_Frequency]:
    for found in _FREQUENCY.finditer(text.lower()):
        times, periods = (_TIMES.get(one) or alpha2digit(one or "1", "en", 0) for one in found.group(1, 2))
        if times.isdecimal() and periods.isdecimal() and float(periods):
            days = float(periods) * (_DAYS.get(found[3]) or _ADVERBS[found[4]])
            is_exact = bool(found[1] or found[2]) and not _BOUND.search(found.string[: found.start()][-9:])
            yield _Frequency(found[0], float(times) if found[1] else None, days, is_exact)


def shown_frequencies(statement: str, sentence: str) -> list[str]:
    """Those of the statement that follow from one of the sentence's."""
    claimed = list(_frequencies(statement))
    given = list(_frequencies(sentence)) if claimed else []
    return [one.written for one in claimed if any(own.shows(one) for own in given)]


def frequency_gaps(statement: str, quotes: str) -> list[str]:
    """Its exact ones that the quotes do not show, if they give any."""
    claimed = [one for one in _frequencies(statement) if one.is_exact]
    given = list(_frequencies(quotes)) if claimed else []
    return [one.written for one in claimed if given and not any(own.shows(one) for own in given)]
