"""The quantities of a text: numbers with their bounds, and their unit or counted noun."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from nsqa.language.morphology import is_plural
from nsqa.language.word_lists import any_of
from nsqa.quantities.amounts import Amount, Form, amount_of, range_of
from nsqa.quantities.lexicon import (
    AFTER,
    BEFORE,
    BEFORE_YEAR,
    WORDS,
    key,
    search_before,
    stem,
    word_after,
    word_before,
)
from nsqa.quantities.nouns import CountedNoun, counted_nouns
from nsqa.quantities.terms import NumberTerm, find_terms
from nsqa.quantities.units import COUNT, FRACTION, NUMBER, YEAR, Unit, read_unit
from nsqa.runtime.text_cache import for_short_texts

_BEFORE = re.compile(rf"(?<![\w<>=])({any_of(BEFORE)})\s*$", re.IGNORECASE)
_BEFORE_YEAR = re.compile(rf"\b({any_of(BEFORE_YEAR)})\s+(?:the\syear\s)?$", re.IGNORECASE)
_AFTER = re.compile(rf"\s({any_of(AFTER)})\b(?!\sthan|\s?[0-9])|\+(?!\s?[0-9])", re.IGNORECASE)
_RANGE_OPENER = re.compile(rf"\b(between|from)\s+(?:{any_of(BEFORE)}\s*)?$", re.IGNORECASE)
_RANGE_JOINT = re.compile(r"\s?[-–—]\s?|[\s-](?:to|through|(and))[\s-](?:about\s)?", re.IGNORECASE)
_CHANGE = re.compile(rf"\b{any_of(WORDS['changes'])}\b[^.;]*$", re.IGNORECASE)
_YEAR = re.compile(r"1[0-9]{3}|20[0-9]{2}|2100")
_PER = re.compile(
    r"\s?(?:/|per\s|(?:an?|each|every)\s(?=second|minute|hour|day|week|month|year))\s?([^\W\d_]+)"
)
# A number that belongs to a sum, a ratio or a list of choices, whose value this module does not work out.
_OPERATOR = r"\s?(?:[-–—:x×*/^+±]|\+/-)\s?"
_TIED_AFTER = re.compile(
    rf"{_OPERATOR}[0-9]|\sand\sa\s(?:half|quarter)\b|\s(?:hundred|thousand|\w+illion)s\b"
)
_TIED_BEFORE = re.compile(rf"[0-9]{_OPERATOR}$|(?:±|\bthan(?:\sjust|\sonly))\s?$")
_TIE = re.compile(
    r",?\s*(?:(?:or|and|to|by|in|point|times|(?:out\s)?of(?:\s(?:the|its|their|every))?)\s+)?", re.I
)
_MIXED_UNITS = re.compile(r",?\s(?:and\s)?")
_SMALL_COUNT = 20


@dataclass(frozen=True, slots=True)
class Quantity:
    start: int
    end: int
    """The end of the number, its unit and its bound words. A counted noun comes after it."""
    amount: Amount
    unit: Unit
    nouns: tuple[CountedNoun, ...] = ()
    per: str = ""
    """The stem of what a rate is taken over, where the unit does not hold it: "beats per minute"."""
    is_clear: bool = True
    """False if the value may not be what it seems. It is then never compared, but can still be a rival."""


def find_quantities(text: str) -> list[Quantity]:
    return list(_quantities(text))


@for_short_texts
def _quantities(text: str) -> tuple[Quantity, ...]:
    terms = list(find_terms(text))
    quantities: list[Quantity] = []
    index = 0
    while index < len(terms):
        pair = _range(text, *terms[index : index + 2]) if index + 1 < len(terms) else None
        found = pair or _single(text, terms[index])
        index += 2 if pair else 1
        if found and (not quantities or quantities[-1].end <= found.start):
            quantities.append(_with_surroundings(text, found))
    tied = {one.start for pair in pairwise(quantities) if _are_tied(text, *pair) for one in pair}
    return tuple(replace(one, is_clear=False) if one.start in tied else one for one in quantities)


def _single(text: str, term: NumberTerm) -> Quantity | None:
    start, end, form = term.start, term.end, Form.PLAIN
    if bound := search_before(_BEFORE, text, start):
        start, form = bound.start(), Form(BEFORE.get(key(bound[1]), form))
    unit = term.unit
    if tail := _AFTER.match(text, end):
        end, form = tail.end(), Form(AFTER.get(key(tail[1] or "or more"), form))
        if not unit and (late := read_unit(text, end)):  # "5 or more years"
            unit, end = late
    nouns = () if unit else counted_nouns(text, end, is_one=term.numeral.value == 1 and not (bound or tail))
    unit = unit or _implied_unit(text, term, nouns, start)
    if unit == YEAR and (era := search_before(_BEFORE_YEAR, text, term.start)):
        start, form = era.start(), Form(BEFORE_YEAR.get(key(era[1]), form))
    if _is_ordinary_word(text, term, unit, is_bounded=form is not Form.PLAIN):
        return None
    # "over two logs" may tell a place; "more than 40 below zero" turns its bound round.
    opener = key(text[start : term.start])
    is_place = unit == COUNT and term.numeral.value < _SMALL_COUNT and _may_be_place(text, start, opener)
    is_turned = bool(bound) and "below" in text[term.numeral.end : term.end].lower()
    is_doubled = bool(bound and tail) or bool(bound and search_before(_BEFORE, text, start))
    amount = amount_of(term.numeral, form, unit)
    is_clear = not (is_place or is_turned or is_doubled)
    return Quantity(start, end, amount, unit, nouns if unit == COUNT else (), is_clear=is_clear)


def _may_be_place(text: str, start: int, opener: str) -> bool:
    previous = word_before(text, start).lower()
    counts = not previous or previous in WORDS.measuring or previous in WORDS.prepositions
    return opener in ("within", "near") or (opener in WORDS.bound_prepositions and not counts)


def _implied_unit(text: str, term: NumberTerm, nouns: tuple[CountedNoun, ...], start: int) -> Unit:
    """The unit of a number that is written without one. `start` is that of its bound words."""
    if term.numeral.is_fraction:
        return FRACTION
    is_value = word_before(text, start).lower() in WORDS.copulas  # "The population is 2000"
    if not is_value and _YEAR.fullmatch(text, term.start, term.end):
        previous = word_before(text, term.start).lower()
        counts = any(is_plural(text[noun.start : noun.end]) for noun in nouns)
        if previous in WORDS.year_cues or previous in WORDS.months or not counts:
            return YEAR
    return COUNT if nouns else NUMBER


def _is_ordinary_word(text: str, term: NumberTerm, unit: Unit, *, is_bounded: bool) -> bool:
    """Whether "a", "one", "half" or "a third" is an article, a pronoun, a noun or an ordinal here."""
    written = key(text[term.numeral.start : term.numeral.end])
    previous, following = word_before(text, term.start).lower(), word_after(text, term.end).lower()
    if written in ("a", "an"):
        return not is_bounded
    if written == "one":
        is_value = is_bounded or (previous in WORDS.copulas and not following)
        is_pronoun = previous in WORDS.determiners or following in ("of", "another")
        return (is_pronoun and not term.unit) or (unit == NUMBER and not is_value)
    if unit == FRACTION and written[0].isalpha():
        is_noun = previous in WORDS.determiners or previous in WORDS.selectors or previous == "second"
        is_doubtful = written == "half" or written.startswith("a ")
        is_share = following in ("of", "the", "its", "their", "as") or (is_bounded and not following)
        return is_noun or text.startswith("-", term.end) or (is_doubtful and not is_share)
    return False


def _range(text: str, first: NumberTerm, last: NumberTerm) -> Quantity | None:
    joint = _RANGE_JOINT.fullmatch(text, first.end, last.start)
    if not joint or (first.unit not in (None, last.unit) and last.unit):
        return None
    opener = search_before(_RANGE_OPENER, text, first.start)
    word = opener[1].lower() if opener else ""
    if (joint[1] and word != "between") or (word == "from" and search_before(_CHANGE, text, first.start)):
        return None
    low, high = first.numeral, last.numeral
    if low.scale == 1 and 0 < low.value * high.scale < high.value:
        low = low.times(high.scale)
    if low.value >= high.value:
        return None
    bound = search_before(_BEFORE, text, first.start)
    form = Form(BEFORE.get(key(bound[1]), Form.PLAIN)) if bound else Form.PLAIN
    start = opener.start() if opener else bound.start() if bound else first.start
    nouns = () if first.unit or last.unit else counted_nouns(text, last.end, is_one=False)
    unit = last.unit or first.unit or _implied_unit(text, last, nouns, start)
    if unit == YEAR and not last.unit and not _YEAR.fullmatch(text, first.start, first.end):
        unit = NUMBER
    is_clear = form in (Form.PLAIN, Form.ABOUT)  # not "up to 5-10"
    amount = range_of(low, high, form if is_clear else Form.PLAIN, unit)
    return Quantity(start, last.end, amount, unit, nouns if unit == COUNT else (), is_clear=is_clear)


def _with_surroundings(text: str, quantity: Quantity) -> Quantity:
    per = _PER.match(text, quantity.nouns[-1].end if quantity.nouns else quantity.end)
    is_tied = _TIED_AFTER.match(text, quantity.end) or search_before(_TIED_BEFORE, text, quantity.start)
    return replace(quantity, per=stem(per[1]) if per else "", is_clear=quantity.is_clear and not is_tied)


def _are_tied(text: str, first: Quantity, second: Quantity) -> bool:
    """Whether two neighbours make one expression: "two of the five", "3 or 4 legs", "5 feet 6 inches"."""
    if first.unit in (NUMBER, FRACTION):
        is_change = word_before(text, first.start).lower() == "from"
        return not is_change and bool(_TIE.fullmatch(text, first.end, second.start))
    if first.nouns:  # "two pairs of 23 chromosomes"
        return second.unit == COUNT and text[first.nouns[-1].end : second.start] == " of "
    mixed = first.unit != second.unit and first.unit.dimension == second.unit.dimension
    joined = _MIXED_UNITS.fullmatch(text, first.end, second.start)
    return mixed and bool(joined) and first.unit.dimension != "temperature"
