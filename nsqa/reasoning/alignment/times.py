"""Weekdays, months, dates, years and clock times agree by value, however they are written."""

import re
from collections.abc import Iterator
from itertools import pairwise
from typing import NamedTuple

from nsqa.language.negation import has_negation
from nsqa.language.word_lists import entries

_DAYS, _MINUTES, _DECADE = 32, 60, 10  # a date is month * 32 + day; a clock time is in minutes
_NAMED = {
    form: (kind, {number})
    for kind, names in (("month", entries("@months")), ("weekday", entries("@weekdays")))
    for number, name in enumerate(names, 1)
    for form in (name, f"{name}s", name[:3], *(one for one in ("sept", "tues", "thurs") if one in name))
} | {"noon": ("clock", {12 * _MINUTES}), "midnight": ("clock", {0})}
_WEEKS = {"(?i)weekday": {1, 2, 3, 4, 5}, "(?i)weekend": {6, 7}, "(?i)daily|every day": set(range(1, 8))}
_NAME = re.compile(r"\b(?!^May [a-zI]|mar|august)(?:[A-Z][A-Za-z]+|[a-z]{4,})\b")
_DAY_BEFORE = re.compile(r"\b(\d\d?)(?:st|nd|rd|th)?(?: of)?[ -]$")
_DAY_AFTER = re.compile(r"\.? (?:the )?(\d\d?)(?:st|nd|rd|th)?\b(?![:.,]\d)")
_DATE = re.compile(r"(?<=\b\d{4})[-/](\d\d?)[-/](\d\d?)(?!\d)|\b(\d\d?)[-/.](\d\d?)[-/.](?=\d{4}\b)")
_CLOCK = re.compile(
    r"(?i)(?<![\d.,:$£€])(\d\d?)(?:(?:[:.](\d\d?))? ?([ap])\.?m\b|:(\d\d?)(?::\d\d)?(?!\d)"
    r"|(?= ?(?:[-–]|to|and) ?\d[\d:.]* ?[ap]\.?m\b))"
)
_YEAR = re.compile(r"\b(1\d{3}|20\d\d)(?:(['’]?s)|[-–/](\d\d)(?![-/]\d))?\b")
_CENTURY = re.compile(r"\b(1\d|2[01])(?:st|th)[ -]century")
_QUARTER = re.compile(r"(?i)\bQ([1-4])\b|\b(first|second|third|fourth)[ -]quarter")
_RANGE = re.compile(r"[\d ,.]*(?:[-–—]|to|through|thru|until|till|(and))[\d ]*")
_OPEN_END = re.compile(r"(?i)\b(?:since|from|until|till|before|after|by)(?: \S+)? $")
_BOUND = re.compile(r"(?i)\b(?:before|prior to|after|than|by|around|about|past)(?: \S+){0,2}(?: ,)? $")
_EDGE = re.compile(r"(?i)\b(?:opens|clos(?:es|ing)|start|end|beg[ia]n|until|till|from|between)|m ?[-–]")
_UNCOUNTING = r"(?![\d:]| (?!(?:to|and|or|of|in|on|at|o)\b)[a-z])"


class _Time(NamedTuple):
    start: int
    end: int
    kind: str
    values: set[int]
    """Several where it may be read in several ways: "9:30", "03/09/2021", "the 1980s"."""


def check_times(statement: str, main: str, quotes: str) -> tuple[str, list[str], bool]:
    """The statement without its times; those that the quotes lack; and whether `main` has another hour."""
    own, rest = sorted(_times(statement)), list(statement)
    given = sorted(_times(quotes)) if own else []
    unmet = [one for one in own if not _is_met(one, statement, quotes, given)]
    for one in (one for one in own if one.kind != "year" or one not in unmet):  # 2000 may be an amount
        rest[one.start : one.end] = ";" * (one.end - one.start)
    has_rival = any(one.kind == "clock" for one in unmet) and bool(_CLOCK.search(main))
    return "".join(rest), [statement[one.start : one.end] for one in unmet if one.kind != "year"], has_rival


def _times(text: str) -> Iterator[_Time]:
    for word in (word for word in _NAME.finditer(text) if word[0].lower() in _NAMED):
        kind, values = _NAMED[word[0].lower()]
        yield _Time(*word.span(), kind, values)
        before = _DAY_BEFORE.search(text, max(word.start() - 8, 0), word.start())
        if kind == "month" and (day := _DAY_AFTER.match(text, word.end()) or before):
            span = min(word.start(), day.start()), max(word.end(), day.end())
            yield _Time(*span, "date", {min(values) * _DAYS + int(day[1])})
    for date in _DATE.finditer(text):
        orders = [date.group(1, 2)] if date[1] else [date.group(3, 4), date.group(4, 3)]
        yield _Time(*date.span(), "date", {int(month) * _DAYS + int(day) for month, day in orders})
        yield _Time(*date.span(), "month", {int(month) for month, _ in orders})
    for clock in _CLOCK.finditer(text):
        hour, minute = int(clock[1]), int(clock[2] or clock[4] or 0)
        is_full = hour > 12 or clock[1][0] == "0" or len(clock[4] or "") == 1
        halves = [clock[3].lower() == "p"] if clock[3] else [12 <= hour < 24] if is_full else [False, True]
        yield _Time(*clock.span(), "clock", {(hour % 12 + 12 * pm) * _MINUTES + minute for pm in halves})
    for quarter in _QUARTER.finditer(text):
        number = int(quarter[1] or ("fi", "se", "th", "fo").index(quarter[2][:2].lower()) + 1)
        yield _Time(*quarter.span(), "quarter", {number})
    for century in _CENTURY.finditer(text):
        yield _Time(*century.span(), "year", {100 * (int(century[1]) - 1) + one for one in range(100)})
    for year in _YEAR.finditer(text):
        last = int(year[1]) + _DECADE - 1 if year[2] else int(year[1][:2] + (year[3] or "00"))
        yield _Time(*year.span(), "year", {int(year[1]), *range(int(year[1]), last + 1)})


def _is_met(time: _Time, statement: str, quotes: str, given: list[_Time]) -> bool:
    """What follows from a bound or an open range ("before March", "since 2015") is left to the model."""
    alike, written = [one for one in given if one.kind == time.kind], statement[time.start : time.end]
    values = [one.values for one in alike if len(one.values) < _DECADE or len(time.values) >= _DECADE]
    values += [days for name, days in _WEEKS.items() if time.kind == "weekday" and re.search(name, quotes)]
    # "From 9 to 5" has no hour, and "3 and 5 May" no date, of its own.
    number = re.fullmatch(r"\D*(\d\d?)(?::00)?\D*", written)
    bare = re.finditer(rf"(?<![\d:-]){number[1]}{_UNCOUNTING}", quotes) if number else ()
    return bool(
        any(time.values & one for one in values)
        or re.search(rf"(?i)\b{re.escape(written)}\b", quotes)
        or any(all(not one.start <= found.start() < one.end for one in given) for found in bare)
        or (alike and _BOUND.search(statement, 0, time.start))
        or (not (time.kind == "clock" and _EDGE.search(statement)) and _spans(alike, time, statement, quotes))
    )


def _spans(alike: list[_Time], time: _Time, statement: str, quotes: str) -> bool:
    """Whether a range of the quotes covers the time. It may run round the week, the year or the clock."""
    ranges = [
        (min(first.values), max(last.values))
        for first, last in pairwise(alike)
        if (joint := _RANGE.fullmatch(quotes, first.end, last.start))
        and (not joint[1] or "between" in quotes[: first.start][-12:].lower())
    ]
    if not ranges:
        is_linear = time.kind not in ("weekday", "clock")
        return is_linear and any(_OPEN_END.search(quotes[: one.start][-20:]) for one in alike)
    is_within = (
        (low <= one) + (one <= high) + (high < low) > 1 for low, high in ranges for one in time.values
    )
    return has_negation(statement) or any(is_within)
