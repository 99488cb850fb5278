"""Edits of a number: another value, digits for words, a bound or a range, another unit."""

import random
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import lru_cache

from nsqa.contrast.amounts import (
    COUNT,
    FRACTIONS,
    NUMBER_WORDS,
    UNITS,
    WORDINGS,
    WrittenAmount,
    WrittenUnit,
    compare,
    digits,
    is_short,
)
from nsqa.contrast.lexicon import CLASSES
from nsqa.contrast.marks import join, mark
from nsqa.contrast.pairs import CONTRADICTED, ENTAILED, LIKELY_CONTRADICTED, Draft, both_ways
from nsqa.contrast.sentence import ParsedSentence, Seed, replaced_once, words_of

_UNIT = "|".join(map(re.escape, sorted(UNITS, key=len, reverse=True)))
NUMBER = re.compile(
    r"(?<![\w.,-])(?P<rough>(?:about|approximately|roughly|nearly|almost) )?"
    rf"(?P<value>[1-9]\d{{0,2}}(?:,\d{{3}})+|(?:0|[1-9]\d*)(?:\.\d{{1,3}})?|(?i:{'|'.join(NUMBER_WORDS)}))"
    rf"(?: ?(?P<unit>{_UNIT}))?(?![\w°'’-]|[.,]\d)"
)
MEASURE = re.compile(rf"\d ?(?:{_UNIT})(?!\w)")
_TRIES = 4
_VERTICAL = ("above", "below")


@dataclass(frozen=True, slots=True)
class _AmountInText:
    """An exact amount in a sentence, with the text on either side."""

    before: str
    amount: WrittenAmount
    after: str
    number: str

    def write(self, amount: WrittenAmount, rng: random.Random) -> str:
        before, wordings = self.before, WORDINGS[amount.relation]
        after_at = words_of(before)[-1:] == ["at"]
        unfit = ("at ",) * after_at + _VERTICAL * (amount.unit.dimension != "temperature")
        wording = rng.choice([wording for wording in wordings if not wording.startswith(unfit)])
        if after_at and wording.startswith(_VERTICAL):
            before = before.rstrip()[:-2]
        if amount.unit == COUNT:
            wording = re.sub("under|less than", "fewer than", wording)
        spelled = amount.unit == COUNT and rng.random() < (0.8 if self.number.isalpha() else 0.3)
        return join(before, mark(amount.written(wording, spelled=spelled))) + self.after


def with_other_number(sentence: ParsedSentence, rng: random.Random) -> str | None:
    place = _place(sentence, rng)
    return place.write(_exact(_near(place.amount, rng), place.amount), rng) if place else None


def number_drafts(seed: Seed, rng: random.Random) -> Iterator[Draft]:
    place = _place(seed.sentence, rng)
    if not place or (seed.premise and not _states_exactly(seed.premise, place)):
        return
    for _ in range(_TRIES):
        for topic, stated, claimed in _amount_pairs(place.amount, rng):
            labels = compare(stated, claimed)
            if labels == CONTRADICTED and seed.sentence.is_scene:
                labels = LIKELY_CONTRADICTED  # where two dogs are said to run, a third may run unmentioned
            if not seed.premise:
                yield Draft(place.write(stated, rng), place.write(claimed, rng), labels, topic)
            elif seed.sentence.is_scene and _needs_full_count(stated, claimed):
                continue
            elif stated == place.amount:
                yield Draft(seed.premise, place.write(claimed, rng), labels, topic)
            elif stated.relation == "=" and stated.unit == place.amount.unit:
                premise = replaced_once(seed.premise, place.number, digits(stated.values[0]))
                yield from [Draft(premise, place.write(claimed, rng), labels, topic)] if premise else []
    if place.amount.unit.dimension == "share" and place.after.startswith(" of ") and not seed.premise:
        fraction, other = rng.sample(list(FRACTIONS), 2)
        in_words = join(place.before, mark(fraction)) + place.after
        for named in (fraction, other):
            share = place.write(_exact(Fraction(FRACTIONS[named]), place.amount), rng)
            labels = ENTAILED if FRACTIONS[named] == FRACTIONS[fraction] else CONTRADICTED
            yield from both_ways(in_words, share, labels, "fraction")


def _amount_pairs(
    own: WrittenAmount, rng: random.Random
) -> Iterator[tuple[str, WrittenAmount, WrittenAmount]]:
    other = _exact(_near(own, rng), own)
    yield "value", *rng.choice([(own, other), (other, own)])
    yield "value", *rng.choice([(own, own), (other, other)])
    yield "bound", own, _bound(own, rng)
    yield "range", own, _range(own, rng)
    loose = rng.choice([_bound, _bound, _range])
    yield "loose", loose(own, rng), rng.choice([own, _bound(own, rng), loose(own, rng)])
    if conversion := _conversion(own, rng):
        source, target = conversion
        tenfold = target.values[0] * rng.choice([Fraction(10), Fraction(1, 10)])
        wrong = _exact(rng.choice([source.values[0], tenfold, _near(target, rng)]), target)
        for amount in (target, wrong):
            if is_short(amount.values[0]) and amount.values[0] != 1:
                yield "unit", *rng.choice([(source, amount), (amount, source)])
        yield "unit bound", source, _bound(target, rng)


def _needs_full_count(stated: WrittenAmount, claimed: WrittenAmount) -> bool:
    """In other words than the premise's, "two men" may be two of its four, and "animals" not just dogs."""
    smaller = claimed.relation == "=" and claimed.values < stated.values
    return smaller or claimed.relation in ("<", "<=", "between")


def _exact(value: Fraction, like: WrittenAmount) -> WrittenAmount:
    return WrittenAmount("=", (value,), like.unit)


@lru_cache(maxsize=256)
def _nearby(amount: WrittenAmount) -> tuple[Fraction, ...]:
    """Other values as round as this one, both close and far. Never 1, which would need a singular."""
    value = amount.values[0]
    step = next(Fraction(10) ** power for power in range(8, -4, -1) if value % Fraction(10) ** power == 0)
    steps = [step, step / 10] if step >= 10 else [step]
    values = {value + size * count for size in steps for count in (-5, -3, -2, -1, 1, 2, 3, 5)} | {2 * value}
    if value >= 10:
        values |= {10 * value, Fraction(value // 2), value + 10, value + 1}
    most = 100 if amount.unit.dimension == "share" else 10**9
    return tuple(sorted(other for other in values if 0 < other < most and other not in (1, value)))


def _near(amount: WrittenAmount, rng: random.Random) -> Fraction:
    return rng.choice(_nearby(amount))


def _bound(amount: WrittenAmount, rng: random.Random) -> WrittenAmount:
    value = amount.values[0] if rng.random() < 0.15 else _near(amount, rng)
    # "Fewer than three dogs" and "at most two" would say little more than "two".
    relations = [">", ">", ">="] + ["<", "<", "<="] * (amount.unit != COUNT or value > 3)
    return WrittenAmount(rng.choice(relations), (value,), amount.unit)


def _range(amount: WrittenAmount, rng: random.Random) -> WrittenAmount:
    low, high = sorted(rng.sample(_nearby(amount), 2))
    return WrittenAmount("between", (low, max(high, low + 2) if amount.unit == COUNT else high), amount.unit)


def _conversion(amount: WrittenAmount, rng: random.Random) -> tuple[WrittenAmount, WrittenAmount] | None:
    """The amount, or one near it, in its own unit and in another in which it is also short."""
    own = amount.unit
    units = [
        unit
        for unit in UNITS.values()
        if unit.dimension == own.dimension and Fraction(1, 1000) <= unit.size / own.size <= 1000
        if (unit.size, unit.zero) != (own.size, own.zero)
    ]
    for value in (amount.values[0], *rng.sample(_nearby(amount), 2)):
        for unit in rng.sample(units, len(units)):
            if _is_natural(converted := own.convert(value, unit), unit):
                return _exact(value, amount), replace(amount, values=(converted,), unit=unit)
    return None


def _is_natural(value: Fraction, unit: WrittenUnit) -> bool:
    """Whether a writer might use the value: not "0.05 minutes" or "25,170 milligrams"."""
    significant = re.sub("[,.]", "", digits(value)).strip("0")
    if not is_short(value) or value == 1 or len(significant) > 3:
        return False
    return unit.dimension not in ("time", "calendar", "imperial_length") or value.denominator <= 2


def _place(sentence: ParsedSentence, rng: random.Random) -> _AmountInText | None:
    # What can grow 3 inches can perhaps grow 4.
    if not sentence.is_upward or any(word.lower == "can" for word in sentence.words):
        return None
    places = [place for match in NUMBER.finditer(sentence.body) if (place := _read(sentence, match))]
    measures = [place for place in places if place.amount.unit != COUNT]
    return rng.choice(measures or places) if places else None


def _read(sentence: ParsedSentence, match: re.Match[str]) -> _AmountInText | None:
    """The amount, if the sentence asserts it. One that picks out a thing ("a 5 kg mass") won't do."""
    number, unit = match["value"], UNITS[match["unit"]] if match["unit"] else COUNT
    value = NUMBER_WORDS.get(number.lower()) or Fraction(number.replace(",", ""))
    word = next((word for word in sentence.words if word.start == match.start("value")), None)
    before, after = sentence.body[: match.start()], sentence.body[match.end() :]
    if not word or not word.is_a("nummod") or not is_short(value) or value == 1:
        return None
    noun = sentence.tree.words[word.head]
    if unit == COUNT and (noun.tag != "NNS" or noun.index < word.index or value.denominator > 1):
        return None
    if (unit == COUNT and 1000 < value < 2100) or (unit.dimension == "share" and value >= 100):
        return None
    if noun.is_a("compound", "amod") or not sentence.in_main_clause(word) or sentence.has("others"):
        return None
    restricts = word in sentence.subject_words or (sentence.subject and word.index < sentence.subject.index)
    if restricts and not sentence.is_scene and unit.dimension != "share":
        return None
    if sentence.determiner(noun) not in (word.lower, "") or (not sentence.verb and not sentence.is_scene):
        return None
    amount = WrittenAmount("=", (value,), unit)
    return _AmountInText(before, amount, after, number) if _is_free(before, after) else None


def _is_free(before: str, after: str) -> bool:
    """Whether the number stands alone: no bound or range already, and no part of a longer one."""
    previous, following = words_of(before)[-1:], words_of(after)[:1]
    return not any(
        word in CLASSES[name] or word in NUMBER_WORDS or word[0].isdigit()
        for name, words in (("before_no_number", previous), ("after_no_number", following))
        for word in words
    )


def _states_exactly(premise: str, place: _AmountInText) -> bool:
    """Whether the premise has this amount and no other, so that it supports no other claim."""
    found = list(NUMBER.finditer(premise))
    if len(found) != 1 or found[0]["rough"] or found[0]["value"].lower() != place.number.lower():
        return False
    match = found[0]
    is_alone = {"and", "another", "other", "one", "with"}.isdisjoint(words_of(premise))
    same_unit = (match["unit"] or "") == place.amount.unit.name
    return is_alone and same_unit and _is_free(premise[: match.start()], premise[match.end() :])
