"""Pair each quantity of a hypothesis with the premise's that it is about, and compare their values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from nsqa.quantities import positions
from nsqa.quantities.amounts import Interval, are_equal, relate
from nsqa.quantities.finder import Quantity, find_quantities
from nsqa.quantities.lexicon import WORDS, plain_words
from nsqa.quantities.mentions import MAX_QUANTITIES, QuantityMention, find_mentions
from nsqa.quantities.nouns import shared_noun
from nsqa.quantities.numerals import may_hold_number
from nsqa.quantities.partial_counts import holds_for_parts
from nsqa.quantities.units import COUNT, NUMBER, YEAR, conversion
from nsqa.quantities.wording import reword
from nsqa.records import Label, Span

_MARGIN = 1.0
"""The lead in affinity that settles a choice: about one shared word next to the quantity."""

_RESTATEMENT = re.compile(r"\s*(?:[(\[/=]|,?\s*or\b|,)\s*(?:or\s)?")
_COORDINATION = re.compile(r"\b(?:and|but|while|whereas)\b|[;.]\s", re.IGNORECASE)

_Mentions = list[QuantityMention]


@dataclass(frozen=True, slots=True)
class Comparison:
    span: Span
    """The quantity in the hypothesis, with its bound words and its unit or noun."""
    wording: str
    """The premise's quantity, worded to take the place of `span`."""
    relation: Label
    """What the premise's value says of the hypothesis's, if both are about the same thing."""
    sentence: str
    """The premise's sentence that gives the value."""


@dataclass(frozen=True, slots=True)
class _Match:
    given: QuantityMention
    claimed: QuantityMention
    relation: Label


def compare_quantities(premise: str, hypothesis: str) -> list[Comparison]:
    """At most one comparison for each quantity of the hypothesis, in order. A doubtful one is left out."""
    if not may_hold_number(hypothesis) or not may_hold_number(premise):
        return []
    claims = find_quantities(hypothesis)
    facts = find_quantities(premise) if 0 < len(claims) <= MAX_QUANTITIES else []
    if not any(_are_comparable(fact, claim) for fact in facts for claim in claims):
        return []
    mentions = find_mentions(premise, facts)
    claimed = find_mentions(hypothesis, claims)
    matches = [_match(one, mentions) for one in claimed]
    comparisons: list[Comparison] = []
    for match in filter(None, matches):
        if any(_undermines(*other, match) for other in zip(claimed, matches, strict=True)):
            continue
        nouns = shared_noun(match.given.quantity.nouns, match.claimed.quantity.nouns)
        (start, end), wording = reword(match.given, match.claimed, nouns)
        is_new = wording.lower().split() != hypothesis[start:end].lower().split()
        if is_new and (not comparisons or comparisons[-1].span[1] <= start):
            comparisons.append(Comparison((start, end), wording, match.relation, match.given.sentence_text))
    return comparisons


def _are_comparable(given: Quantity, claimed: Quantity) -> bool:
    if given.unit.dimension != claimed.unit.dimension or given.per != claimed.per:
        return False
    return given.unit != COUNT or shared_noun(given.nouns, claimed.nouns) is not None


def _match(claimed: QuantityMention, mentions: _Mentions) -> _Match | None:
    candidates = [
        given
        for given in mentions
        if _are_comparable(given.quantity, claimed.quantity) and not _differ_in_role(given, claimed)
    ]
    candidates = _without_restatements(candidates, claimed)
    if not candidates:
        return None
    scores = [claimed.affinity(given) for given in candidates]
    best = max(scores)
    if not best and claimed.weights:
        return None
    # The order of a list that ends in "respectively" is not followed, so all its values stay in the running.
    close = [
        given
        for score, given in sorted(zip(scores, candidates, strict=True), key=lambda pair: -pair[0])
        if score > best - _MARGIN or "respectively" in given.sentence_text
    ]
    relation = _relation(close[0], claimed, mentions)
    if relation is None or any(_relation(rival, claimed, mentions) is not relation for rival in close[1:]):
        return None
    if relation is not Label.ENTAILMENT and (
        _has_unnamed_rival(close[0], claimed, mentions) or _may_be_worked_out(close[0], claimed, mentions)
    ):
        return None
    return _Match(close[0], claimed, relation)


def _has_unnamed_rival(given: QuantityMention, claimed: QuantityMention, mentions: _Mentions) -> bool:
    """Whether the claimed value is there without its unit: "Fat has nine calories, and protein four"."""
    return claimed.unit != NUMBER and any(
        other.sentence == given.sentence
        and other.unit == NUMBER
        and other.amount.stated == claimed.amount.stated
        for other in mentions
    )


def _differ_in_role(given: QuantityMention, claimed: QuantityMention) -> bool:
    """Whether the words around give them different roles: "rose by 5" and "rose to 5", "every 2 hours"."""
    if positions.is_relative(given) != positions.is_relative(claimed):
        return True
    roles = {given.previous, claimed.previous}
    return len(roles) == 2 and (roles <= {"from", "to", "by"} or "every" in roles)


def _without_restatements(candidates: _Mentions, claimed: QuantityMention) -> _Mentions:
    """Of "100 C (212 F)", keep the wording in the hypothesis's unit, or else the first."""
    dropped = set()
    for first, second in pairwise(candidates):
        ours, theirs = first.quantity, second.quantity
        if ours.unit != theirs.unit and _RESTATEMENT.fullmatch(first.text, ours.end, theirs.start):
            dropped.add(ours.start if theirs.unit == claimed.unit else theirs.start)
    return [given for given in candidates if given.quantity.start not in dropped]


def _relation(given: QuantityMention, claimed: QuantityMention, mentions: _Mentions) -> Label | None:
    if not given.quantity.is_clear or not claimed.quantity.is_clear:
        return None
    if not (scale := conversion(given.unit, claimed.unit)):
        return None
    factor, offset = scale
    if offset and (positions.is_difference(given) or positions.is_difference(claimed)):
        return None
    ours, theirs = given.amount.mapped(factor, offset), claimed.amount
    if are_equal(ours, theirs):
        return Label.ENTAILMENT
    relation = relate(ours, theirs)
    if relation is None or not _is_sound(relation, given, claimed):
        return None
    nouns = shared_noun(given.quantity.nouns, claimed.quantity.nouns)
    return None if nouns and not holds_for_parts(relation, given, claimed, nouns, mentions) else relation


def _is_sound(relation: Label, given: QuantityMention, claimed: QuantityMention) -> bool:
    if any(positions.is_elliptical(one) or not positions.is_asserted(one) for one in (given, claimed)):
        return False
    is_contradiction = relation is Label.CONTRADICTION
    if positions.is_threshold(given) and not (is_contradiction and given.unit == YEAR):
        return False
    if (positions.is_extent(given) or positions.is_extent(claimed)) and not is_contradiction:
        return False
    return relation is Label.ENTAILMENT or not (
        positions.is_possibility(given) or positions.is_possibility(claimed)
    )


def _undermines(other: QuantityMention, its_match: _Match | None, match: _Match) -> bool:
    """Whether another quantity of the hypothesis shows that a value which differs may be right as well."""
    if match.relation is Label.ENTAILMENT or other is match.claimed:
        return False
    if its_match and its_match.relation is Label.ENTAILMENT:  # the premise's quantity may be spoken for
        return its_match.given is match.given and match.claimed.amount.is_point
    if not its_match and other.amount.stated.high == 1:
        return False
    # One value may follow from the other: "2 grams give 8 calories", where 1 gram gives 4.
    first, second = sorted((other.quantity, match.claimed.quantity), key=lambda one: one.start)
    return not _COORDINATION.search(other.text, first.end, second.start)


def _may_be_worked_out(given: QuantityMention, claimed: QuantityMention, mentions: _Mentions) -> bool:
    """Whether the claim may be a total, a share or a remainder: 8 km, of "5 km on Monday and 3 km today"."""
    if given.unit == YEAR:
        return False
    if WORDS.multipliers & (set(plain_words(given.sentence_text)) ^ set(plain_words(claimed.sentence_text))):
        return True
    results = _results(given, claimed, mentions)
    return any(Interval(value, value).within(claimed.amount.rounded) for value in results)


def _results(given: QuantityMention, claimed: QuantityMention, mentions: _Mentions) -> Iterator[float]:
    """In the claim's unit. A bound is met by chance too easily, so only a total is set against one."""
    points = [one for one in mentions if one.amount.is_point and one.unit != YEAR]
    alike = [value for one in points if (value := _value(one, claimed)) is not None]
    if (ours := _value(given, claimed)) is None or not given.amount.is_point:
        return
    if claimed.amount.is_point and claimed.amount.stated.low in alike:
        return  # the premise gives that very value to something else
    if len(alike) > 1:
        yield sum(alike)
    for other in points if claimed.amount.is_point else ():
        converted = _value(other, claimed)
        theirs = other.amount.stated.low if converted is None else converted
        if other is not given and other.sentence == given.sentence and theirs not in (0, 1):
            yield from (ours + theirs, ours - theirs, ours * theirs, ours / theirs)


def _value(mention: QuantityMention, claimed: QuantityMention) -> float | None:
    # Temperatures, whose scales have an offset, do not add up.
    if mention.unit.dimension != claimed.unit.dimension or mention.unit.dimension == "temperature":
        return None
    scale = conversion(mention.unit, claimed.unit)
    return mention.amount.stated.low * scale[0] if scale and not scale[1] else None
