"""A sentence as words, in which an amount or a date is one word together with its bound."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from nsqa.language.word_lists import ENGLISH, WordLists, any_of, entries, read_beside
from nsqa.logic.formulas import DATE, Bound
from nsqa.logic.tables.values import NO_YEAR, Period, as_period, read_value
from nsqa.quantities.amounts import Form
from nsqa.quantities.finder import find_quantities
from nsqa.quantities.units import COUNT, NUMBER, YEAR

_LISTS = read_beside(__file__, "lexicon")
MODALS = {phrase: modal for modal, listing in _LISTS.pop("modals").items() for phrase in entries(listing)}
WORDS = WordLists(_LISTS)

_WORD = re.compile(
    r"\"\w[^\"]*\"|(?:[A-Z]\.){2,}|\w+(?=n't\b)|n't\b|'\w*|[#$]?\w+(?:[-./&]\w+)*[+#]*|[^\s.!\"]"
)
_SPELLED = {"n't": "not", "ca": "can", "wo": "will", "'re": "are", "'m": "am", "'ve": "have", "'ll": "will"}
_SPELLED |= {"he/she": "they", "his/her": "their"}
_PLAIN_MARKS = str.maketrans("’‘“”()—", "''\"\",,,")
_AFTER_LETTER = re.compile(r"(?<=\b[XYZ])\.(?= [A-Z])")  # the splitter takes that variable for an initial
_MONTH = rf"(?:{'|'.join(one[:3] for one in ENGLISH.months)})[a-z]*\.?"
_DAY = r"\d\d?(?:st|nd|rd|th)?"
_DATE = rf"\d{{4}}-\d\d-\d\d|(?:{_DAY} (?:of )?)?{_MONTH} (?:{_DAY},? )?\d{{4}}"
_DATE += r"|(?:1[5-9]|20)\d\d(?![\d,]\d| \w+s\b)"
_SIDES = {"before": "<", "prior to": "<", "earlier than": "<", "after": ">", "later than": ">", "on": "="}
_SIDES |= {"on or before": "<=", "no later than": "<=", "on or after": ">=", "in": "=", "in or after": ">="}
_DATED = re.compile(rf"\b({any_of(_SIDES)}) ({_DATE})\b", re.IGNORECASE)
_HAS_NUMBER = re.compile(rf"\d|\b{any_of(ENGLISH.ones | ENGLISH.teens | ENGLISH.tens)}\b|(?:than|least) an? ")
_AGE = re.compile(r"(?: old| of age)?(?: (?:or|and) (?:(older|over|above)|(younger|under|below)))?\b")
_AGE_BEFORE = re.compile(r"\b(?:(older than|over the age of)|(younger than|under the age of)) $")


class NotUnderstoodError(Exception):
    """A sentence has words whose bearing is not known. No part of it is used."""


class Token(str):
    """In lower case."""

    __slots__ = ("bound", "start", "written")
    written: str
    start: int
    bound: Bound | None

    def __new__(cls, written: str, start: int = -1, bound: Bound | None = None) -> "Token":
        token = super().__new__(cls, written.lower())
        token.written, token.start, token.bound = written, start, bound
        return token

    @property
    def is_name(self) -> bool:
        """Whether it has a capital that the start of its sentence does not explain."""
        return self.start > 0 and self.written[0].isupper()


Tokens = list[Token]


def tokens_of(text: str) -> Tokens:
    text, found, position = _AFTER_LETTER.sub(";", text.translate(_PLAIN_MARKS)), list[Token](), 0
    amounts = [*_dates(text), *_amounts(text)] if _HAS_NUMBER.search(text) else []
    for start, end, bound in [*sorted(amounts, key=lambda one: one[0]), (len(text), len(text), None)]:
        if start < position:
            continue
        for word in _WORD.finditer(text, position, start):
            is_verb = word[0] == "'s" and found[-1:] in (["it"], ["he"], ["she"], ["there"], ["who"])
            spelled = "can not" if word[0].lower() == "cannot" else "is" if is_verb else word[0].strip('"')
            found += (
                Token(_SPELLED.get(one, one), word.start()) for one in spelled.split(" ", word[0][0] != '"')
            )
        if bound:
            found.append(Token(text[start:end], start, replace(bound, said=text[start:end])))
        position = end
    if found[:1] in (["will"], ["may"]) and found[1:2] in (["is"], ["has"], ["was"], ["does"]):
        found[0] = Token(found[0].written, 1)  # a name
    return trimmed(_plainer(without(found, WORDS.fillers)))


def _plainer(words: Tokens) -> Tokens:
    """ "No longer" is "not", "red in colour" is red, and "a kind of wug" is a wug."""
    if found := find_phrase(words, ["no longer"]):
        return _plainer([*words[: found[0]], Token("not"), *words[found[1] :]])
    if (found := find_phrase(words, ["need not"], 1)) and words[found[1] :]:
        return _plainer(
            [*words[: found[0]], *map(Token, ("are", "not", "required", "to")), *words[found[1] :]]
        )
    if (found := find_phrase(words, ["but not both"])) and "or" in words[: found[0]]:
        at = max(n for n, one in enumerate(words[: found[0]]) if one == "or")
        return _plainer([*words[:at], Token("xor"), *trimmed(words[at + 1 : found[0]]), *words[found[1] :]])
    if (found := find_phrase(words, ["or he", "or she"])) and "either" in words[1 : found[0]]:
        opened = max(at for at, one in enumerate(words[: found[0]]) if one == "either")
        if words[opened - 1] not in ("if", "then", "that", ","):  # "Al either sings, or he dances"
            return _plainer(words[: found[0] + 1] + words[found[1] :])
    if (found := find_phrase(words, WORDS.respects, 2)) and _is_plain_adjective(words[found[0] - 1]):
        return _plainer(words[: found[0]] + words[found[1] :])
    found = find_phrase(words, WORDS.kinds, 1)
    if found and words[found[0] - 1] in ("a", "an", "are", "every", "all") and words[found[1] :]:
        return _plainer(words[: found[0]] + words[found[1] :])
    return words


def _is_plain_adjective(word: Token) -> bool:
    """Not one that compares or judges, as in "equal in size"."""
    return word in ENGLISH.colours or word in WORDS.looks


def _dates(text: str) -> Iterator[tuple[int, int, Bound]]:
    for found in _DATED.finditer(text):
        if (period := as_period(read_value(found[2]))) and period.first.year != NO_YEAR:
            day, side = day_bound(period), _SIDES[" ".join(found[1].lower().split())]
            low = {"=": day.low, ">=": day.low, ">": day.high}.get(side, -math.inf)
            high = {"=": day.high, "<=": day.high, "<": day.low}.get(side, math.inf)
            yield *found.span(), Bound(low, high, DATE, "=" not in side)


def day_bound(period: Period) -> Bound:
    first, last = (float(one.year * 10_000 + one.month * 100 + one.day) for one in period[:2])
    return Bound(first, last, DATE)


def _amounts(text: str) -> Iterator[tuple[int, int, Bound]]:
    """An age has no unit, so that "is 70" meets "is at least 65 years old"."""
    for one in find_quantities(text):
        form, stated = one.amount.form, one.amount.stated
        is_word = one.unit in (COUNT, NUMBER) and text.startswith("-", one.end)
        if (
            is_word
            or one.amount.is_approximate
            or one.unit == YEAR
            or not (one.is_clear or one.unit == COUNT)
        ):
            continue
        low, high, is_open = stated.low, stated.high, form in (Form.ABOVE, Form.BELOW)
        if is_open and not stated.is_open:  # it was made a bound on whole numbers
            low, high = low - 1, high + 1
        low = -math.inf if form in (Form.BELOW, Form.AT_MOST, Form.UP_TO) else low
        start, end, unit = one.start, one.end, "" if one.unit in (COUNT, NUMBER) else one.unit.name
        after, before = _AGE.match(text, end), _AGE_BEFORE.search(text, 0, start)
        if after and (before or after[0]) and unit in ("", "year"):
            start, end, unit, is_open = (
                before.start() if before else start,
                after.end(),
                "",
                is_open or bool(before),
            )
            high = math.inf if after[1] or (before and before[1]) else high
            low = -math.inf if after[2] or (before and before[2]) else low
        yield start, end, Bound(low, high, unit, is_open)


def phrase_at(words: Sequence[str], at: int, phrases: Iterable[str]) -> int:
    """The length of the longest of the phrases that starts there."""
    return next(
        (n for n in (6, 5, 4, 3, 2, 1) if len(words) >= at + n and " ".join(words[at : at + n]) in phrases), 0
    )


def find_phrase(words: Tokens, phrases: Iterable[str], start: int = 0) -> tuple[int, int] | None:
    return next(
        ((at, at + n) for at in range(start, len(words)) if (n := phrase_at(words, at, phrases))), None
    )


def without(words: Tokens, phrases: frozenset[str]) -> Tokens:
    """ "Too" and "sure" are fillers only at the end, and before a verb."""
    kept, at = [], 0
    while at < len(words):
        size = phrase_at(words, at, phrases)
        following = words[at + size : at + size + 1]
        is_meant = words[at] in ("too", "as", "sure") and following and following[0] not in (",", "is")
        if not size or is_meant or words[at - 1 : at] == ["not"] or words[at].is_name:
            kept.append(words[at])
            size = 1
        at += size
    return kept


def trimmed(words: Tokens) -> Tokens:
    marks = [one in (",", ";", ":") for one in words]
    return words[marks.index(False) : len(words) - marks[::-1].index(False)] if False in marks else []


def written(words: Iterable[Token]) -> str:
    text = " ".join(one.written for one in words)
    return text.replace(" ,", ",").replace(" '", "'")
