"""When two texts are the same answer."""

import re
from collections.abc import Sequence

from nsqa.formats.datasets.answer_keys import ARTICLE, bare_answer, normal_answer, plain_answer
from nsqa.quantities.finder import find_quantities
from nsqa.quantities.units import COUNT, FRACTION, NUMBER, YEAR

_AFTER_ITEM = r"""["'.]*(?:[,;]? (?:and|&) |, |; ?|$)"""
_NO_UNIT = (COUNT, FRACTION, NUMBER, YEAR)
_LEADING_ZERO = re.compile(r"(?<![\d.,])0\d")  # an identifier, as in 007


def same_answer(key: str, answer: str | None, items: Sequence[str] = ()) -> bool:
    """Amounts count by value. The order does not matter in an answer of `items`, or a key with semicolons."""
    if _same_words(key, answer or "", items):
        return True
    return _same_words(_by_value(key), _by_value(answer or ""), list(map(_by_value, items)))


def _by_value(text: str) -> str:
    """With each amount in one spelling, whether it was "€1,200.00" or "twelve hundred euros"."""
    for one in reversed(find_quantities(text)):
        if not _LEADING_ZERO.search(text, one.start, one.end):
            values, unit = one.amount.stated, "" if one.unit in _NO_UNIT else one.unit.name
            spelt = f"<{one.amount.form} {values.low:.15g} {values.high:.15g} {unit} {one.per}>"
            text = text[: one.start] + spelt + text[one.end :]
    return text


def _same_words(key: str, answer: str, items: Sequence[str]) -> bool:
    if normal_answer(key) == normal_answer(answer):
        return True
    return _lists(key, items) if len(items) > 1 else _lists(answer, key.split(";"))


def _lists(text: str, items: Sequence[str]) -> bool:
    """Whether the text names each of several items, and nothing else. An item may hold a comma or "and"."""
    rest, left = plain_answer(text), sorted(filter(None, map(bare_answer, items)), key=len, reverse=True)
    if len(left) < 2:
        return False
    while left:
        for item in left:
            if match := re.match(rf"""["']*(?:{ARTICLE})?{re.escape(item)}{_AFTER_ITEM}""", rest):
                rest = rest[match.end() :]
                left.remove(item)
                break
        else:
            return False
    return not rest
