"""Counts that may cover only some of the things that the other sentence counts."""

import math
import re

from nsqa.language.morphology import is_plural
from nsqa.quantities.amounts import Form, Interval
from nsqa.quantities.lexicon import WORDS, plain_words, stem
from nsqa.quantities.mentions import QuantityMention, is_content
from nsqa.quantities.nouns import CountedNoun
from nsqa.quantities.units import COUNT, NUMBER
from nsqa.records import Label

_GENERAL = frozenset(map(stem, WORDS.general_nouns))
_SELECTORS = frozenset(map(stem, WORDS.selectors))
_COMPANY = re.compile(
    r"\b(?:and|with|plus)\s(?:an?|the|his|her|their|[0-9]+|one|two|three|four|five|six)\b", re.I
)
_LONE_ONE = re.compile(r"(?:^|[,;:(]|\b(?:and|while|but|as|with))\s*one\b", re.IGNORECASE)


def holds_for_parts(
    relation: Label,
    given: QuantityMention,
    claimed: QuantityMention,
    nouns: tuple[CountedNoun, CountedNoun],
    others: list[QuantityMention],
) -> bool:
    """Whether `relation` stands if one unequal count is part of the other. `others` are the premise's."""
    ours, theirs = given.amount, claimed.amount
    if relation is Label.ENTAILMENT and theirs.is_point:
        return True
    if relation is not Label.ENTAILMENT and _may_be_some_of(given, claimed):
        return False
    if given.has_clause_of(claimed) and given.weights.keys() == claimed.weights.keys():
        return True  # the sentences differ in nothing else, so they divide things up alike
    beside = [other for other in others if other.sentence == given.sentence and other is not given]
    is_split = _is_split(given, beside)
    may_be_more = is_split or _is_part(given, *nouns) or _has_company(given, claimed, nouns[0], beside)
    may_be_fewer = is_split or _is_part(claimed, *nouns[::-1])
    if relation is Label.NEUTRAL:
        return not may_be_more and not may_be_fewer
    possible = Interval(0 if may_be_fewer else ours.stated.low, math.inf if may_be_more else ours.stated.high)
    if relation is Label.ENTAILMENT:
        return possible.within(theirs.rounded) or not (may_be_more or may_be_fewer)
    return not possible.meets(theirs.stated)


def _may_be_some_of(given: QuantityMention, claimed: QuantityMention) -> bool:
    """Whether the hypothesis opens with a smaller count: if three dogs run, then two of them do."""
    theirs = claimed.amount
    is_open = theirs.is_point and theirs.form is not Form.EXACT and not claimed.clause
    return is_open and theirs.stated.below(given.amount.stated)


def _is_split(given: QuantityMention, beside: list[QuantityMention]) -> bool:
    """Whether the sentence counts more of them without the noun: "Three dogs run and one sits"."""
    sentence = given.sentence_text.lower().replace("each other", "").replace("one another", "")
    if not WORDS.splitters.isdisjoint(plain_words(sentence)):
        return True
    counted = sum(_names_its_noun(other) for other in (given, *beside) if other.written.lower() == "one")
    return len(_LONE_ONE.findall(sentence)) > counted or any(
        other.unit in (NUMBER, COUNT) and other.written.isalpha() and not _names_its_noun(other)
        for other in beside
    )


def _names_its_noun(mention: QuantityMention) -> bool:
    nouns, is_one = mention.quantity.nouns, mention.amount.stated.high == 1
    return any(is_one or is_plural(mention.text[noun.start : noun.end]) for noun in nouns)


def _is_part(mention: QuantityMention, noun: CountedNoun, other: CountedNoun) -> bool:
    """ "four valence electrons" beside "electrons"; "the first two"; the "one" of "one reason is"."""
    if noun.modifiers - other.modifiers or noun.modifiers & _SELECTORS or mention.previous in WORDS.selectors:
        return True
    is_total = not WORDS.having.isdisjoint(mention.before[-6:]) or mention.clause[:1] == ("there",)
    return mention.written.lower() == "one" and not is_total


def _has_company(
    given: QuantityMention, claimed: QuantityMention, noun: CountedNoun, beside: list[QuantityMention]
) -> bool:
    """Whether the sentence names other things that the hypothesis may be counting in."""
    text, (start, end) = given.text, given.sentence
    rest = text[start : given.quantity.start] + " , " + text[noun.end : end]
    words = plain_words(rest)
    if noun.stem in _GENERAL and (
        _COMPANY.search(text, start, end) or not _GENERAL.isdisjoint(map(stem, words))
    ):
        return True
    for index, word in enumerate(words):  # "two dogs and a brown dog"
        lead = set(map(stem, words[max(0, index - 3) : index]))
        if stem(word) == noun.stem and lead & {"a", "an"} and noun.modifiers <= lead:
            return True
    alike = [other for other in beside if any(theirs.stem == noun.stem for theirs in other.quantity.nouns)]
    total = sum(one.amount.stated.low for one in (given, *alike))
    is_subject = not any(map(is_content, given.clause))
    return bool(alike) and (is_subject or claimed.amount.rounded.low == total)
