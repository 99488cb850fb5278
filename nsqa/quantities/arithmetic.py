"""Values that differ from the premise's, and may yet be worked out from it."""

from collections.abc import Iterator

from nsqa.quantities.amounts import Interval
from nsqa.quantities.lexicon import WORDS, plain_words
from nsqa.quantities.mentions import QuantityMention
from nsqa.quantities.units import YEAR, conversion


def may_be_worked_out(
    given: QuantityMention, claimed: QuantityMention, mentions: list[QuantityMention]
) -> bool:
    """Whether the claim may be a total, a share or a remainder: 8 km, of "5 km on Monday and 3 km today"."""
    if given.quantity.unit == YEAR:
        return False
    if WORDS.multipliers & (set(plain_words(given.sentence_text)) ^ set(plain_words(claimed.sentence_text))):
        return True
    rounded = claimed.quantity.amount.rounded
    return any(Interval(value, value).within(rounded) for value in _results(given, claimed, mentions))


def _results(
    given: QuantityMention, claimed: QuantityMention, mentions: list[QuantityMention]
) -> Iterator[float]:
    """In the claim's unit. A bound is met by chance too easily, so only a total is set against one."""
    points = [one for one in mentions if one.quantity.amount.is_point and one.quantity.unit != YEAR]
    alike = [value for one in points if (value := _value(one, claimed)) is not None]
    if (ours := _value(given, claimed)) is None or not given.quantity.amount.is_point:
        return
    if claimed.quantity.amount.is_point and claimed.quantity.amount.stated.low in alike:
        return  # the premise gives that very value to something else
    if len(alike) > 1:
        yield sum(alike)
    for other in points if claimed.quantity.amount.is_point else ():
        converted = _value(other, claimed)
        theirs = other.quantity.amount.stated.low if converted is None else converted
        if other is not given and other.sentence == given.sentence and theirs not in (0, 1):
            yield from (ours + theirs, ours - theirs, ours * theirs, ours / theirs)


def _value(mention: QuantityMention, claimed: QuantityMention) -> float | None:
    if mention.quantity.unit.dimension != claimed.quantity.unit.dimension:
        return None
    scale = conversion(mention.quantity.unit, claimed.quantity.unit)
    # Temperatures, whose scales have an offset, do not add up.
    if not scale or scale[1] or mention.quantity.unit.dimension == "temperature":
        return None
    return mention.quantity.amount.stated.low * scale[0]
