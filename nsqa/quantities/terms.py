"""A number with the unit written around it; and the numbers that measure nothing."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from nsqa.quantities.lexicon import BEFORE, FUNCTION_WORDS, WORDS, search_before, word_after, word_before
from nsqa.quantities.numerals import Numeral, find_numerals
from nsqa.quantities.units import SYMBOLS, YEAR, Unit, read_unit

_CURRENCY = re.compile(r"[$£€](?! )|(?<!\d)(?<!\d )[$£€](?= \d)")  # "$ 5", but not "4 $ 5"
_ERA = re.compile(r"\s?(?:(?P<before>B\.?C\.?E|B\.C\.|BC)|A\.D\.|AD|CE)(?!\w)")
_BELOW_ZERO = re.compile(r"\sbelow\s(?:zero|0)\b(?!\.[0-9])", re.IGNORECASE)
_OF_A = re.compile(r"(?:\sof)?\san?(?=\s)", re.IGNORECASE)
_MAY_AS_VERB = re.compile(r" may (?!(?:at|in|on|to|and|or)\b)[a-z]")  # "Pupils under 16 may not enter"
_DECADE = re.compile(r"[0-9]*0['’]?s\b")
_LIST_MARKER = re.compile(r"[0-9]{1,2}(?:\)|\.\s+\w|\.[0-9]{1,2}\s+[A-Z])")
_ITEM_START = re.compile(r"(?:^|[\n.:;!?])\s*\(?$")
_DEFINITE = re.compile(r"\b[Tt]he\s\w+\s$")
_REFERENCE = re.compile(r"(?:[#\[§]|\b(?:[Ff]ig|No|pp?|[Ee]q|[Vv]ol)\.\s?)$")
_NO_NAMES = FUNCTION_WORDS.union(BEFORE)


@dataclass(frozen=True, slots=True)
class NumberTerm:
    start: int
    end: int
    numeral: Numeral
    unit: Unit | None


def find_terms(text: str) -> Iterator[NumberTerm]:
    end, shouted = 0, text.isupper()
    for numeral in find_numerals(text):
        if numeral.start < end:  # the "zero" of "below zero", the "an" of "miles an hour"
            continue
        term = _with_unit(text, numeral)
        if not _is_other_use(text, term, shouted):
            end = term.end
            yield term


def _with_unit(text: str, numeral: Numeral) -> NumberTerm:
    start, end = numeral.start, numeral.end
    currency = _CURRENCY.search(text, max(0, start - 1 - text.endswith(" ", 0, start)), start + 2)
    if currency and (currency.start() < start or numeral.value < 0):
        return NumberTerm(min(start, currency.start()), end, numeral, SYMBOLS[currency[0]])
    if era := _ERA.match(text, end):
        year = replace(numeral, value=-numeral.value) if era["before"] else numeral
        return NumberTerm(start, era.end(), year, YEAR)
    article = _OF_A.match(text, end) if numeral.is_fraction else None  # "half an hour"
    found = None if _DECADE.match(text, start) else read_unit(text, article.end() if article else end)
    unit, end = found or (None, end)
    if (not unit or unit.dimension in ("temperature", "degree")) and (below := _BELOW_ZERO.match(text, end)):
        return NumberTerm(start, below.end(), replace(numeral, value=-numeral.value), unit)
    return NumberTerm(start, end, numeral, unit)


def _is_other_use(text: str, term: NumberTerm, shouted: bool) -> bool:
    """Whether the number is part of a word, a name, a date or a list's numbering."""
    if text[term.end : term.end + 1].isalnum() or _DECADE.match(text, term.start):  # 3D, 1st, $5m, 1990s
        return True
    previous = word_before(text, term.start)
    word = previous.lower()
    if term.unit or not text[term.start].isdigit():
        return word == "type" and not term.unit
    if search_before(_REFERENCE, text, term.start):
        return True
    if _LIST_MARKER.match(text, term.start) and search_before(_ITEM_START, text, term.start):
        return True
    following = "" if _MAY_AS_VERB.match(text, term.end) else word_after(text, term.end).lower()
    if WORDS.months & {word, following} and term.numeral.value <= 31:
        return True
    if word in WORDS.months or word in WORDS.year_cues or word in WORDS.measuring:
        return False
    if word in WORDS.labels:
        return True
    # Where case tells nothing, "the voyager 1 probe" is still a name.
    is_one_thing = term.numeral.value == 1 and bool(search_before(_DEFINITE, text, term.start))
    return word not in _NO_NAMES and (is_one_thing or (previous[:1].isupper() and not shouted))
