"""Numbers as people write them, in digits or in words, with the precision that the writing shows."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, replace
from decimal import Decimal

from text_to_num import text2num

from nsqa.language.word_lists import any_of
from nsqa.quantities.lexicon import DENOMINATORS, NUMBER_WORDS, SCALES, key, plain_words

_MAX_DIGITS = 15  # a float holds no more


@dataclass(frozen=True, slots=True)
class Numeral:
    start: int
    end: int
    value: float
    step: float = 1.0
    """What the last written digit is worth: 0.1 in "3.5", 100,000 in "2.5 million"."""
    scale: float = 1.0
    """The closing scale word, which "5 to 10 million" shares with its first number."""
    is_fraction: bool = False

    def times(self, scale: float) -> "Numeral":
        return replace(self, value=self.value * scale, step=self.step * scale, scale=scale)


_ONES, _SCALE = any_of(NUMBER_WORDS.ones), any_of(SCALES)
_SMALL = rf"(?:{any_of(NUMBER_WORDS['tens'])}(?:[\s-]{_ONES})?|{any_of(NUMBER_WORDS['teens'])}|{_ONES})\b"
_SCALED = rf"(?:[\s-]{_SCALE}\b){{1,2}}"
_VULGAR = "[¼-¾⅐-⅞]"
_POWER = r"(?:(?:\^|\*\*)\(?[-−+]?[0-9]{1,2}\)?|⁻?[⁰¹²³⁴-⁹]{1,2})"
_NUMERAL = re.compile(
    rf"""
    (?<![\w.^/⁄])(?<![^\W\d]-)(?<![0-9][,:])                # not the end of CO2, 3.1.4 or carbon-14
    (?P<sign>(?<![-–%°)])[-−–](?=[$£€]?\.?[0-9])[$£€]?|(?:minus|negative)\s(?=\S))?
    (?:
        (?:(?P<whole>[0-9]{{1,6}})[\s-]?(?={_VULGAR})|(?P<mixed>[0-9]{{1,6}})\s)?
        (?:(?P<vulgar>{_VULGAR})|(?P<top>[0-9]{{1,3}})[/⁄](?P<bottom>[1-9][0-9]{{0,5}}))
      | 10(?P<bare_power>{_POWER})
      | (?P<digits>
            (?:[0-9]{{1,3}}
               (?:(?:,[0-9]{{3}}){{1,5}}|(?:[ \u00a0\u2009\u202f][0-9]{{3}}){{1,5}})(?![0-9])|[0-9]+)
            (?:\.[0-9]+)?
          | \.[0-9]+)
        (?:e(?P<exponent>[-−+]?[0-9]{{1,2}})|\s?[x×*·]\s?10(?P<power>{_POWER}))?
      | (?P<half>(?:(?:one|a)[\s-])?half)\b(?:\s(?:of\s)?an?(?=\s{_SCALE}\b))?
      | (?P<parts>a|{_ONES})[\s-](?P<part>{any_of(DENOMINATORS)})s?\b(?:\sof\san?(?=\s{_SCALE}\b))?
      | (?P<words>(?:a|{_SMALL}){_SCALED}(?:\s(?:and\s)?{_SMALL}(?:{_SCALED})?){{0,5}}|{_SMALL})
        (?P<decimals>\spoint(?:\s(?:zero|{_ONES})\b){{1,6}})?
      | (?P<article>an?)(?=\s{any_of(NUMBER_WORDS.article_units)}\b)
    )
    (?P<and_half>[\s-]and[\s-](?:a|one)[\s-]half\b)?
    (?P<scale>[\s-]{_SCALE}\b)?
    (?![0-9]|[.,:/⁄][0-9]|\^)                               # nor the start of 10:30, 1/0 or 2^8
    """,
    re.VERBOSE | re.IGNORECASE,
)
_DIGIT = re.compile(rf"[0-9]|{_VULGAR}")
_CUES = frozenset(["half", *SCALES, *DENOMINATORS]).union(*NUMBER_WORDS.values())


def may_hold_number(text: str) -> bool:
    """A test that is much quicker than reading the text."""
    return bool(_DIGIT.search(text)) or not _CUES.isdisjoint(plain_words(text))


def find_numerals(text: str) -> Iterator[Numeral]:
    position = 0
    while found := _NUMERAL.search(text, position):
        numeral = _read(found)
        if numeral is None and (joint := found[0].lower().find(" and ")) > 0:
            # "between two hundred and three hundred" holds two numbers.
            found = _NUMERAL.match(text, found.start(), found.start() + joint) or found
            numeral = _read(found)
        if numeral:
            yield numeral
        position = found.end()


def _read(found: re.Match[str]) -> Numeral | None:
    try:
        numeral = _unsigned(found)
        if found["and_half"]:
            numeral = replace(numeral, value=numeral.value + numeral.scale / 2, step=numeral.scale / 10)
        if found["scale"]:
            numeral = replace(numeral.times(SCALES[key(found["scale"])]), is_fraction=False)
    except (ValueError, KeyError):  # no number after all, or a foreign letter that matches as an English one
        return None
    return replace(numeral, value=-numeral.value) if found["sign"] else numeral


def _unsigned(found: re.Match[str]) -> Numeral:
    start, end = found.span()
    if found["digits"]:
        written = Decimal(re.sub(r"[^0-9.]", "", found["digits"]))
        if len(found["digits"]) > 2 * _MAX_DIGITS or len(written.as_tuple().digits) > _MAX_DIGITS:
            raise ValueError(found["digits"])
        written = written.scaleb(_exponent(found["exponent"] or found["power"] or "0"))
        return Numeral(start, end, float(written), 10.0 ** int(written.as_tuple().exponent))
    if found["bare_power"]:
        power = 10.0 ** _exponent(found["bare_power"])
        return Numeral(start, end, power, power)
    if found["words"]:
        return _spelled(found)
    if found["article"]:
        return Numeral(start, end, 1.0)
    whole, share = int(found["whole"] or found["mixed"] or 0), _share(found)
    return Numeral(start, end, whole + share, share / 10 or 1.0, is_fraction=not whole)


def _exponent(written: str) -> int:
    return int(unicodedata.normalize("NFKC", written).replace("−", "-").strip("^*()"))


def _share(found: re.Match[str]) -> float:
    if found["vulgar"]:
        return unicodedata.numeric(found["vulgar"])
    if found["top"]:
        return int(found["top"]) / int(found["bottom"])
    if found["half"]:
        return 0.5
    return _whole_number(key(found["parts"]).split()) / DENOMINATORS[key(found["part"])]


def _spelled(found: re.Match[str]) -> Numeral:
    words = key(found["words"]).split()
    scale = SCALES.get(words[-1], 1.0)
    # text2num knows neither "dozen" nor "trillion", so a lone closing scale word is applied here.
    alone = scale > 1 and all(SCALES.get(word, 0) < scale for word in words[:-1])
    value = _whole_number(words[:-1]) * scale if alone else _whole_number(words)
    decimals = (found["decimals"] or "").lower().split()[1:]
    value += sum(_whole_number([digit]) / 10**place for place, digit in enumerate(decimals, 1))
    return Numeral(*found.span(), value, 10.0 ** -len(decimals), scale if alone else 1.0)


def _whole_number(words: list[str]) -> float:
    return float(text2num(" ".join("one" if word == "a" else word for word in words), "en"))
